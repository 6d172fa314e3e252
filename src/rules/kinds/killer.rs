//! Dashed cages with sums.

use super::meaning::{Meaning, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::report::Doubt;
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Constraint, Digits, Puzzle};

pub(super) static KILLER: Kind = Kind {
    name: "killer",
    rule: "The digits in a dashed cage differ, and add up to its small number.",
    used: Used::WithConstraint("cage"),
    draw,
    read,
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Cage { cells, sum } => Some(Figure::Cage { cells: cells.clone(), sum: *sum }),
        _ => None,
    })
}

fn read(sheet: &Sheet) -> Vec<Meaning> {
    let meanings = read_each(sheet, |figure| match figure {
        Figure::Cage { cells, sum } => Some(Constraint::Cage { cells: cells.clone(), sum: *sum }),
        _ => None,
    });
    meanings.into_iter().map(|meaning| Meaning { check: Some(nearly_complete), ..meaning }).collect()
}

/// Cages that cover a board know its total, so any one sum can be missed with the solution still unique.
fn nearly_complete(cages: &[Constraint], solution: &Digits) -> Option<Doubt> {
    let has_sum = |cell| {
        cages.iter().any(|cage| matches!(cage, Constraint::Cage { cells, sum: Some(_) } if cells.contains(&cell)))
    };
    let bare: Vec<_> = solution.cells().filter(|&cell| !has_sum(cell)).collect();
    (1..solution.rows()).contains(&bare.len()).then(|| Doubt {
        cells: bare,
        message: "all other cells are in cages with sums, so a cage or a sum may have been missed here".into(),
        alternatives: Vec::new(),
    })
}
