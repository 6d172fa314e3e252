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
pub(crate) use transcriber::Transcriber;

/// The value that this share of the others are below; 0 if there are none. It reorders them.
pub(crate) fn quantile(values: &mut [f32], share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    *values.select_nth_unstable_by(((values.len() - 1) as f32 * share) as usize, f32::total_cmp).1
}
