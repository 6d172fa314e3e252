//! Results with operators, on edges and corners.

use super::meaning::{Meaning, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::transcript::{Figure, Sheet};
use crate::puzzle::{Cell, Constraint, Direction, Operator, Puzzle};

pub(super) static ONE_ON_ONE: Kind = Kind {
    name: "one_on_one",
    rule: "A number with an operator is the result of that operation on its two cells, larger digit first.",
    used: Used::WithConstraint("arithmetic"),
    draw,
    read,
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Arithmetic { cells, op, value } => Some(clue(*cells, format!("{value}{}", op.to_char()))),
        _ => None,
    })
}

fn clue(pair @ [a, b]: [Cell; 2], text: String) -> Figure {
    if a.row.abs_diff(b.row) != 1 || a.col.abs_diff(b.col) != 1 {
        return Figure::EdgeText { pair, text };
    }
    let slash = if (a.row < b.row) == (a.col < b.col) { Direction::Down } else { Direction::Up };
    Figure::CornerText { at: Cell::new(a.row.min(b.row), a.col.min(b.col)), text, slash: Some(slash) }
}

fn read(sheet: &Sheet) -> Vec<Meaning> {
    read_each(sheet, |figure| match figure {
        Figure::EdgeText { pair, text } => arithmetic(*pair, text),
        Figure::CornerText { at, text, slash: Some(Direction::Down) } => arithmetic([*at, at.offset(1, 1)?], text),
        Figure::CornerText { at, text, slash: Some(Direction::Up) } => {
            arithmetic([at.offset(0, 1)?, at.offset(1, 0)?], text)
        }
        _ => None,
    })
}

fn arithmetic(cells: [Cell; 2], text: &str) -> Option<Constraint> {
    let mut characters = text.chars();
    let op = Operator::from_char(characters.next_back()?)?;
    Some(Constraint::Arithmetic { cells, op, value: characters.as_str().parse().ok()? })
}
