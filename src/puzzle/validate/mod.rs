//! Checks that a puzzle is well formed, so that later stages can index and count without care.
//!
//! A puzzle that merely has no solution, such as one with an impossible sum, is well formed.

mod clues;
mod constraints;
mod figures;

use std::{fmt::Display, ops::RangeInclusive};

pub(super) use self::clues::check as check_clue;
pub(crate) use self::constraints::MAX_CIRCLE_CELLS;
use super::{Cell, Constraint, Digits, Grid, Puzzle, PuzzleError, Symbol};

const BOARD_SIDES: RangeInclusive<usize> = 4..=64;
const GRID_SIZES: RangeInclusive<usize> = 4..=16;
const MAP_SIDES: RangeInclusive<usize> = 4..=32;
const MAX_GRIDS: usize = 64;
pub(super) const MAX_RULES: usize = 64;
const MAX_ANSWER_LINES: usize = 128;
/// Bounds the cells in any one list, and is the area of the largest board.
const MAX_CELLS: usize = 4096;
/// Bounds the cells that all constraints, or all figures, name together.
const MAX_TOTAL_CELLS: usize = 100_000;

type Checked = Result<(), PuzzleError>;

impl Puzzle {
    /// Checks that the puzzle is well formed. It may still have no solution, or many.
    ///
    /// # Errors
    ///
    /// The first fault found, with the name that its field has in JSON.
    pub fn validate(&self) -> Checked {
        check_count("givens", self.givens.rows(), BOARD_SIDES, "rows")?;
        check_count("givens", self.givens.cols(), BOARD_SIDES, "columns")?;
        self.check_grids()?;
        let highest = self.grids.iter().map(Grid::size).max().unwrap_or(0);
        self.check_symbols()?;
        self.check_digits("givens", &self.givens, highest)?;
        if let Some(entries) = &self.entries {
            let (rows, cols) = (self.givens.rows(), self.givens.cols());
            if (entries.rows(), entries.cols()) != (rows, cols) {
                return fail("entries", format!("must have {rows} rows of {cols}, like the givens"));
            }
            self.check_digits("entries", entries, *GRID_SIZES.end())?;
        }
        check_count("answer_lines", self.answer_lines.len(), 0..=MAX_ANSWER_LINES, "lines")?;
        for (index, line) in self.answer_lines.iter().enumerate() {
            if line.cells(&self.givens).is_empty() {
                return fail(format!("answer_lines[{index}]"), format!("{line} is outside the board"));
            }
        }
        constraints::check_all(self)?;
        clues::check_all(self)?;
        figures::check_all(self)
    }

    fn check_symbols(&self) -> Checked {
        let Some(symbols) = self.symbols else { return Ok(()) };
        let size = self.grid().size();
        if self.grids.iter().any(|grid| grid.size() != size) {
            fail("symbols", "need grids of one size")
        } else if symbols.total() < size {
            fail("symbols", format!("has {} symbols, and a row has {size} cells", symbols.total()))
        } else {
            Ok(())
        }
    }

    fn check_digits(&self, field: &str, board: &Digits, highest: usize) -> Checked {
        for (cell, symbol) in board.iter().filter(|(_, symbol)| symbol.is_filled()) {
            let fault = match (self.symbols, symbol) {
                (Some(symbols), _) if symbols.value(symbol).is_some() => continue,
                (Some(symbols), _) => format!("{}, but the symbols are {symbols}", symbol.to_char()),
                (None, Symbol::Star) => continue,
                (None, Symbol::Digit(digit)) if (1..=highest).contains(&digit.into()) => continue,
                (None, Symbol::Digit(digit)) => format!("{digit}, but digits run from 1 to {highest}"),
                (None, _) => format!("{}, but the puzzle lists no `symbols`", symbol.to_char()),
            };
            return fail(format!("{field}[{}]", cell.row), format!("{cell} holds {fault}"));
        }
        Ok(())
    }

    fn check_grids(&self) -> Checked {
        if self.grids.is_empty() {
            let (rows, cols) = (self.givens.rows(), self.givens.cols());
            return fail(
                "grids",
                format!("is needed, since a board of {rows} rows and {cols} columns has no usual boxes"),
            );
        }
        check_count("grids", self.grids.len(), 1..=MAX_GRIDS, "grids")?;
        let paired = self.constraints.contains(&Constraint::PairedRegions) || self.grid().has_halves();
        let mut uncovered = self.givens.clone();
        for (index, grid) in self.grids.iter().enumerate() {
            check_grid(grid, &self.givens, paired && index == 0)
                .map_err(|error| error.within(format!("grids[{index}]")))?;
            grid.cells().for_each(|(cell, _)| uncovered.set(cell, Symbol::Hole));
        }
        match uncovered.cells().next() {
            Some(cell) => {
                fail(format!("givens[{}]", cell.row), format!("{cell} lies in no grid; write # where there is no cell"))
            }
            None => Ok(()),
        }
    }
}

fn check_grid(grid: &Grid, board: &Digits, has_halves: bool) -> Checked {
    let (side, size) = (grid.side(), grid.size());
    check_count("regions", side, MAP_SIDES, "rows")?;
    for (index, line) in grid.map.iter().enumerate() {
        check_count(format_args!("regions[{index}]"), line.chars().count(), side..=side, "characters")?;
    }
    check_count("regions[0]", size, GRID_SIZES, "cells")?;
    grid.cells().try_for_each(|(cell, _)| check_cell("", cell, board))?;
    for (name, lines) in [("row", grid.rows()), ("column", grid.columns())] {
        if let Some(index) = lines.iter().position(|line| line.len() != size) {
            return fail("regions", format!("{name} {} has {} cells, not {size}", index + 1, lines[index].len()));
        }
    }
    let (regions, parts) = (grid.regions(), if has_halves { 2 } else { 1 });
    let odd: Vec<_> = regions.iter().filter(|region| region.len() * parts != size).collect();
    // A few regions of another size are more often a slip than a deficit or a surplus.
    let is_meant = !has_halves && (grid.uneven || 2 * odd.len() > regions.len());
    match odd.first().filter(|_| !is_meant) {
        Some(region) => {
            let (half, advice) =
                if has_halves { ("half of ", "") } else { ("", "; if that is meant, add \"uneven\": true") };
            fail("regions", format!("the region at {} has {} cells, not {half}{size}{advice}", region[0], region.len()))
        }
        None => Ok(()),
    }
}

fn check_cell(field: impl Display, cell: Cell, board: &Digits) -> Checked {
    if board.has_cell(cell) {
        Ok(())
    } else if cell.row < board.rows() && cell.col < board.cols() {
        fail(field, format!("{cell} is a hole (#) in the givens"))
    } else {
        fail(field, format!("{cell} is outside the board"))
    }
}

fn check_cells(field: impl Display, cells: &[Cell], least: usize, board: &Digits) -> Checked {
    check_count(&field, cells.len(), least..=MAX_CELLS, "cells")?;
    cells.iter().enumerate().try_for_each(|(index, &cell)| check_cell(format_args!("{field}[{index}]"), cell, board))
}

fn check_count(field: impl Display, count: usize, allowed: RangeInclusive<usize>, things: &str) -> Checked {
    match allowed.into_inner() {
        (least, most) if (least..=most).contains(&count) => Ok(()),
        (least, most) if least == most => fail(field, format!("has {count} {things}, not {most}")),
        (least, most) => fail(field, format!("has {count} {things}, not {least} to {most}")),
    }
}

fn fail(field: impl Display, message: impl Display) -> Checked {
    Err(PuzzleError::new(field, message))
}
