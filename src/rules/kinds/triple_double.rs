//! Shaded boxes that match in pairs.

use super::meaning::{Meaning, read_all, shaded, union};
use super::{Kind, Traits, Used, draw_each, shade};
use crate::puzzle::{Cell, Constraint, Figure, Puzzle};

pub(super) static TRIPLE_DOUBLE: Kind = Kind {
    name: "triple_double",
    rule: "Each shaded box of one tone equals a box of the other, cell for cell, in a pairing left to the solver.",
    used: Used::WithConstraint("matching_boxes"),
    draw,
    read,
    traits: Traits { is_told_by_shapes: true, ..Traits::NONE },
    ..Kind::PLAIN
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::MatchingBoxes { left, right } => [boxes(left, 0), boxes(right, 1)].concat(),
        _ => Vec::new(),
    })
}

fn boxes(corners: &[Cell], tone: usize) -> Vec<Figure> {
    corners.iter().flat_map(|corner| shade(corner.block(3), tone)).collect()
}

/// The left boxes are those left of the board's middle, whether it holds one grid or two.
fn read(sheet: &Puzzle) -> Vec<Meaning> {
    let matching = read_all(sheet, shaded, |groups| {
        let cells = union(&groups);
        let regions = sheet.grids.iter().flat_map(|grid| grid.regions());
        let is_shaded_box = |region: &Vec<Cell>| {
            region[0].block(3).eq(region.iter().copied()) && region.iter().all(|cell| cells.contains(cell))
        };
        let corners: Vec<Cell> = regions.filter(is_shaded_box).map(|region| region[0]).collect();
        let (left, right): (Vec<_>, Vec<_>) =
            corners.iter().partition(|corner| 2 * corner.col + 3 < sheet.givens.cols());
        (left.len() == right.len() && 9 * corners.len() == cells.len())
            .then(|| vec![Constraint::MatchingBoxes { left, right }])
    });
    Vec::from_iter(matching.map(|meaning| meaning.costing(0.3)))
}
