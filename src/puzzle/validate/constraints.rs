//! Checks each constraint against the board.

use std::{collections::HashSet, fmt::Display, ops::RangeInclusive};

use super::{Checked, MAX_CELLS, MAX_TOTAL_CELLS, check_cell, check_cells, check_count, fail};
use crate::puzzle::{Cell, Constraint, Digits, Grid, Layout, Puzzle, pattern};

const MAX_CONSTRAINTS: usize = 10_000;
/// Bounds the constraints that each cost as much as the whole board.
const MAX_BOARD_RULES: usize = 32;
/// Each of these clues becomes a large table. This allows three on either end of every line.
const MAX_LINE_SUMS: usize = 384;
pub(crate) const MAX_CIRCLE_CELLS: usize = 4;
const MAX_WORDS: usize = 128;
const MAX_BOXES: usize = 32;
const DIGITS: RangeInclusive<usize> = 1..=16;

pub(super) fn check_all(puzzle: &Puzzle) -> Checked {
    let constraints = &puzzle.constraints;
    check_count("constraints", constraints.len(), 0..=MAX_CONSTRAINTS, "entries")?;
    let board_rules = constraints.iter().filter(|constraint| spans_board(constraint)).count();
    check_count("constraints", board_rules, 0..=MAX_BOARD_RULES, "rules for the whole board")?;
    let line_sums =
        constraints.iter().filter(|clue| matches!(clue, Constraint::XSum { .. } | Constraint::Sandwich { .. }));
    check_count("constraints", line_sums.count(), 0..=MAX_LINE_SUMS, "X-sums and sandwiches")?;
    for (index, constraint) in constraints.iter().enumerate() {
        check(constraint, puzzle).map_err(|error| error.within(format!("constraints[{index}]")))?;
    }
    let total = constraints.iter().map(|constraint| constraint.cells(puzzle).len()).sum();
    check_count("constraints", total, 0..=MAX_TOTAL_CELLS, "cells in all")
}

fn spans_board(constraint: &Constraint) -> bool {
    use Constraint::*;
    match constraint {
        Consecutive { exhaustive, .. } | Kropki { exhaustive, .. } | Xv { exhaustive, .. } => *exhaustive,
        Stars { .. } | Crossnumber { .. } | MatchingBoxes { .. } | PairedRegions | Slants | AntiKnight | AntiKing => {
            true
        }
        Defined(clue) => clue.exhaustive || clue.cells().is_empty(),
        _ => false,
    }
}

