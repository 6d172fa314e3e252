//! Results with operators, on edges and corners.

use super::meaning::{Meaning, read_each};
use super::{Kind, Used, draw_each};
use crate::puzzle::figure::arithmetic_label;
use crate::puzzle::{Cell, Constraint, Figure, Operator, Puzzle, Shape, Sort};

pub(super) static ONE_ON_ONE: Kind = Kind {
    name: "one_on_one",
    rule: "A number with an operator is the result of that operation on its two cells, larger digit first.",
    used: Used::WithConstraint("arithmetic"),
    draw,
    read,
    ..Kind::PLAIN
};

fn draw(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Arithmetic { cells, op, value } => Some(clue(*cells, format!("{value}{}", op.to_char()))),
        _ => None,
    })
}

fn clue(pair @ [a, b]: [Cell; 2], text: String) -> Figure {
    if a.row.abs_diff(b.row) != 1 || a.col.abs_diff(b.col) != 1 {
        return Figure::new(Sort::Edge, pair).labelled(arithmetic_label(&text));
    }
    let slash = if (a.row < b.row) == (a.col < b.col) { Shape::Backslash } else { Shape::Slash };
    let at = Cell::new(a.row.min(b.row), a.col.min(b.col));
    Figure::new(Sort::Corner, at.block(2)).labelled(arithmetic_label(&text)).shaped(slash)
}

fn read(sheet: &Puzzle) -> Vec<Meaning> {
    read_each(sheet, |figure| {
        let cells = match (&figure.shape, &figure.cells[..]) {
            (Some(Shape::Backslash), &[first, _, _, second]) | (Some(Shape::Slash), &[_, first, second, _]) => {
                [first, second]
            }
            _ => figure.pair()?,
        };
        arithmetic(cells, &figure.label.replace('x', "*"))
    })
}

fn arithmetic(cells: [Cell; 2], text: &str) -> Option<Constraint> {
    let operator = |sign: Option<char>| Operator::from_char(sign?);
    let (op, number) = match operator(text.chars().next_back()) {
        Some(op) => (op, &text[..text.len() - 1]),
        None => (operator(text.chars().next())?, &text[1..]),
    };
    Some(Constraint::Arithmetic { cells, op, value: number.parse().ok()? })
}
