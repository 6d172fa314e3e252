//! Cells marked as odd or even.

use super::meaning::{Meaning, read_all, shaded, union};
use super::{Kind, Traits, Used, draw_each};
use crate::puzzle::figure::GREY;
use crate::puzzle::{Cell, Constraint, Figure, Puzzle, Shape, Sort};

pub(super) static ODD: Kind = Kind {
    name: "odd",
    rule: "A cell with a grey circle, or a shaded one, holds an odd digit.",
    used: Used::WithConstraint("odd"),
    draw: draw_odd,
    read: |sheet| read(sheet, |cells| Constraint::Odd { cells }, Shape::Circle),
    traits: Traits { twin: Some(&EVEN), opposes_twin: true, ..Traits::NONE },
    ..Kind::PLAIN
};

pub(super) static EVEN: Kind = Kind {
    name: "even",
    rule: "A cell with a grey square, or a shaded one, holds an even digit.",
    used: Used::WithConstraint("even"),
    draw: draw_even,
    read: |sheet| read(sheet, |cells| Constraint::Even { cells }, Shape::Square),
    traits: Traits { twin: Some(&ODD), opposes_twin: true, ..Traits::NONE },
    ..Kind::PLAIN
};

fn draw_odd(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Odd { cells } => shapes(cells, Shape::Circle),
        _ => Vec::new(),
    })
}

fn draw_even(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Even { cells } => shapes(cells, Shape::Square),
        _ => Vec::new(),
    })
}

fn shapes(cells: &[Cell], shape: Shape) -> Vec<Figure> {
    cells.iter().map(|&cell| Figure::new(Sort::Cell, [cell]).shaped(shape.clone()).coloured(GREY)).collect()
}

/// Circles are odd and squares even, unless words say otherwise. Where only one shape is printed, it may be either.
fn read(sheet: &Puzzle, parity: fn(Vec<Cell>) -> Constraint, usual_shape: Shape) -> Vec<Meaning> {
    let with = |usual: bool| {
        let pick = |figure: &Figure| {
            let shape = figure.shape.as_ref().filter(|shape| matches!(shape, Shape::Circle | Shape::Square))?;
            (figure.sort == Sort::Cell && figure.label.is_empty() && (*shape == usual_shape) == usual)
                .then(|| figure.cells[0])
        };
        read_all(sheet, pick, |cells| Some(vec![parity(cells)]))
    };
    let (usual, unusual) = (with(true), with(false).map(|meaning| meaning.costing(1.0)));
    let unusual = if usual.is_some() { unusual.map(Meaning::by_words) } else { unusual };
    let by_shading = read_all(sheet, shaded, |groups| Some(vec![parity(union(&groups))]));
    [usual, unusual, by_shading.map(|meaning| meaning.costing(0.2))].into_iter().flatten().collect()
}
