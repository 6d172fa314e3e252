//! Numbers in the margin, beside a row or column.

use std::ops::RangeInclusive;

use super::meaning::{Meaning, digits, read_all};
use super::{Kind, Used, draw_each};
use crate::puzzle::{Constraint, Figure, Grid, Puzzle, Shape, Side, Sort};

pub(super) static OUTSIDE: Kind = Kind {
    name: "outside",
    rule: "Digits in the margin stand in the nearest cells of their row or column, as far as the first box reaches.",
    used: Used::WithConstraint("outside"),
    draw: draw_outside,
    read: read_outside,
    ..Kind::PLAIN
};

pub(super) static SKYSCRAPER: Kind = Kind {
    name: "skyscraper",
    rule: "A number in the margin counts the digits, seen from there, that exceed all before them.",
    used: Used::WithConstraint("skyscraper"),
    draw: draw_skyscrapers,
    read: read_skyscrapers,
    ..Kind::PLAIN
};

pub(super) static X_SUM: Kind = Kind {
    name: "x_sum",
    rule: "A number in the margin is the sum of the first X digits from there, X being the first.",
    used: Used::WithConstraint("x_sum"),
    draw: draw_x_sums,
    read: read_x_sums,
    ..Kind::PLAIN
};

pub(super) static SANDWICH: Kind = Kind {
    name: "sandwich",
    rule: "A number in the margin is the sum of the digits between 1 and the highest digit of its row or column.",
    used: Used::WithConstraint("sandwich"),
    draw: draw_sandwiches,
    read: read_sandwiches,
    ..Kind::PLAIN
};

fn draw_outside(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Outside { side, index, digits, .. } => {
            let digits: Vec<_> = digits.iter().map(u8::to_string).collect();
            Some(margin(puzzle, *side, *index, digits.join(" ")))
        }
        _ => None,
    })
}

fn draw_skyscrapers(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Skyscraper { side, index, value } => Some(margin(puzzle, *side, *index, value.to_string())),
        _ => None,
    })
}

fn draw_x_sums(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::XSum { side, index, value } => Some(margin(puzzle, *side, *index, value.to_string())),
        _ => None,
    })
}

fn draw_sandwiches(puzzle: &Puzzle) -> Vec<Figure> {
    draw_each(puzzle, |constraint| match constraint {
        Constraint::Sandwich { side, index, value } => Some(margin(puzzle, *side, *index, value.to_string())),
        _ => None,
    })
}

fn margin(puzzle: &Puzzle, side: Side, index: usize, text: String) -> Figure {
    Figure::new(Sort::Margin, puzzle.grid().seen_from(side, index)).labelled(text)
}

fn read_outside(sheet: &Puzzle) -> Vec<Meaning> {
    let (high, wide) = Grid::usual_boxes(sheet.grid().size()).unwrap_or((3, 3));
    read_margins(sheet, |side, index, text| {
        let depth = if matches!(side, Side::Top | Side::Bottom) { high } else { wide };
        let fits =
            |digits: &Vec<u8>| digits.len() <= depth && (1..digits.len()).all(|i| !digits[..i].contains(&digits[i]));
        Some(Constraint::Outside { side, index, digits: digits(text).filter(fits)?, depth })
    })
}

fn read_skyscrapers(sheet: &Puzzle) -> Vec<Meaning> {
    let possible = 1..=sheet.grid().size() as u32;
    read_margins(sheet, |side, index, text| {
        Some(Constraint::Skyscraper { side, index, value: number_in(&possible, text)? })
    })
}

fn read_x_sums(sheet: &Puzzle) -> Vec<Meaning> {
    let possible = 1..=(1..=sheet.grid().size() as u32).sum();
    read_margins(sheet, |side, index, text| Some(Constraint::XSum { side, index, value: number_in(&possible, text)? }))
}

fn read_sandwiches(sheet: &Puzzle) -> Vec<Meaning> {
    let possible = 0..=(2..sheet.grid().size() as u32).sum();
    read_margins(sheet, |side, index, text| {
        Some(Constraint::Sandwich { side, index, value: number_in(&possible, text)? })
    })
}

fn number_in(possible: &RangeInclusive<u32>, text: &str) -> Option<u32> {
    text.parse().ok().filter(|value| possible.contains(value))
}

/// The numbers in a margin look alike, so they all mean the same.
fn read_margins(sheet: &Puzzle, read: impl Fn(Side, usize, &str) -> Option<Constraint>) -> Vec<Meaning> {
    let clue = |figure: &Figure| {
        // Some setters ring each number.
        let is_clue = figure.is(Sort::Margin, None) || figure.is(Sort::Margin, Some(Shape::Circle));
        let first = figure.cells.first().filter(|_| is_clue && !figure.label.is_empty())?;
        let side = figure.side()?;
        let index = if matches!(side, Side::Top | Side::Bottom) { first.col } else { first.row };
        Some(read(side, index + 1, &figure.label).filter(|_| sheet.grid().seen_from(side, index + 1) == figure.cells))
    };
    Vec::from_iter(read_all(sheet, clue, |clues| clues.into_iter().collect()))
}
