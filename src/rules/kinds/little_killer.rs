//! Sums of diagonals, in the margin.

use super::meaning::{Meaning, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Constraint, Puzzle};

pub(super) static LITTLE_KILLER: Kind = Kind {
    name: "little_killer",
    rule: "A number with a slanted arrow is the sum of the diagonal that it points along.",
    used: Used::WithConstraint("little_killer"),
    draw,
    read,
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::LittleKiller { cells, sum } => Some(Figure::Slant { cells: cells.clone(), text: sum.to_string() }),
        _ => None,
    })
}

fn read(sheet: &Sheet) -> Vec<Meaning> {
    read_each(sheet, |figure| match figure {
        Figure::Slant { cells, text } => {
            Some(Constraint::LittleKiller { cells: cells.clone(), sum: text.parse().ok()? })
        }
        _ => None,
    })
}
