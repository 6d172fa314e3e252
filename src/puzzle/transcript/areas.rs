//! Cages and shaded groups.

use super::{Figure, Tone};
use crate::puzzle::Cell;
use crate::puzzle::partition::Partition;
use crate::puzzle::transcript::{Drawing, Mark, Marks, Pair, Site, Spot};

pub(super) fn areas(drawing: &Drawing, marks: &Marks) -> Vec<Figure> {
    let has = |site| marks.contains_key(&site);
    let sum_at = |cell: Cell| match marks.get(&Site::Sum(cell.into())) {
        Some(Mark::Text(text)) => Some(text.parse().ok()),
        other => other.map(|_| None),
    };
    let mut sums: Vec<Cell> =
        drawing.spots().filter(|&spot| has(Site::Sum(spot))).filter_map(|spot| drawing.cell(spot)).collect();
    let mut cages = Vec::new();
    if marks.keys().any(|site| matches!(site, Site::Outline(_))) {
        cages = groups(drawing, |pair| !has(Site::Outline(pair)));
        // A cell in the middle of a wide cage has no outline of its own.
        cages.retain(|cells| 2 * cells.iter().filter(|&&cell| has(Site::Caged(cell.into()))).count() > cells.len());
        cages.retain(|cells| {
            cells.len() <= drawing.rows.max(drawing.cols) || cells.iter().any(|cell| sums.contains(cell))
        });
    }
    let by_colour = cages.is_empty() && sums.len() >= drawing.rows;
    if by_colour {
        cages = groups(drawing, |pair| !has(Site::Contrast(pair)));
        cages.retain(|cells| cells.iter().any(|cell| sums.contains(cell)));
    }
    sums.retain(|cell| !cages.iter().flatten().any(|caged| caged == cell));
    // A cage's sum is in its first cell. On a board with pencil marks, any other number is one of those.
    let numbers = |cells: &[Cell]| -> Vec<_> {
        let is_pencil_mark =
            |cell: Cell| cell != cells[0] && !drawing.pencilled.is_empty() && sum_at(cells[0]).is_some();
        cells.iter().filter(|&&cell| !is_pencil_mark(cell)).filter_map(|&cell| sum_at(cell)).collect()
    };
    sums.retain(|&cell| !drawing.pencilled.contains(&cell.into()));
    let cage = |cells: Vec<Cell>| match numbers(&cells)[..] {
        [] => Figure::Cage { cells, sum: None },
        [Some(sum)] => Figure::Cage { cells, sum: Some(sum) },
        [None] => Figure::Unknown { cells, note: "a cage whose label is not a sum".into() },
        _ => Figure::Unknown { cells, note: "a cage with several numbers".into() },
    };
    let mut figures: Vec<Figure> = cages.into_iter().map(cage).collect();
    if !sums.is_empty() {
        figures.push(Figure::Unknown { cells: sums, note: "small numbers outside any cage".into() });
    }
    if !by_colour && marks.keys().any(|site| matches!(site, Site::Shade(_))) {
        let is_shaded = |spot: Spot| has(Site::Shade(spot));
        let shaded = groups(drawing, |pair| pair.into_iter().all(is_shaded) && !has(Site::Contrast(pair)));
        let shaded = shaded.into_iter().filter(|cells| is_shaded(cells[0].into()));
        figures.extend(shaded.map(|cells| Figure::Shade { cells, tone: Tone::default() }));
    }
    figures
}

/// The board's cells, grouped across the edges that are open.
fn groups(drawing: &Drawing, is_open: impl Fn(Pair) -> bool) -> Vec<Vec<Cell>> {
    let index = |spot: Spot| spot.row as usize * drawing.cols + spot.col as usize;
    let mut partition = Partition::new(drawing.rows * drawing.cols);
    drawing
        .edges()
        .filter(|&pair| is_open(pair))
        .for_each(|[first, second]| partition.join(index(first), index(second)));
    let cells = |group: Vec<usize>| group.into_iter().map(|i| Cell::new(i / drawing.cols, i % drawing.cols)).collect();
    partition.groups().into_iter().map(cells).collect()
}
