//! Shaded groups of distinct digits.

use super::meaning::{Meaning, line, read_all, read_each, shaded, union};
use super::{Kind, Traits, Used, shade};
use crate::puzzle::{Cell, Constraint, Figure, Puzzle, Sort, connected_groups};

pub(super) static RENBAN: Kind = Kind {
    name: "renban",
    rule: "A renban group, shaded or joined by a line, holds distinct digits that form an unbroken run in any order.",
    used: Used::WithConstraint("renban"),
    draw: draw_renbans,
    read: read_renbans,
    traits: Traits { twin: Some(&EXTRA_REGION), is_drawn_as_lines: true, ..Traits::NONE },
    ..Kind::PLAIN
};

pub(super) static EXTRA_REGION: Kind = Kind {
    name: "extra_region",
    rule: "No digit repeats in a shaded group.",
    used: Used::WithConstraint("extra_region"),
    draw: draw_extra_regions,
    read: read_extra_regions,
    traits: Traits { twin: Some(&RENBAN), is_told_by_shapes: true, ..Traits::NONE },
    ..Kind::PLAIN
};

fn draw_renbans(puzzle: &Puzzle) -> Vec<Figure> {
    shade_groups(puzzle.constraints.iter().filter_map(|constraint| match constraint {
        Constraint::Renban { cells } => Some(cells),
        _ => None,
    }))
}

fn draw_extra_regions(puzzle: &Puzzle) -> Vec<Figure> {
    shade_groups(puzzle.constraints.iter().filter_map(|constraint| match constraint {
        Constraint::ExtraRegion { cells } => Some(cells),
        _ => None,
    }))
}

/// One tone is enough while every group is connected; only a tone of its own holds a scattered group together.
fn shade_groups<'a>(groups: impl Iterator<Item = &'a Vec<Cell>> + Clone) -> Vec<Figure> {
    let is_any_scattered = groups.clone().any(|group| connected_groups(group.iter().copied()).len() > 1);
    let tone = |index: usize| if is_any_scattered { index } else { 0 };
    groups.enumerate().flat_map(|(index, group)| shade(group.iter().copied(), tone(index))).collect()
}

fn read_renbans(sheet: &Puzzle) -> Vec<Meaning> {
    let renbans = |groups: Vec<Vec<Cell>>| {
        // As many distinct digits as a row has are always a run, and such groups are called extra regions.
        if groups.iter().all(|cells| cells.len() == sheet.grid().size()) {
            return Some(groups.into_iter().map(|cells| Constraint::ExtraRegion { cells }).collect());
        }
        let renban =
            |cells: Vec<Cell>| (2..=sheet.grid().size()).contains(&cells.len()).then_some(Constraint::Renban { cells });
        groups.into_iter().map(renban).collect()
    };
    let each = |groups: Vec<&[Cell]>| renbans(groups.iter().map(|group| union(&[group])).collect());
    let has_junction = |lines: &[&[Cell]]| joined(lines).len() < lines.len();
    let meanings = [
        (read_all(sheet, shaded, each), 0.3),
        (read_all(sheet, line, |lines| renbans(joined(&lines))), 0.1),
        (read_all(sheet, line, |lines| has_junction(&lines).then(|| each(lines))?), 0.3),
    ];
    let round_dot = |figure: &Figure| {
        let is_dot = figure.sort == Sort::Corner && figure.label.is_empty() && figure.places.is_empty();
        is_dot.then(|| Constraint::Renban { cells: figure.cells.clone() })
    };
    let usual = meanings.into_iter().filter_map(|(meaning, cost)| Some(meaning?.costing(cost)));
    usual.chain(read_each(sheet, round_dot).into_iter().map(Meaning::by_words)).collect()
}

/// The lines, with those that meet in a cell taken as one that branches.
fn joined(lines: &[&[Cell]]) -> Vec<Vec<Cell>> {
    let mut groups: Vec<Vec<Cell>> = Vec::new();
    for line in lines {
        let met: Vec<_> =
            groups.extract_if(.., |group| group.iter().any(|cell| line.contains(cell))).flatten().collect();
        groups.push(union(&[&met, line]));
    }
    groups
}

/// Each shaded group that is as large as a row, or else all the shaded cells together if they are.
fn read_extra_regions(sheet: &Puzzle) -> Vec<Meaning> {
    let size = sheet.grid().size();
    let regions = sheet.grid().regions();
    let region = |cells: &[Cell]| Constraint::ExtraRegion { cells: cells.to_vec() };
    let whole = read_all(
        sheet,
        |figure| shaded(figure).filter(|cells| cells.len() == size),
        |groups| Some(groups.into_iter().map(region).collect()),
    );
    let scattered = read_all(
        sheet,
        |figure| shaded(figure).filter(|cells| cells.len() < size),
        |groups| {
            Some(union(&groups))
                .filter(|cells| cells.len() == size && !regions.contains(cells))
                .map(|cells| vec![region(&cells)])
        },
    );
    whole.into_iter().chain(scattered).map(|meaning| meaning.costing(0.1)).collect()
}
