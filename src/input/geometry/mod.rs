//! Places in a picture, and maps between them.

mod perspective;
mod point;

pub(crate) use perspective::Perspective;
pub(crate) use point::{Point, Quad, Rect};
