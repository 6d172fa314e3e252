//! A crossword of numbers between shaded cells.

use super::meaning::{Meaning, read_all, shaded, union};
use super::{Kind, Used, draw_each, shade};
use crate::puzzle::transcript::{Figure, Sheet, Tone};
use crate::puzzle::{Constraint, Puzzle};

pub(super) static CROSSNUMBER: Kind = Kind {
    name: "crossnumber",
    rule: "Each across or down run of unshaded cells spells a listed number, and each number is used once.",
    used: Used::WithConstraint("crossnumber"),
    draw,
    read,
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Crossnumber { shaded, words } => {
            let mut figures = shade(shaded.iter().copied(), Tone::default());
            figures.push(Figure::Words(words.clone()));
            figures
        }
        _ => Vec::new(),
    })
}

fn read(sheet: &Sheet) -> Vec<Meaning> {
    let part = |figure| matches!(figure, &Figure::Shade { .. } | &Figure::Words(_)).then_some(figure);
    Vec::from_iter(read_all(sheet, part, |figures| {
        let words = figures
            .iter()
            .find_map(|figure| if let Figure::Words(words) = figure { Some(words.clone()) } else { None })?;
        let shaded = union(&figures.into_iter().filter_map(shaded).collect::<Vec<_>>());
        Some(vec![Constraint::Crossnumber { shaded, words }])
    }))
}
