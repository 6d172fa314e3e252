//! Cages and shaded groups.

use crate::puzzle::partition::Partition;
use crate::puzzle::transcript::{Drawing, Mark, Marks, Pair, Site, Spot};
use crate::puzzle::{Cell, Figure, Shape, Sort};

pub(super) fn areas(drawing: &Drawing, marks: &Marks) -> Vec<Figure> {
    let has = |site| marks.contains_key(&site);
    let sums: Vec<Cell> =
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
    // A cage's sum is in its first cell. On a board with pencil marks, any other number is one of those.
    let is_pencil_mark = |cell: &Cell| match cages.iter().find(|cage| cage.contains(cell)) {
        Some(cage) => cage[0] != *cell && !drawing.pencilled.is_empty() && sums.contains(&cage[0]),
        None => drawing.pencilled.contains(&(*cell).into()),
    };
    let mut sums: Vec<Cell> = sums.iter().copied().filter(|cell| !is_pencil_mark(cell)).collect();
    let with_sum = |figure: Figure, cell: Cell| match &marks[&Site::Sum(cell.into())] {
        Mark::Text(text) => figure.labelled(text),
        _ => figure.shaped(Shape::Other),
    };
    let mut figures = Vec::new();
    for cells in cages {
        let own = sums.iter().position(|cell| cells.contains(cell)).map(|place| sums.remove(place));
        figures.push(own.into_iter().fold(Figure::new(Sort::Cage, cells), with_sum));
    }
    figures.extend(sums.into_iter().map(|cell| with_sum(Figure::new(Sort::Cell, [cell]).shaped(Shape::Sum), cell)));
    if !by_colour && marks.keys().any(|site| matches!(site, Site::Shade(_))) {
        let is_shaded = |spot: Spot| has(Site::Shade(spot));
        let shaded = groups(drawing, |pair| pair.into_iter().all(is_shaded) && !has(Site::Contrast(pair)));
        let shaded = shaded.into_iter().filter(|cells| is_shaded(cells[0].into()));
        figures.extend(shaded.map(|cells| Figure::new(Sort::Shading, cells)));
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
