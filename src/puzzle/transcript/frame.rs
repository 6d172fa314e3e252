//! The shape of a board: its layout, its grids, and which cell of the puzzle each printed cell is.

use super::{overlap, regions::Regions, torus};
use crate::puzzle::transcript::{Drawing, Spot};
use crate::puzzle::{Cell, Digits, Doubt, Grid, Layout, Puzzle, Symbol};

#[derive(Clone)]
pub(crate) struct Frame {
    /// Empty, with no constraints.
    pub puzzle: Puzzle,
    /// Whether the lines show this frame. If not, it was assumed.
    pub is_printed: bool,
    /// Where it departs from the lines, if it does so in many places.
    pub doubts: Vec<Doubt>,
}

impl Frame {
    /// The frames that a drawing may have, likeliest first.
    pub fn all(drawing: &Drawing) -> Vec<Self> {
        if drawing.is_hex {
            let grid = Grid::usual(drawing.rows).filter(|_| drawing.rows == drawing.cols);
            return Vec::from_iter(grid.map(|grid| Self { is_printed: false, ..Self::over(Layout::Hex, vec![grid]) }));
        }
        if let Some(grid) = torus::grid(drawing) {
            return vec![Self::over(Layout::Torus, vec![grid])];
        }
        let missing = drawing.spots().filter(|&spot| !drawing.has_cell(spot)).count();
        if drawing.rows != drawing.cols || missing > 2 * drawing.rows {
            return overlap::grids(drawing).into_iter().map(|grids| Self::over(Layout::Square, grids)).collect();
        }
        let single = |Regions { grid, are_printed, doubts }| Self {
            is_printed: are_printed,
            doubts,
            ..Self::over(Layout::Square, vec![grid])
        };
        Vec::from_iter(Regions::of(drawing).map(single))
    }

    pub fn over(layout: Layout, grids: Vec<Grid>) -> Self {
        let extent = |start: fn(&Grid) -> usize| grids.iter().map(|grid| start(grid) + grid.side()).max().unwrap_or(0);
        let mut givens = Digits::new(extent(|grid| grid.at.row), extent(|grid| grid.at.col));
        let gaps: Vec<Cell> =
            givens.cells().filter(|&cell| grids.iter().all(|grid| grid.region_of(cell).is_none())).collect();
        gaps.into_iter().for_each(|cell| givens.set(cell, Symbol::Hole));
        let mut puzzle = Puzzle::new(givens);
        (puzzle.layout, puzzle.grids) = (layout, grids);
        Self { puzzle, is_printed: true, doubts: Vec::new() }
    }

    /// The puzzle's cell that is printed at a spot. On a torus, several spots show the same one.
    pub fn cell(&self, drawing: &Drawing, spot: Spot) -> Option<Cell> {
        let (board, mut cell) = (&self.puzzle.givens, drawing.cell(spot)?);
        if self.puzzle.layout == Layout::Torus {
            cell =
                Some(Cell::new(cell.row % board.rows(), cell.col % board.cols())).filter(|_| drawing.has_cell(spot))?;
        }
        board.has_cell(cell).then_some(cell)
    }
}
