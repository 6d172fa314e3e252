//! The `sites` model's probabilities for a whole board and its margin.

use std::ops::Range;
use std::sync::LazyLock;

use itertools::izip;
use ndarray::{Array2, Array3, ArrayView1, ArrayViewMut1, ArrayViewMut3, Axis};

use super::rectify::Rectified;
use crate::puzzle::transcript::{Drawing, Pair, Spot};
use crate::{
    Error,
    vision::{
        Network,
        alphabet::{ALPHABET, CELL_PIXELS},
        model,
    },
};

/// Cells a side in the model's input: a 9x9 board with its margin. Larger boards take several tiles.
const TILE: usize = 11;
/// The least overlap of two tiles in cells, so that every cell is seen with its neighbours.
const OVERLAP: usize = 3;

pub(super) fn network() -> Network {
    let side = TILE * CELL_PIXELS;
    Network::new(model!("sites"), [3, side, side])
}

/// One question that the model answers at every cell.
pub(super) struct Head {
    name: &'static str,
    offset: usize,
    classes: Vec<&'static str>,
}

impl Head {
    fn channels(&self) -> Range<usize> {
        self.offset..self.offset + self.classes.len()
    }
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
    probabilities: ArrayView1<'a, f32>,
}

impl Answer<'_> {
    #[inline]
    pub fn of(self, class: &str) -> f32 {
        let index = self.classes.iter().position(|&name| name == class);
        self.probabilities[index.expect("the class is named in alphabet.json")]
    }

    pub fn iter(self) -> impl Iterator<Item = (&'static str, f32)> {
        self.classes.iter().copied().zip(self.probabilities.into_iter().copied())
    }
}

pub(super) struct Sites {
    /// By row, column and class, from the margin's top left.
    probabilities: Array3<f32>,
}

impl Sites {
    pub fn read(network: &Network, flat: &Rectified) -> Result<Self, Error> {
        let classes = HEADS.iter().map(|head| head.classes.len()).sum();
        let mut probabilities = Array3::zeros((flat.rows, flat.cols, classes));
        let mut depths = Array2::zeros((flat.rows, flat.cols));
        for top in tile_starts(flat.rows) {
            for left in tile_starts(flat.cols) {
                let logits: Array3<f32> = network.run_on(|input| draw_tile(flat, top, left, input))?;
                for (row, col) in tile_cells(flat, top, left) {
                    let (depth, deepest) = (1 + depth_in_tile(row, col), &mut depths[[top + row, left + col]]);
                    if depth > *deepest {
                        *deepest = depth;
                        let mut sites = probabilities.index_axis_mut(Axis(0), top + row);
                        sites.row_mut(left + col).assign(&logits.index_axis(Axis(1), row).column(col));
                    }
                }
            }
        }
        for head in HEADS.iter() {
            probabilities.slice_axis_mut(Axis(2), head.channels().into()).rows_mut().into_iter().for_each(softmax);
        }
        Ok(Self { probabilities })
    }

    #[inline]
    pub fn at(&self, spot: Spot, head: &str) -> Answer<'_> {
        let head = HEADS.iter().find(|other| other.name == head).expect("the head is named in alphabet.json");
        let row = self.probabilities.index_axis(Axis(0), (spot.row + 1) as usize);
        let site = row.index_axis_move(Axis(0), (spot.col + 1) as usize);
        Answer { classes: &head.classes, probabilities: site.slice_axis_move(Axis(0), head.channels().into()) }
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

fn draw_tile(flat: &Rectified, top: usize, left: usize, mut input: ArrayViewMut3<'_, f32>) {
    let side = CELL_PIXELS;
    let (width, values) = (TILE * side, input.as_slice_mut().unwrap_or_default());
    let (reds, others) = values.split_at_mut(width * width);
    let (greens, blues) = others.split_at_mut(width * width);
    for (row, col) in tile_cells(flat, top, left) {
        for (y, line) in (row * side..).zip(flat.cell(top + row, left + col).chunks_exact(side)) {
            let at = y * width + col * side;
            for (ink, red, green, blue) in izip!(line, &mut reds[at..], &mut greens[at..], &mut blues[at..]) {
                [*red, *green, *blue] = ink.unwrap_or_default();
            }
        }
    }
}

fn softmax(mut logits: ArrayViewMut1<'_, f32>) {
    let highest = logits.fold(f32::MIN, |highest, &logit| highest.max(logit));
    logits.mapv_inplace(|logit| (logit - highest).exp());
    logits /= logits.sum();
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tiles_cover_the_board_and_overlap() {
        assert_eq!([8, 11, 18, 23].map(tile_starts), [vec![0], vec![0], vec![0, 7], vec![0, 6, 12]]);
    }
}
