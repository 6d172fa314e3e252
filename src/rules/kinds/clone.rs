//! Shaded groups that copy each other.

use super::meaning::{Meaning, read_all, shaded};
use super::{Kind, Used, shade};
use crate::puzzle::{Constraint, Figure, Puzzle};

pub(super) static CLONE: Kind = Kind {
    name: "clone",
    rule: "Shaded groups of one shape and tone hold the same digits in the same places.",
    used: Used::WithConstraint("clone"),
    draw,
    read,
    ..Kind::PLAIN
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    let families = puzzle.constraints.iter().filter_map(|constraint| match constraint {
        Constraint::Clone { groups } => Some(groups),
        _ => None,
    });
    let groups = families.enumerate().flat_map(|(index, groups)| groups.iter().map(move |group| (group, index)));
    groups.flat_map(|(group, tone)| shade(group.iter().copied(), tone)).collect()
}

fn read(sheet: &Puzzle) -> Vec<Meaning> {
    let by_shape = families(sheet, false).map(|meaning| meaning.costing(0.4));
    let by_colour = families(sheet, true).map(|meaning| meaning.costing(0.5).by_words());
    let is_new = |meaning: &Meaning| by_shape.as_ref().is_none_or(|known| known.constraints != meaning.constraints);
    by_colour.filter(is_new).into_iter().chain(by_shape).collect()
}

/// Single cells all have one shape, so they are clones only of their own colour.
fn families(sheet: &Puzzle, by_colour: bool) -> Option<Meaning> {
    let look = |figure: &&Figure| {
        let first = figure.cells[0];
        let shape = figure.cells.iter().map(|cell| (cell.row - first.row, cell.col.wrapping_sub(first.col)));
        (shape.collect::<Vec<_>>(), figure.colour.clone().filter(|_| by_colour))
    };
    let family = |alike: &[&Figure]| {
        (alike.len() > 1 && (by_colour || alike[0].cells.len() > 1))
            .then(|| Constraint::Clone { groups: alike.iter().map(|group| group.cells.clone()).collect() })
    };
    read_all(
        sheet,
        |figure| shaded(figure).map(|_| figure),
        |mut groups| {
            groups.sort_by_key(look);
            groups.chunk_by(|a, b| look(a) == look(b)).map(family).collect()
        },
    )
}
