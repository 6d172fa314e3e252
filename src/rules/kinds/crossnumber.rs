//! A crossword of numbers between shaded cells.

use super::meaning::{Meaning, read_all, shaded, union};
use super::{Kind, Traits, Used, draw_each, shade};
use crate::puzzle::{Constraint, Figure, Puzzle, Sort};

pub(super) static CROSSNUMBER: Kind = Kind {
    name: "crossnumber",
    rule: "Each across or down run of unshaded cells spells a listed number, and each number is used once.",
    used: Used::WithConstraint("crossnumber"),
    draw,
    read,
    traits: Traits { is_told_by_shapes: true, ..Traits::NONE },
    ..Kind::PLAIN
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Crossnumber { shaded, words } => {
            let mut figures = shade(shaded.iter().copied(), 0);
            figures.push(Figure::new(Sort::Words, []).labelled(words.join(" ")));
            figures
        }
        _ => Vec::new(),
    })
}

fn read(sheet: &Puzzle) -> Vec<Meaning> {
    let part = |figure| Some(figure).filter(|figure: &&Figure| matches!(figure.sort, Sort::Shading | Sort::Words));
    Vec::from_iter(read_all(sheet, part, |figures| {
        let list = figures.iter().find(|figure| figure.sort == Sort::Words)?;
        let words = list.label.split_whitespace().map(String::from).collect();
        let shaded = union(&figures.into_iter().filter_map(shaded).collect::<Vec<_>>());
        Some(vec![Constraint::Crossnumber { shaded, words }])
    }))
}
