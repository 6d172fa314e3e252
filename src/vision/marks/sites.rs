//! The `sites` model's probabilities for a whole board and its margin.

use std::sync::LazyLock;

use super::rectify::Rectified;
use crate::puzzle::transcript::{Drawing, Pair, Spot};
use crate::{
    Error,
    vision::{Network, alphabet::ALPHABET},
};

/// Cells a side in the model's input: a 9x9 board with its margin. Larger boards take several tiles.
const TILE: usize = 11;
/// The least overlap of two tiles in cells, so that every cell is seen with its neighbours.
const OVERLAP: usize = 3;

pub(super) fn network() -> Network {
    let side = TILE * ALPHABET.sites.cell_pixels;
    Network::new("sites", include_bytes!("../../../models/sites.onnx"), [3, side, side])
}

/// One question that the model answers at every cell.
pub(super) struct Head {
    name: &'static str,
    offset: usize,
    classes: Vec<&'static str>,
}

static HEADS: LazyLock<Vec<Head>> = LazyLock::new(|| {
    let mut offset = 0;
    let heads = ALPHABET.sites.heads.iter().map(|(name, classes)| {
        let classes: Vec<_> = classes.as_array().into_iter().flatten().filter_map(|class| class.as_str()).collect();
        offset += classes.len();
        Head { name, offset: offset - classes.len(), classes }
    });
    heads.collect()
});

/// A head's probabilities at one spot.
#[derive(Clone, Copy)]
pub(super) struct Answer<'a> {
    classes: &'static [&'static str],
    probabilities: &'a [f32],
}

impl Answer<'_> {
    #[inline]
    pub fn of(self, class: &str) -> f32 {
        let index = self.classes.iter().position(|&name| name == class);
        self.probabilities[index.expect("the class is named in alphabet.json")]
    }

    pub fn iter(self) -> impl Iterator<Item = (&'static str, f32)> {
        self.classes.iter().copied().zip(self.probabilities.iter().copied())
    }
}

pub(super) struct Sites {
    cols: usize,
    channels: usize,
    probabilities: Vec<f32>,
}

impl Sites {
    pub fn read(network: &Network, flat: &Rectified) -> Result<Self, Error> {
        let channels = HEADS.iter().map(|head| head.classes.len()).sum();
        let mut sites = Self { cols: flat.cols, channels, probabilities: vec![0.0; flat.rows * flat.cols * channels] };
        let mut depths = vec![0; flat.rows * flat.cols];
        for top in tile_starts(flat.rows) {
            for left in tile_starts(flat.cols) {
                let logits = network.run_on(|input| draw_tile(flat, top, left, input))?;
                for (row, col) in tile_cells(flat, top, left) {
                    let (index, depth) = ((top + row) * flat.cols + left + col, 1 + depth_in_tile(row, col));
                    if depth > depths[index] {
                        depths[index] = depth;
                        let own = logits[row * TILE + col..].iter().step_by(TILE * TILE);
                        sites.probabilities[index * channels..][..channels]
                            .iter_mut()
                            .zip(own)
                            .for_each(|(p, l)| *p = *l);
                    }
                }
            }
        }
        for cell in sites.probabilities.chunks_mut(channels) {
            HEADS.iter().for_each(|head| softmax(&mut cell[head.offset..][..head.classes.len()]));
        }
        Ok(sites)
    }

    #[inline]
    pub fn at(&self, spot: Spot, head: &str) -> Answer<'_> {
        let head = HEADS.iter().find(|other| other.name == head).expect("the head is named in alphabet.json");
        let start = ((spot.row + 1) as usize * self.cols + (spot.col + 1) as usize) * self.channels + head.offset;
        Answer { classes: &head.classes, probabilities: &self.probabilities[start..][..head.classes.len()] }
    }

    /// Whether a cage's outline runs along a cell's top and left, as it does where its sum is printed.
    pub fn is_cage_corner(&self, spot: Spot) -> bool {
        ["cage_top", "cage_left"].iter().all(|head| self.at(spot, head).of("yes") > 0.5)
    }

    /// Whether cages cover much of the board.
    pub fn has_cages(&self, drawing: &Drawing) -> bool {
        drawing.spots().filter(|&spot| self.is_cage_corner(spot)).count() > drawing.rows
    }

    /// The answer for the edge between two spots, from the first head if they lie side by side.
    pub fn between(&self, [first, second]: Pair, [left, top]: [&str; 2]) -> Answer<'_> {
        self.at(second, if first.row == second.row { left } else { top })
    }
}

fn tile_starts(length: usize) -> Vec<usize> {
    let last = length.saturating_sub(TILE);
    let steps = last.div_ceil(TILE - OVERLAP);
    (0..=steps).map(|step| last * step / steps.max(1)).collect()
}

fn tile_cells(flat: &Rectified, top: usize, left: usize) -> impl Iterator<Item = (usize, usize)> + use<> {
    let (rows, cols) = (TILE.min(flat.rows - top), TILE.min(flat.cols - left));
    (0..rows).flat_map(move |row| (0..cols).map(move |col| (row, col)))
}

fn depth_in_tile(row: usize, col: usize) -> usize {
    row.min(col).min(TILE - 1 - row).min(TILE - 1 - col)
}

fn draw_tile(flat: &Rectified, top: usize, left: usize, input: &mut [f32]) {
    let cell_side = ALPHABET.sites.cell_pixels;
    let side = TILE * cell_side;
    for (channel, plane) in input.chunks_mut(side * side).enumerate() {
        for (row, col) in tile_cells(flat, top, left) {
            for (y, line) in flat.cell(top + row, left + col).chunks(cell_side).enumerate() {
                let values = &mut plane[(row * cell_side + y) * side + col * cell_side..][..line.len()];
                values.iter_mut().zip(line).for_each(|(value, ink)| *value = ink.map_or(0.0, |ink| ink[channel]));
            }
        }
    }
}

fn softmax(logits: &mut [f32]) {
    let highest = logits.iter().copied().fold(f32::MIN, f32::max);
    logits.iter_mut().for_each(|logit| *logit = (*logit - highest).exp());
    let total: f32 = logits.iter().sum();
    logits.iter_mut().for_each(|value| *value /= total);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_cover_the_board_and_overlap() {
        assert_eq!([8, 11, 18, 23].map(tile_starts), [vec![0], vec![0], vec![0, 7], vec![0, 6, 12]]);
    }
}
