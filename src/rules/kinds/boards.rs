//! Kinds that differ in the shape of the board or of its regions, and have no marks.

use super::meaning::{Meaning, Need};
use super::{Kind, Used, draw_nothing};
use crate::puzzle::{Constraint, Grid, Layout, Puzzle};

pub(super) static CLASSIC: Kind = Kind {
    name: "classic",
    rule: "Each row, column and box holds every digit once.",
    used: Used::Otherwise,
    draw: draw_nothing,
    read: read_nothing,
};

pub(super) static IRREGULAR: Kind = Kind {
    name: "irregular",
    rule: "Each row, column and outlined region holds every digit once.",
    used: Used::When(is_irregular),
    draw: draw_nothing,
    read: read_nothing,
};

pub(super) static ELITE_EIGHT: Kind = Kind {
    name: "elite_eight",
    rule: "Each outlined piece joins one that shares an edge with it, and the pair holds every digit once.",
    used: Used::WithConstraint("paired_regions"),
    draw: draw_nothing,
    read: read_halves,
};

pub(super) static DOUBLE_DRIBBLE: Kind = Kind {
    name: "double_dribble",
    rule: "Grids of different sizes overlap, and each is a sudoku of its own.",
    used: Used::When(|puzzle| overlaps(puzzle).any(|(a, b)| a.size() != b.size())),
    draw: draw_nothing,
    read: read_nothing,
};

pub(super) static SAMURAI: Kind = Kind {
    name: "samurai",
    rule: "Grids of one size overlap, and each is a sudoku of its own.",
    used: Used::When(|puzzle| overlaps(puzzle).any(|(a, b)| a.size() == b.size())),
    draw: draw_nothing,
    read: read_nothing,
};

pub(super) static FAST_BREAK: Kind = Kind {
    name: "fast_break",
    rule: "No digit repeats along a straight line of hexagons, in any of the three directions.",
    used: Used::WithConstraint("slants"),
    draw: draw_nothing,
    read: read_hexagons,
};

pub(super) static WRAP_AROUND: Kind = Kind {
    name: "wrap_around",
    rule: "Opposite edges of the board are joined, so a region may run off one side and on at the other.",
    used: Used::When(|puzzle| puzzle.layout == Layout::Torus),
    draw: draw_nothing,
    read: read_nothing,
};

/// The odd regions of a torus and of an elite eight belong to those kinds.
fn is_irregular(puzzle: &Puzzle) -> bool {
    !puzzle.has_usual_grid()
        && puzzle.layout != Layout::Torus
        && !puzzle.constraints.contains(&Constraint::PairedRegions)
        && !puzzle.grids.iter().all(has_boxes)
}

/// Whether the regions are equal rectangles, flat or upright.
fn has_boxes(grid: &Grid) -> bool {
    let (size, regions) = (grid.size(), grid.regions());
    let heights = (2..size).filter(|&high| size.is_multiple_of(high));
    heights.map(|high| Grid::with_boxes(grid.at, high, size / high)).any(|boxed| boxed.regions() == regions)
}

/// The pairs of grids that share a cell.
fn overlaps(puzzle: &Puzzle) -> impl Iterator<Item = (&Grid, &Grid)> {
    let pairs =
        puzzle.grids.iter().enumerate().flat_map(|(index, a)| puzzle.grids[..index].iter().map(move |b| (a, b)));
    pairs.filter(|(a, b)| a.cells().any(|(cell, _)| b.region_of(cell).is_some()))
}

fn read_halves(sheet: &Puzzle) -> Vec<Meaning> {
    Vec::from_iter(sheet.grid().has_halves().then(|| Meaning::unmarked(vec![Constraint::PairedRegions], Need::Always)))
}

fn read_hexagons(sheet: &Puzzle) -> Vec<Meaning> {
    Vec::from_iter((sheet.layout == Layout::Hex).then(|| Meaning::unmarked(vec![Constraint::Slants], Need::Always)))
}

/// For a kind that is all in the board's frame, and adds no constraint.
fn read_nothing(_: &Puzzle) -> Vec<Meaning> {
    Vec::new()
}
