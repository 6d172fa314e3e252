//! Proofreads the solutions that a booklet prints: beside their puzzles, on the next page, or at the back.

use itertools::Itertools;

use crate::puzzle::report::{PuzzleReport, Status};
use crate::puzzle::{Cell, Digits};

/// With fewer givens than this, a filled grid may agree with most of them by chance.
const TELLING_GIVENS: usize = 12;

/// A grid's page, and its place there.
#[derive(Clone, Copy)]
pub(super) struct Position {
    pub page: usize,
    pub place: usize,
}

/// The puzzles so far whose solutions may yet be printed.
#[derive(Default)]
pub(super) struct Proofreader {
    puzzles: Vec<Grid>,
}

/// What is checked of a puzzle or a filled grid.
pub(super) struct Grid {
    position: Position,
    group: usize,
    givens: Digits,
    is_filled: bool,
    /// Only a trusted one, since a misreading of ours is no misprint.
    solution: Option<Digits>,
}

impl Proofreader {
    /// Notes a puzzle. For a filled grid, a warning if it contradicts the puzzle whose solution it seems to be.
    pub fn check(&mut self, grid: Grid) -> Option<String> {
        if !grid.is_filled {
            self.puzzles.push(grid);
            return None;
        }
        let Grid { position, group, givens: ref printed, .. } = grid;
        let last = self.puzzles.len().checked_sub(1)?;
        let misprints = |(index, puzzle): (usize, &Grid)| {
            let is_just_before = index == last && (puzzle.group == group || puzzle.position.page + 1 == position.page);
            Some((index, puzzle.misprints(printed, is_just_before)?))
        };
        let candidates = self.puzzles.iter().enumerate().rev().filter_map(misprints);
        let (index, cells) = candidates.min_by_key(|(_, cells)| cells.len())?;
        let puzzle = &self.puzzles[index];
        let what = if puzzle.solution.is_some() { "solution" } else { "givens" };
        let Position { page, place } = puzzle.position;
        let elsewhere = if page == position.page { String::new() } else { format!(" on page {page}") };
        let names = cells.iter().join(", ");
        (!cells.is_empty())
            .then(|| format!("grid {} differs from the {what} of grid {place}{elsewhere} in {names}", position.place))
    }
}

impl Grid {
    pub fn of(report: &PuzzleReport, position: Position, group: usize) -> Self {
        let solution = report.solution.clone().filter(|_| report.status == Status::Solved);
        let is_filled = report.status == Status::Filled;
        Self { position, group, givens: report.puzzle.givens.clone(), is_filled, solution }
    }

    /// Where a filled grid contradicts this puzzle. `None` if it is more likely the solution of another, as when a
    /// newspaper prints yesterday's under today's puzzle.
    fn misprints(&self, printed: &Digits, is_just_before: bool) -> Option<Vec<Cell>> {
        if (self.givens.rows(), self.givens.cols()) != (printed.rows(), printed.cols()) {
            return None;
        }
        let givens: Vec<_> = self.givens.iter().filter(|(_, symbol)| symbol.is_filled()).collect();
        let changed: Vec<Cell> =
            givens.iter().filter(|&&(cell, symbol)| printed.get(cell) != symbol).map(|&(cell, _)| cell).collect();
        let keeps_givens = givens.len() >= TELLING_GIVENS && 4 * changed.len() < givens.len();
        let Some(solution) = &self.solution else { return keeps_givens.then_some(changed) };
        let differing = solution.differences(printed);
        // Among the many puzzles of a book, some small one shares half its digits by chance.
        let most = solution.cells().count() / if is_just_before { 2 } else { 4 };
        (keeps_givens || differing.len() < most).then_some(differing)
    }
}
