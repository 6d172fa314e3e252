//! A wrap-around board: 3x3 boxes that tile the plane around single holes, and repeat every ten cells.

use crate::puzzle::transcript::{Drawing, Spot};
use crate::puzzle::{Cell, Grid};

const PERIOD: usize = 10;
/// Of the ten holes, so many must be seen.
const FEWEST_HOLES: usize = 7;

/// The folded grid, if the drawing's holes lie as they do on such a board.
pub(super) fn grid(drawing: &Drawing) -> Option<Grid> {
    let holes: Vec<Cell> = drawing.holes.iter().filter_map(|&spot: &Spot| drawing.cell(spot)).collect();
    // From row to row the hole moves three columns right, or on the mirrored board three left.
    let patterns = [3, PERIOD - 3].into_iter().flat_map(|step| (0..PERIOD).map(move |start| (step, start)));
    let is_hole = |(step, start): (usize, usize), row: usize, col: usize| (start + step * row) % PERIOD == col % PERIOD;
    let hits = |&pattern: &(usize, usize)| holes.iter().filter(|hole| is_hole(pattern, hole.row, hole.col)).count();
    let pattern = patterns.max_by_key(hits).filter(|best| hits(best) >= FEWEST_HOLES.max(holes.len() * 3 / 4))?;
    let is_box = |corner: &Cell| corner.block(3).all(|cell| !is_hole(pattern, cell.row, cell.col));
    let corners: Vec<Cell> = Cell::default().block(PERIOD).filter(is_box).collect();
    Some(Grid::from_fn(Cell::default(), PERIOD, |row, col| {
        let is_within = |at: usize, start: usize| (at + PERIOD - start) % PERIOD < 3;
        corners.iter().position(|corner| is_within(row, corner.row) && is_within(col, corner.col))
    }))
}
