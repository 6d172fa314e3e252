//! What a vector page paints, as the file has it. Lengths are in pixels of the page's image.
#![cfg_attr(not(feature = "pdf"), allow(dead_code))]

use std::sync::Arc;

use super::geometry::{Point, Rect};

/// As it looks on white paper.
pub(crate) type Rgb = [u8; 3];

/// One act of painting. A page lists them from the bottom up.
pub(crate) enum Painting {
    Path(Path),
    Letter(Letter),
    /// A bitmap, a pattern or anything else that only the pixels show.
    Picture(Rect),
}

pub(crate) struct Path {
    pub traces: Vec<Trace>,
    pub fill: Option<Fill>,
    pub stroke: Option<Stroke>,
}

/// One stretch of a path between two liftings of the pen. Curves are cut into short straight steps.
pub(crate) struct Trace {
    pub points: Vec<Point>,
    pub is_closed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Fill {
    pub colour: Rgb,
    /// Whether it hides what lies under it.
    pub is_opaque: bool,
    /// Whether any trace within another is a hole. If not, only one that runs the other way round is.
    pub is_even_odd: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Stroke {
    pub colour: Rgb,
    pub width: f32,
    pub is_dashed: bool,
}

pub(crate) struct Letter {
    pub text: String,
    /// Of its ink.
    pub bounds: Rect,
    /// Where its baseline starts, and where the next letter would.
    pub baseline: [Point; 2],
    /// The font size.
    pub size: f32,
    pub colour: Rgb,
    /// A digit's outline, in font sizes with y upwards. All the uses of one glyph share it.
    pub shape: Option<Arc<[Trace]>>,
}
