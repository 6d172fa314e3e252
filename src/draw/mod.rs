//! Results as pictures: the overlay on a page, and a puzzle drawn afresh.

mod encode;
pub(crate) mod glyphs;
pub(crate) mod overlay;
mod render;

pub use encode::{to_jpeg, to_png};
pub use render::{Rendering, walkthrough};
