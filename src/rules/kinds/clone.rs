//! Shaded groups that copy each other.

use super::meaning::{Meaning, read_all};
use super::{Kind, Traits, Used, shade};
use crate::puzzle::{Constraint, Figure, Puzzle, Sort};

pub(super) static CLONE: Kind = Kind {
    name: "clone",
    rule: "Shaded groups of one shape and tone hold the same digits in the same places.",
    used: Used::WithConstraint("clone"),
    draw,
    read,
    traits: Traits { is_told_by_shapes: true, ..Traits::NONE },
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
    let by_shape = families(sheet, Sort::Shading, false).map(|meaning| meaning.costing(0.4));
    let by_colour = families(sheet, Sort::Shading, true).map(|meaning| meaning.costing(0.5).by_words());
    let is_new = |meaning: &Meaning| by_shape.as_ref().is_none_or(|known| known.constraints != meaning.constraints);
    let caged = families(sheet, Sort::Cage, false).map(|meaning| meaning.costing(0.5).by_words());
    [by_colour.filter(is_new), by_shape, caged].into_iter().flatten().collect()
}

/// Single cells all have one shape, so they are clones only of their own colour.
fn families(sheet: &Puzzle, sort: Sort, by_colour: bool) -> Option<Meaning> {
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
        |figure| (figure.sort == sort && figure.label.is_empty() && figure.places.is_empty()).then_some(figure),
        |mut groups| {
            groups.sort_by_key(look);
            groups.chunk_by(|a, b| look(a) == look(b)).map(family).collect()
        },
    )
}
