//! Places in a picture, and maps between them.

mod least_squares;
mod perspective;
mod point;

pub(crate) use least_squares::LeastSquares;
pub(crate) use perspective::Perspective;
pub(crate) use point::{Point, Quad, Rect};
