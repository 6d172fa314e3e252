//! Last digits of products, as small numbers on edges.

use super::meaning::{Meaning, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Constraint, Puzzle};

pub(super) static POINT_SPREAD: Kind = Kind {
    name: "point_spread",
    rule: "A number between two cells is the last digit of their product.",
    used: Used::WithConstraint("product_digit"),
    draw,
    read,
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::ProductDigit { cells, value } => Some(Figure::EdgeText { pair: *cells, text: value.to_string() }),
        _ => None,
    })
}

fn read(sheet: &Sheet) -> Vec<Meaning> {
    read_each(sheet, |figure| match figure {
        Figure::EdgeText { pair, text } if text.len() == 1 => {
            Some(Constraint::ProductDigit { cells: *pair, value: text.parse().ok()? })
        }
        _ => None,
    })
}
