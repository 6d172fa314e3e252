//! Pictures without rules, for the constraints that f-puzzles has no field for.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::document::{Document, margin_name, name_beside, names};
use crate::puzzle::transcript::{Figure, Sign};
use crate::puzzle::{Cell, Constraint, Direction, Puzzle};
use crate::rules::kinds;

const INK: &str = "#000000";
const PAPER: &str = "#FFFFFF";
const GUIDE: &str = "#A0A0A0";
const UNKNOWN: &str = "#E07000";
const THIN: f64 = 0.05;

/// Draws every constraint of `puzzle`.
pub(super) fn draw(document: &mut Document, puzzle: &Puzzle) {
    let grid = &puzzle.grids[0];
    let mut colours = BTreeMap::new();
    for figure in kinds::draw(puzzle) {
        match figure {
            Figure::Shade { cells, tone } => {
                let colour = *colours.entry(tone).or_insert_with(|| document.take_tone());
                document.fill(&cells, colour);
            }
            Figure::Diagonal(direction) => document.add("line", line(&grid.diagonal(direction), GUIDE, THIN)),
            Figure::Sign { pair, sign: Sign::Greater } => document.add("text", chevron(pair)),
            Figure::EdgeText { pair, text } => document.add("circle", label(&pair, &text)),
            Figure::CornerText { at, text, slash } => {
                let cells: Vec<_> = at.block(2).collect();
                if let Some(slash) = slash {
                    let ends = if slash == Direction::Down { [cells[0], cells[3]] } else { [cells[1], cells[2]] };
                    document.add("line", line(&ends, GUIDE, THIN));
                }
                document.add("circle", label(&cells, &text));
            }
            Figure::Margin { side, index, text: numbers } => {
                // Digits run together to fit the one cell that a margin has.
                let numbers = if grid.size() <= 9 { numbers.replace(' ', "") } else { numbers };
                document.add("text", text(&[margin_name(grid, side, index)], &numbers, 0.5));
            }
            Figure::Slant { cells, text: sum } => {
                let Some(&first) = cells.first() else { continue };
                let back = cells.get(1).map_or((0, 0), |&second| step(second, first));
                document.add("line", line(&cells, GUIDE, THIN));
                document.add("text", text(&[name_beside(first, back)], &sum, 0.5));
            }
            Figure::Unknown { cells, .. } if !cells.is_empty() => {
                document
                    .add("cage", json!({"cells": names(&cells), "value": "?", "outlineC": UNKNOWN, "fontC": UNKNOWN}));
            }
            // A word list is in the rules, and the other figures belong to kinds that have fields.
            _ => {}
        }
    }
    if puzzle.constraints.contains(&Constraint::Slants) {
        draw_slants(document, puzzle);
    }
}

pub(super) fn text(places: &[String], value: &str, size: f64) -> Value {
    json!({"cells": places, "value": value, "fontC": INK, "size": size})
}

pub(super) fn line(cells: &[Cell], colour: &str, width: f64) -> Value {
    json!({"lines": [names(cells)], "outlineC": colour, "width": width})
}

/// A small number or operator on a disc that hides the grid's lines.
fn label(cells: &[Cell], text: &str) -> Value {
    let value = text.replace('*', "×").replace('/', "÷").replace('-', "−");
    let width = if value.chars().count() > 2 { 0.55 } else { 0.45 };
    json!({
        "cells": names(cells), "value": value, "width": width, "height": width,
        "baseC": PAPER, "outlineC": PAPER, "fontC": INK,
    })
}

/// A `>` turned clockwise until it points at the smaller cell.
fn chevron(pair @ [greater, smaller]: [Cell; 2]) -> Value {
    let (down, right) = step(greater, smaller);
    let mut sign = text(&names(&pair), ">", 0.5);
    sign["angle"] = json!(((down as f64).atan2(right as f64).to_degrees().round() as i32).rem_euclid(360));
    sign
}

fn step(from: Cell, towards: Cell) -> (isize, isize) {
    (towards.row.cmp(&from.row) as isize, towards.col.cmp(&from.col) as isize)
}

fn draw_slants(document: &mut Document, puzzle: &Puzzle) {
    let mut slants: BTreeMap<usize, Vec<Cell>> = BTreeMap::new();
    for cell in puzzle.givens.cells() {
        slants.entry(document.size + cell.row - cell.col).or_default().push(cell);
    }
    slants.values().filter(|cells| cells.len() > 1).for_each(|cells| document.add("line", line(cells, GUIDE, THIN)));
}
