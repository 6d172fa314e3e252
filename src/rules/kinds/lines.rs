//! Thick lines through the cells.

use super::meaning::{Meaning, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Constraint, Puzzle};

pub(super) static THERMO: Kind = Kind {
    name: "thermo",
    rule: "Digits rise along a thermometer, from its bulb.",
    used: Used::WithConstraint("thermo"),
    draw: draw_thermos,
    read: read_thermos,
};

pub(super) static PALINDROME: Kind = Kind {
    name: "palindrome",
    rule: "The digits on a grey line read the same in both directions.",
    used: Used::WithConstraint("palindrome"),
    draw: draw_palindromes,
    read: read_palindromes,
};

fn draw_thermos(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Thermo { cells } => Some(Figure::Thermo { cells: cells.clone() }),
        _ => None,
    })
}

fn draw_palindromes(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Palindrome { cells } => Some(Figure::Line { cells: cells.clone() }),
        _ => None,
    })
}

fn read_thermos(sheet: &Sheet) -> Vec<Meaning> {
    read_each(sheet, |figure| match figure {
        Figure::Thermo { cells } => Some(Constraint::Thermo { cells: cells.clone() }),
        _ => None,
    })
}

fn read_palindromes(sheet: &Sheet) -> Vec<Meaning> {
    read_each(sheet, |figure| match figure {
        Figure::Line { cells } if cells.first() != cells.last() => {
            Some(Constraint::Palindrome { cells: cells.clone() })
        }
        _ => None,
    })
}
