//! Marked main diagonals.

use super::meaning::{Meaning, Need, read_all, read_each, shaded, union};
use super::{Kind, Traits, Used, draw_each};
use crate::puzzle::{Constraint, Direction, Figure, Puzzle, Shape, Sort};

pub(super) static DIAGONAL: Kind = Kind {
    name: "diagonal",
    rule: "No digit repeats on a marked diagonal.",
    used: Used::WithConstraint("diagonal"),
    draw,
    read,
    traits: Traits { is_drawn_as_lines: true, is_told_by_shapes: true, ..Traits::NONE },
    ..Kind::PLAIN
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Diagonal { .. } => Some(Figure::new(Sort::Line, constraint.cells(puzzle)).shaped(Shape::Diagonal)),
        _ => None,
    })
}

fn read(sheet: &Puzzle) -> Vec<Meaning> {
    let both = [Direction::Down, Direction::Up];
    let constraints =
        |directions: &[Direction]| directions.iter().map(|&direction| Constraint::Diagonal { direction }).collect();
    let drawn_as = |shape: Option<Shape>| {
        read_each(sheet, |figure| {
            let is_along = |&direction: &Direction| {
                let cells = sheet.grid().diagonal(direction);
                figure.cells == cells || figure.cells.iter().rev().eq(&cells)
            };
            let direction = both.into_iter().filter(|_| figure.is(Sort::Line, shape.clone())).find(is_along)?;
            Some(Constraint::Diagonal { direction })
        })
    };
    let mut meanings = drawn_as(Some(Shape::Diagonal));
    // A line that stops at the centres of the corner cells looks like any other.
    meanings.extend(drawn_as(None).into_iter().map(Meaning::by_words));
    let all_shaded = union(&sheet.figures.iter().filter_map(shaded).collect::<Vec<_>>());
    let is_shaded =
        |direction: &Direction| sheet.grid().diagonal(*direction).iter().all(|cell| all_shaded.contains(cell));
    let directions: Vec<_> = both.into_iter().filter(is_shaded).collect();
    let cells: Vec<_> = directions.iter().flat_map(|&direction| sheet.grid().diagonal(direction)).collect();
    let on_diagonals = |figure| shaded(figure).filter(|group| group.iter().all(|cell| cells.contains(cell)));
    let is_drawn_too = !meanings.is_empty();
    meanings.extend(read_all(sheet, on_diagonals, |_| {
        Some(if is_drawn_too { Vec::new() } else { constraints(&directions) })
    }));
    meanings.push(Meaning::unmarked(constraints(&both), Need::OnRequest));
    meanings
}
