//! Tells graph paper from a board before any model looks at its cells.

use image::RgbImage;
use ndarray::{Array2, ArrayView1, Axis};

use super::Board;
use crate::vision::{quantile, resample};

const PIXELS: usize = 24;
/// So many cells are looked at along each axis.
const SAMPLES: usize = 4;
/// A line is at least this much darker than its paper, as a share of that.
const FAINTEST_LINE: f32 = 0.12;
/// A large digit may span the inner of these squares, and a cage's outline the outer.
const INSETS: [f32; 2] = [0.1, 0.2];

/// Whether lines run through nearly every cell, both across and down. No puzzle's do.
pub(super) fn is_mesh(image: &RgbImage, board: &Board) -> bool {
    let is_crossed = |sample: usize, inset: f32| {
        let [row, col] = [(sample / SAMPLES, board.rows), (sample % SAMPLES, board.cols)];
        let [row, col] = [row, col].map(|(index, count)| (index * count / SAMPLES) as f32);
        let inside = board.quad([col + inset, row + inset, col + 1.0 - inset, row + 1.0 - inset]);
        let pixels = resample::flattened(image, &inside, PIXELS);
        let greys =
            Array2::from_shape_fn((PIXELS, PIXELS), |(y, x)| pixels[y * PIXELS + x].map_or(0.0, resample::luma));
        // The lattice lies askew on such paper, so a line need only cross each row and each column somewhere.
        let paper = quantile(&greys.iter().copied().collect::<Vec<_>>(), 0.9);
        let is_cut = |lane: ArrayView1<'_, f32>| lane.iter().any(|&grey| grey < paper * (1.0 - FAINTEST_LINE));
        [Axis(0), Axis(1)].into_iter().all(|axis| greys.lanes(axis).into_iter().all(is_cut))
    };
    let clear = (0..SAMPLES * SAMPLES).filter(|&sample| !INSETS.into_iter().all(|inset| is_crossed(sample, inset)));
    clear.take(SAMPLES).count() < SAMPLES
}
