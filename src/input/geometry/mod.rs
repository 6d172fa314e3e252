//! Places in a picture, and maps between them.

mod least_squares;
mod outline;
mod perspective;
mod point;

pub(crate) use least_squares::LeastSquares;
pub use outline::Outline;
pub(crate) use perspective::Perspective;
pub(crate) use point::{Point, Quad, Rect};
