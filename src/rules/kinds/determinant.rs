//! Determinants, as small numbers on corners.

use super::meaning::{Meaning, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Constraint, Puzzle};

pub(super) static DETERMINANT: Kind = Kind {
    name: "determinant",
    rule: "A number between four cells is top left times bottom right, less top right times bottom left.",
    used: Used::WithConstraint("determinant"),
    draw,
    read,
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Determinant { at, value } => {
            Some(Figure::CornerText { at: *at, text: value.to_string(), slash: None })
        }
        _ => None,
    })
}

fn read(sheet: &Sheet) -> Vec<Meaning> {
    read_each(sheet, |figure| match figure {
        Figure::CornerText { at, text, slash: None } => {
            Some(Constraint::Determinant { at: *at, value: text.parse().ok()? })
        }
        _ => None,
    })
}
