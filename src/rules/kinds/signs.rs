//! Letters and chevrons between cells.

use super::meaning::{Meaning, all_or_some, nearly_all_marked, read_all, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::report::Doubt;
use crate::puzzle::transcript::{Figure, Sheet, Sign};
use crate::puzzle::{Cell, Constraint, Digits, Puzzle};

pub(super) static XV: Kind = Kind {
    name: "xv",
    rule: "Two cells with an X between them add up to 10, and with a V to 5.",
    used: Used::WithConstraint("xv"),
    draw: draw_xv,
    read: read_xv,
};

pub(super) static GREATER: Kind = Kind {
    name: "greater",
    rule: "A sign between two cells opens towards the greater digit.",
    used: Used::WithConstraint("greater"),
    draw: draw_greater,
    read: read_greater,
};

fn draw_xv(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Xv { x, v, .. } => [signs(x, Sign::X), signs(v, Sign::V)].concat(),
        _ => Vec::new(),
    })
}

fn draw_greater(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Greater { cells } => Some(Figure::Sign { pair: *cells, sign: Sign::Greater }),
        _ => None,
    })
}

fn signs(pairs: &[[Cell; 2]], sign: Sign) -> Vec<Figure> {
    pairs.iter().map(|&pair| Figure::Sign { pair, sign }).collect()
}

fn read_xv(sheet: &Sheet) -> Vec<Meaning> {
    let letter = |figure: &Figure| match figure {
        Figure::Sign { pair, sign: sign @ (Sign::X | Sign::V) } => Some((*pair, *sign)),
        _ => None,
    };
    let meaning = |exhaustive| {
        read_all(sheet, letter, |letters| {
            let pairs = |wanted| letters.iter().filter(|(_, sign)| *sign == wanted).map(|(pair, _)| *pair).collect();
            Some(vec![Constraint::Xv { x: pairs(Sign::X), v: pairs(Sign::V), exhaustive }])
        })
    };
    all_or_some(meaning, missed_letter)
}

fn missed_letter(constraints: &[Constraint], solution: &Digits) -> Option<Doubt> {
    let [Constraint::Xv { x, v, .. }] = constraints else { return None };
    nearly_all_marked(&[&x[..], v].concat(), solution, |a, b| a + b == 5 || a + b == 10)
}

fn read_greater(sheet: &Sheet) -> Vec<Meaning> {
    let has_chevrons = sheet.figures.iter().any(|figure| matches!(figure, Figure::Sign { sign: Sign::Greater, .. }));
    read_each(sheet, |figure| match figure {
        Figure::Sign { pair, sign: Sign::Greater } => Some(Constraint::Greater { cells: *pair }),
        // A chevron that points down looks like a V.
        Figure::Sign { pair, sign: Sign::V } if has_chevrons && pair[0].col == pair[1].col => {
            Some(Constraint::Greater { cells: *pair })
        }
        _ => None,
    })
}
