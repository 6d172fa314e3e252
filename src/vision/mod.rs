//! Pages as transcripts: the lattice of each board, its marks, and the text around it. It knows no rules.

pub(crate) mod alphabet;
mod close_up;
pub(crate) mod gaps;
pub(crate) mod lattice;
pub(crate) mod marks;
mod network;
pub(crate) mod resample;
pub(crate) mod sampler;
mod sighting;
pub(crate) mod text;
mod transcriber;
mod typing;
mod vector;

pub(crate) use close_up::close_up;
pub(crate) use network::{Model, Network, model};
pub(crate) use sighting::{Sighting, Way};
pub(crate) use transcriber::{Transcriber, captions};

use crate::input::geometry::Point;
use crate::puzzle::transcript::Spot;

/// In cell widths from the board's top left.
fn centre(spot: Spot) -> Point {
    Point::new(spot.col as f32 + 0.5, spot.row as f32 + 0.5)
}

/// The value that this share of the others are below; 0 if there are none.
pub(crate) fn quantile(values: &[f32], share: f32) -> f32 {
    // These integers are ordered as the values are, and far quicker to compare. The same step leads back.
    let flip = |bits: i32| bits ^ (bits >> 31 & i32::MAX);
    let Some(last) = values.len().checked_sub(1) else { return 0.0 };
    let mut keys: Vec<i32> = values.iter().map(|value| flip(value.to_bits() as i32)).collect();
    f32::from_bits(flip(*keys.select_nth_unstable((last as f32 * share) as usize).1) as u32)
}
