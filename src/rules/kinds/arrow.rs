//! Circles with arrows.

use super::meaning::{Meaning, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Constraint, Puzzle};

pub(super) static ARROW: Kind = Kind {
    name: "arrow",
    rule: "The digits along an arrow add up to the number in its circle.",
    used: Used::WithConstraint("arrow"),
    draw,
    read,
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Arrow { circle, path } => Some(Figure::Arrow { circle: circle.clone(), path: path.clone() }),
        _ => None,
    })
}

fn read(sheet: &Sheet) -> Vec<Meaning> {
    read_each(sheet, |figure| match figure {
        Figure::Arrow { circle, path } => Some(Constraint::Arrow { circle: circle.clone(), path: path.clone() }),
        _ => None,
    })
}