fn check(constraint: &Constraint, puzzle: &Puzzle) -> Checked {
    use Constraint::*;
    let (board, grid) = (&puzzle.givens, &puzzle.grids[0]);
    let counts_up = || puzzle.symbols.is_none_or(|symbols| symbols.count_up(grid.size()));
    match constraint {
        Stars { .. } | PairedRegions if puzzle.symbols.is_some() => fail("type", "does not go with `symbols`"),
        Skyscraper { .. } | XSum { .. } | Sandwich { .. } if !counts_up() => {
            fail("type", "needs symbols that count up from 0 or 1, with none left over")
        }
        Defined(clue) => super::clues::check(clue, puzzle),
        Diagonal { .. } if grid.side() != grid.size() => fail("type", "a diagonal needs a first grid without holes"),
        Diagonal { .. } | PairedRegions | Slants | AntiKnight | AntiKing | Unlisted(_) => Ok(()),
        Odd { cells } | Even { cells } | Fortress { cells } | Unknown { cells, .. } => {
            check_cells("cells", cells, 0, board)
        }
        ExtraRegion { cells } | Renban { cells } | Cage { cells, .. } | Thermo { cells } => {
            check_group("cells", cells, board)
        }
        Palindrome { cells } | LittleKiller { cells, .. } => check_cells("cells", cells, 1, board),
        Arrow { circle, path } => {
            check_count("circle", circle.len(), 1..=MAX_CIRCLE_CELLS, "cells")?;
            check_group("circle", circle, board)?;
            check_cells("path", path, 1, board)
        }
        Outside { index, digits, depth, .. } => {
            check_range("index", *index, 1..=grid.side())?;
            check_range("depth", *depth, 1..=grid.size())?;
            check_clue_digits(digits, *DIGITS.end())
        }
        Skyscraper { index, .. } | XSum { index, .. } | Sandwich { index, .. } => {
            check_range("index", *index, 1..=grid.side())
        }
        Consecutive { pairs, .. } => check_pairs("pairs", pairs, board),
        Kropki { white, black, .. } => check_pairs("white", white, board).and(check_pairs("black", black, board)),
        Xv { x, v, .. } => check_pairs("x", x, board).and(check_pairs("v", v, board)),
        Determinant { at, .. } => check_block("at", *at, 2, board),
        Quadruple { at, digits } => check_block("at", *at, 2, board).and(check_clue_digits(digits, 4)),
        Greater { cells } => check_group("cells", cells, board),
        ProductDigit { cells, value } => {
            check_group("cells", cells, board).and(check_range("value", *value as usize, 0..=9))
        }
        Arithmetic { cells: cells @ [a, b], .. } => {
            check_group("cells", cells, board)?;
            if puzzle.layout != Layout::Torus && a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) > 1 {
                return fail("cells", format!("{a} and {b} do not touch"));
            }
            Ok(())
        }
        Equation { cells, pattern } => {
            pattern::parse(pattern).map(drop).or_else(|message| fail("pattern", message))?;
            let blanks = pattern.matches('_').count();
            check_count("cells", cells.len(), blanks..=blanks, "cells for the pattern")?;
            check_group("cells", cells, board)
        }
        Stars { count } if *count != puzzle.star_count() => fail("count", "differs from that of an earlier stars rule"),
        Stars { count } => check_range("count", *count, 1..=puzzle.grids.iter().map(Grid::size).min().unwrap_or(1) - 1),
        Crossnumber { shaded, words } => check_cells("shaded", shaded, 0, board).and(check_words(words)),
        MatchingBoxes { left, right } => {
            check_count("left", left.len(), 1..=MAX_BOXES, "boxes")?;
            check_count("right", right.len(), left.len()..=left.len(), "boxes")?;
            [("left", left), ("right", right)].into_iter().try_for_each(|(name, corners)| {
                corners.iter().enumerate().try_for_each(|(i, &at)| check_block(format!("{name}[{i}]"), at, 3, board))
            })
        }
        Clone { groups } => {
            check_count("groups", groups.len(), 1..=MAX_CELLS, "groups")?;
            groups.iter().enumerate().try_for_each(|(index, group)| {
                let (field, length) = (format!("groups[{index}]"), groups[0].len());
                check_cells(&field, group, 1, board).and(check_count(&field, group.len(), length..=length, "cells"))
            })
        }
    }
}

/// A list of cells in which none may come twice.
pub(super) fn check_group(field: impl Display, cells: &[Cell], board: &Digits) -> Checked {
    check_cells(&field, cells, 1, board)?;
    let mut seen = HashSet::new();
    match cells.iter().position(|cell| !seen.insert(cell)) {
        Some(index) => fail(format!("{field}[{index}]"), format!("{} is listed twice", cells[index])),
        None => Ok(()),
    }
}

fn check_pairs(field: &str, pairs: &[[Cell; 2]], board: &Digits) -> Checked {
    check_count(field, pairs.len(), 0..=2 * MAX_CELLS, "pairs")?;
    pairs.iter().enumerate().try_for_each(|(index, pair)| check_group(format_args!("{field}[{index}]"), pair, board))
}

fn check_block(field: impl Display, at: Cell, side: usize, board: &Digits) -> Checked {
    check_cell(&field, at, board)?;
    match at.block(side).find(|&cell| !board.has_cell(cell)) {
        Some(cell) => fail(field, format!("the {side}x{side} cells from {at} need {cell}, which is not on the board")),
        None => Ok(()),
    }
}

fn check_clue_digits(digits: &[u8], most: usize) -> Checked {
    check_count("digits", digits.len(), 0..=most, "digits")?;
    digits.iter().enumerate().try_for_each(|(i, &digit)| check_range(format_args!("digits[{i}]"), digit.into(), DIGITS))
}

fn check_words(words: &[String]) -> Checked {
    check_count("words", words.len(), 0..=MAX_WORDS, "words")?;
    for (index, word) in words.iter().enumerate() {
        if !word.chars().all(|character| character.is_digit(17)) {
            return fail(format!("words[{index}]"), format!("{word:?} is not a string of digits"));
        }
        check_count(format_args!("words[{index}]"), word.len(), DIGITS, "digits")?;
    }
    Ok(())
}

fn check_range(field: impl Display, value: usize, allowed: RangeInclusive<usize>) -> Checked {
    if allowed.contains(&value) {
        return Ok(());
    }
    fail(field, format!("{value} is not between {} and {}", allowed.start(), allowed.end()))
}
