//! Measures how a digit is inked and placed, which tells one press, pen or typeface from another.

use super::rectify::Rectified;
use crate::input::geometry::Point;
use crate::puzzle::transcript::Spot;
use crate::vision::alphabet::CELL_PIXELS;

/// A digit's redness and blueness, the logarithm of its darkness, the centre and spread of its ink down the cell, and
/// the logarithm of the width of its strokes.
pub(super) type Look = [f32; 6];
pub(super) const DARKNESS: usize = 2;
pub(super) const WIDTH: usize = 5;

pub(super) fn look(flat: &Rectified, spot: Spot) -> Look {
    let side = CELL_PIXELS;
    let inner = side / 6..side - side / 6;
    let mut pixels: Vec<(f32, [f32; 3])> = Vec::with_capacity(inner.len().pow(2));
    for y in inner.clone() {
        let row = &flat.at(spot)[y * side..][inner.clone()];
        pixels.extend(row.iter().map(|ink| (y as f32 / side as f32, ink.unwrap_or_default())));
    }
    let darkness = |ink: [f32; 3]| ink.iter().sum::<f32>() / 3.0;
    let count = pixels.len();
    let mut ranked = |rank| pixels.select_nth_unstable_by(rank, |a, b| darkness(a.1).total_cmp(&darkness(b.1))).1.1;
    let paper = ranked(count / 3);
    let depth = (darkness(ranked(count * 97 / 100)) - darkness(paper)).max(0.01);
    pixels.retain(|&(_, ink)| darkness(ink) >= darkness(paper) + 0.5 * depth);
    let mean = |value: &dyn Fn(f32, [f32; 3]) -> f32| {
        pixels.iter().map(|&(y, ink)| value(y, [ink[0] - paper[0], ink[1] - paper[1], ink[2] - paper[2]])).sum::<f32>()
            / pixels.len().max(1) as f32
    };
    let centre = mean(&|y, _| y);
    let [red, blue] = [0, 2].map(|channel| mean(&|_, ink| ink[1] - ink[channel]) / depth);
    [red, blue, depth.ln(), centre, mean(&|y, _| (y - centre).powi(2)).sqrt(), stroke_width(flat, spot).ln()]
}

/// In pixels: the ink in the middle of a cell, over half the length of its outline.
fn stroke_width(flat: &Rectified, spot: Spot) -> f32 {
    let (side, cell) = (CELL_PIXELS, flat.at(spot));
    let inner = side / 8..side - side / 8;
    let paper = flat.median(spot, inner.clone(), inner.clone())[1];
    let ink = |x: usize, y: usize| cell[y * side + x].map_or(0.0, |ink| (ink[1] - paper).max(0.0));
    let pixels = inner.clone().flat_map(|y| inner.clone().map(move |x| (x, y)));
    let edge = |(x, y): (usize, usize)| Point::new(ink(x + 1, y) - ink(x, y), ink(x, y + 1) - ink(x, y)).length();
    2.0 * pixels.clone().map(|(x, y)| ink(x, y)).sum::<f32>().max(1e-3) / pixels.map(edge).sum::<f32>().max(1e-3)
}
