//! A puzzle as an f-puzzles document.

mod clues;
mod cosmetics;
mod document;

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use self::clues::Carried;
use self::document::Document;
use super::{default_region, rider};
use crate::puzzle::{Cell, Colour, Constraint, Digits, Figure, Layout, Puzzle, Shape, Sort, Symbol};
use crate::rules::{self, Kind, kinds};

const NO_CELL: &str = "#404040";

/// Adds to `notes` what the document only draws or describes.
pub(crate) fn write(puzzle: &Puzzle, solution: Option<&Digits>, notes: &mut Vec<String>) -> Value {
    let mut document = Document::new(puzzle.givens.rows().max(puzzle.givens.cols()));
    for (key, text) in [("title", &puzzle.title), ("author", &puzzle.author)] {
        text.iter().for_each(|text| document.set(key, json!(text)));
    }
    document.set("ruleset", json!(ruleset(puzzle)));
    write_digits(&mut document, puzzle);
    write_regions(&mut document, puzzle);

    // Two copies of the board: one with the constraints left to draw, and one with all that no field states in full.
    let mut undrawn = puzzle.clone();
    undrawn.constraints.clear();
    let mut unstated = undrawn.clone();
    for constraint in &puzzle.constraints {
        match clues::write(&mut document, constraint, puzzle) {
            Carried::Whole => continue,
            Carried::MarksOnly => {}
            Carried::Nothing => undrawn.constraints.push(constraint.clone()),
        }
        unstated.constraints.push(constraint.clone());
    }
    // Fields have taken some tones already.
    let mut tones = BTreeMap::<Colour, Colour>::new();
    for mut figure in kinds::draw(&undrawn) {
        if let Some(colour) = figure.colour.as_mut().filter(|_| figure.sort == Sort::Shading) {
            *colour = tones.entry(colour.clone()).or_insert_with(|| document.take_tone().as_str().into()).clone();
        }
        cosmetics::draw(&mut document, &figure);
    }
    if puzzle.constraints.contains(&Constraint::Slants) {
        cosmetics::draw_slants(&mut document, puzzle);
    }
    puzzle.figures.iter().flat_map(Figure::spelt_out).for_each(|figure| cosmetics::draw(&mut document, &figure));
    if let Some(solution) = solution {
        write_solution(&mut document, solution, notes);
    }

    let mut fields = document.into_fields();
    let losses = losses(&unstated);
    if !losses.is_empty() || !has_figures_whole(&fields, puzzle) {
        rider::attach(&mut fields, puzzle);
    } else if !puzzle.answer_lines.is_empty() {
        notes.push("the answer lines are only named in the rules".into());
    }
    notes.extend(losses);
    Value::Object(fields)
}

/// The rules for a player, with what the square of the format makes of the board.
fn ruleset(puzzle: &Puzzle) -> String {
    let (board, mut ruleset) = (&puzzle.givens, rules::in_words(puzzle));
    let notes = [
        (board.cells().count() < board.rows().max(board.cols()).pow(2), "Dark cells stay empty."),
        (puzzle.layout == Layout::Hex, "The board of hexagons is sheared into a square."),
    ];
    for (applies, note) in notes {
        if applies && !ruleset.contains(note) {
            ruleset = format!("{ruleset}\n{note}");
        }
    }
    ruleset
}

/// Whether the drawings alone would be read back as the puzzle's figures.
fn has_figures_whole(fields: &Map<String, Value>, puzzle: &Puzzle) -> bool {
    let read_back = || super::read(&Value::Object(fields.clone())).map(rules::as_declared);
    let is_same = |back: Puzzle| back.figures == puzzle.figures && back.is_supported() == puzzle.is_supported();
    (puzzle.figures.is_empty() && puzzle.is_supported()) || read_back().is_ok_and(is_same)
}

/// What f-puzzles cannot state of this board and its constraints.
fn losses(unstated: &Puzzle) -> Vec<String> {
    let (board, grid) = (&unstated.givens, &unstated.grids[0]);
    let mut losses = Vec::new();
    let is_one_square = unstated.grids.len() == 1 && [board.rows(), board.cols()] == [grid.size(); 2];
    if unstated.layout != Layout::Square || !is_one_square {
        losses.push("f-puzzles holds one square grid, so this board is only drawn, with its rules in words".into());
    }
    let mut bare = unstated.clone();
    bare.constraints.clear();
    let of_board = Kind::of(&bare);
    let kinds: Vec<_> =
        Kind::of(unstated).into_iter().filter(|kind| !of_board.contains(kind)).map(Kind::name).collect();
    if !kinds.is_empty() {
        let kinds = kinds.join(", ");
        losses.push(format!("f-puzzles cannot state these rules, so they are only drawn and put in words: {kinds}"));
    }
    let is_unnamed = losses.is_empty() && !unstated.constraints.is_empty();
    if is_unnamed || unstated.star_count() == 0 && board.iter().any(|(_, symbol)| symbol == Symbol::Star) {
        losses.push("some marks are only drawn or put in words".into());
    }
    losses
}

fn write_digits(document: &mut Document, puzzle: &Puzzle) {
    for cell in document.cells() {
        match (puzzle.givens.get(cell), puzzle.entries.as_ref().map(|entries| entries.get(cell))) {
            (Symbol::Digit(digit), _) => {
                document.set_in(cell, "value", json!(digit));
                document.set_in(cell, "given", json!(true));
            }
            (Symbol::Empty, Some(Symbol::Digit(digit))) => document.set_in(cell, "value", json!(digit)),
            (Symbol::Star, _) => document.add("text", cosmetics::text(&[document::name(cell)], "★", 0.8)),
            (Symbol::Hole, _) => document.set_in(cell, "c", json!(NO_CELL)),
            _ => {}
        }
    }
}

/// Where grids overlap, two cells share a region only if they do in each grid, so that every border is drawn.
fn write_regions(document: &mut Document, puzzle: &Puzzle) {
    let borders: Vec<_> = puzzle.figures.iter().filter(|figure| figure.is(Sort::Cage, Some(Shape::Border))).collect();
    document.has_borders_as_regions = !borders.is_empty() && puzzle.grid().has_rows_for_regions();
    let mut seen: Vec<Vec<Option<char>>> = Vec::new();
    let mut number = |cell: Cell| {
        let labels: Vec<_> = puzzle.grids.iter().map(|grid| grid.region_of(cell)).collect();
        seen.iter().position(|other| *other == labels).unwrap_or_else(|| {
            seen.push(labels);
            seen.len() - 1
        })
    };
    for cell in document.cells() {
        let region = if document.has_borders_as_regions {
            borders.iter().position(|border| border.cells.contains(&cell))
        } else {
            puzzle.givens.has_cell(cell).then(|| number(cell))
        };
        if region != Some(default_region(document.size, cell)) {
            document.set_in(cell, "region", json!(region));
        }
    }
}

fn write_solution(document: &mut Document, solution: &Digits, notes: &mut Vec<String>) {
    let digit = |cell| if let Symbol::Digit(digit) = solution.get(cell) { json!(digit) } else { json!(".") };
    let digits: Vec<_> = document.cells().map(digit).collect();
    if digits.iter().any(Value::is_string) {
        notes.push("the solution has a dot for each star or dark cell, which an answer check may not accept".into());
    }
    document.set("solution", digits.into());
}
