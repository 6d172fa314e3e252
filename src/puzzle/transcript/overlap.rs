//! Splits a board that is not one square into the grids that cover it.

use std::collections::BTreeSet;

use crate::puzzle::transcript::{Drawing, Spot};
use crate::puzzle::{Cell, Grid};

const SIZES: [usize; 4] = [9, 8, 6, 4];
const MOST_GRIDS: usize = 13;
/// Cells that may be seen wrongly: missing from a grid, or left over outside all of them.
const STRAY_CELLS: usize = 2;

/// The ways to cover the board with several grids, likeliest first.
pub(super) fn grids(drawing: &Drawing) -> Vec<Vec<Grid>> {
    let mut open: BTreeSet<Cell> =
        drawing.spots().filter(|&spot| drawing.has_cell(spot)).filter_map(|spot| drawing.cell(spot)).collect();
    let candidates = candidates(drawing, &open);
    let mut grids: Vec<Grid> = Vec::new();
    while open.len() > STRAY_CELLS {
        let gain = |(grid, support): &&(Grid, f32)| {
            grid.at.block(grid.side()).filter(|cell| open.contains(cell)).count() as f32 + support
        };
        let best = candidates.iter().max_by(|a, b| gain(a).total_cmp(&gain(b)));
        let Some((grid, _)) = best.filter(|best| gain(best) > 2.0 * best.0.side() as f32 && grids.len() < MOST_GRIDS)
        else {
            return Vec::new();
        };
        open.retain(|&cell| grid.region_of(cell).is_none());
        grids.push(grid.clone());
    }
    let reaches = |end: fn(&Grid) -> usize, limit| grids.iter().any(|grid| end(grid) + grid.side() == limit);
    if grids.len() < 2 || !reaches(|grid| grid.at.row, drawing.rows) || !reaches(|grid| grid.at.col, drawing.cols) {
        return Vec::new();
    }
    grids.sort_by_key(|grid| (std::cmp::Reverse(grid.side()), grid.at));
    // The lines of a small grid are often paler, so whether its boxes lie flat is left to the solver as well.
    let turned: Vec<Grid> = grids.iter().map(with_turned_boxes).collect();
    if turned == grids { vec![grids] } else { vec![grids, turned] }
}

/// Each grid that fits on the cells and whose boxes show, with a tie-breaker below 1 that says how well they do.
fn candidates(drawing: &Drawing, cells: &BTreeSet<Cell>) -> Vec<(Grid, f32)> {
    let mut found = Vec::new();
    for (size, at) in SIZES.into_iter().flat_map(|size| cells.iter().map(move |&at| (size, at))) {
        let fits = at.row + size <= drawing.rows && at.col + size <= drawing.cols;
        if fits && at.block(size).filter(|cell| !cells.contains(cell)).nth(STRAY_CELLS).is_none() {
            let (high, wide) = Grid::usual_boxes(size).unwrap_or_default();
            for (high, wide) in [(wide, high), (high, wide)] {
                let thickness = thickness(drawing, at, high, wide);
                found.extend((thickness > -0.5).then(|| (Grid::with_boxes(at, high, wide), thickness / 2.0)));
            }
        }
    }
    found
}

/// From -1 if all the lines between the boxes look thin, to 1 if all look thick.
fn thickness(drawing: &Drawing, at: Cell, high: usize, wide: usize) -> f32 {
    let mut lines = Vec::new();
    for cell in at.block(high * wide) {
        let (spot, row, col) = (Spot::from(cell), cell.row - at.row, cell.col - at.col);
        lines.extend((row > 0 && row % high == 0).then(|| [spot.step(-1, 0), spot]));
        lines.extend((col > 0 && col % wide == 0).then(|| [spot.step(0, -1), spot]));
    }
    lines.iter().filter_map(|pair| drawing.borders.get(pair)).map(|odds| (odds / 4.0).tanh()).sum::<f32>()
        / lines.len() as f32
}

fn with_turned_boxes(grid: &Grid) -> Grid {
    let wide = grid.map[0].chars().take_while(|&label| grid.map[0].starts_with(label)).count();
    Grid::with_boxes(grid.at, wide, grid.side() / wide)
}
