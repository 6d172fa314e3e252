//! Circled digits on corners.

use super::meaning::{Meaning, digits, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Constraint, Puzzle};

pub(super) static QUADRUPLE: Kind = Kind {
    name: "quadruple",
    rule: "The digits in a small circle stand in the four cells around it.",
    used: Used::WithConstraint("quadruple"),
    draw,
    read,
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Quadruple { at, digits } => Some(Figure::CornerCircle { at: *at, digits: digits.clone() }),
        _ => None,
    })
}

fn read(sheet: &Sheet) -> Vec<Meaning> {
    read_each(sheet, |figure| match figure {
        Figure::CornerCircle { at, digits } => Some(Constraint::Quadruple { at: *at, digits: digits.clone() }),
        Figure::CornerText { at, text, slash: None } => Some(Constraint::Quadruple { at: *at, digits: digits(text)? }),
        _ => None,
    })
}
