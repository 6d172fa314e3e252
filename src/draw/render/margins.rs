//! The clues and answer markers around the board.

use std::collections::HashMap;

use super::board::REPEAT_DEPTH;
use super::geometry::{Geometry, place};
use super::scene::{Colour, Layer, Point, Scene, Style, chevron, heading, moved};
use super::symbols;
use crate::draw::glyphs;
use crate::puzzle::{AnswerLine, Cell, Figure, Layout, Side, Sort};

const MARKER: Colour = [110; 3];

/// In cell widths.
const TEXT_HEIGHT: f32 = 0.27;
const FIRST_REACH: f32 = 0.85;
const STEP: f32 = 0.42;

/// How far out from each end of a row or column the margin is taken.
#[derive(Default)]
struct Stacks(HashMap<(Cell, Side), f32>);

impl Stacks {
    /// The next free point beyond `end`, and the direction back to the board. `surplus` is how much longer
    /// than a digit the thing there is.
    fn next(&mut self, geometry: &Geometry, end: Cell, side: Side, surplus: f32) -> (Point, Point) {
        let [row, col] = place(end);
        let beyond = match side {
            Side::Top => [row - 1, col],
            Side::Bottom => [row + 1, col],
            Side::Left => [row, col - 1],
            Side::Right => [row, col + 1],
        };
        let inwards = heading(geometry.centre_of(beyond), geometry.centre(end));
        let repeated = if geometry.puzzle.layout == Layout::Torus { REPEAT_DEPTH as f32 } else { 0.0 };
        let reach = self.0.entry((end, side)).and_modify(|reach| *reach += STEP).or_insert(FIRST_REACH + repeated);
        *reach += surplus;
        (moved(geometry.centre(end), inwards, surplus / 2.0 - *reach), inwards)
    }
}

pub(super) fn draw(scene: &mut Scene, geometry: &Geometry, figures: &[Figure]) {
    let puzzle = geometry.puzzle;
    let mut stacks = Stacks::default();
    for clue in figures.iter().filter(|figure| figure.sort == Sort::Margin) {
        let is_plain = clue.is(Sort::Margin, None) && clue.label_size.is_none();
        match clue.side() {
            Some(side) if is_plain => draw_stack(scene, geometry, &mut stacks, clue, side),
            _ => symbols::draw(scene, geometry, clue),
        }
        if clue.is_slanted() {
            draw_slanted_arrow(scene, geometry, clue);
        }
    }
    for (line, label) in puzzle.answer_lines.iter().zip(('A'..='Z').cycle()) {
        let side = if matches!(line, AnswerLine::Row(_)) { Side::Left } else { Side::Top };
        let Some(&end) = line.cells(&puzzle.givens).first() else { continue };
        let (at, inwards) = stacks.next(geometry, end, side, 0.0);
        scene.add(Layer::Lines, glyphs::polygon(chevron(moved(at, inwards, 0.1), inwards, 0.2)), Style::Fill, MARKER);
        scene.text(&label.to_string(), stacks.next(geometry, end, side, 0.0).0, TEXT_HEIGHT, MARKER);
    }
}

/// Numbers that are printed apart stand in a row that leads away from the board, and read from the left or the top.
fn draw_stack(scene: &mut Scene, geometry: &Geometry, stacks: &mut Stacks, clue: &Figure, side: Side) {
    let mut numbers: Vec<_> = clue.label.split_whitespace().collect();
    if matches!(side, Side::Top | Side::Left) {
        numbers.reverse();
    }
    for number in numbers {
        let is_across = matches!(side, Side::Left | Side::Right);
        let surplus = if is_across {
            glyphs::text_width(number, TEXT_HEIGHT) - glyphs::text_width("0", TEXT_HEIGHT)
        } else {
            0.0
        };
        let (at, _) = stacks.next(geometry, clue.cells[0], side, surplus.max(0.0));
        symbols::draw_at(scene, &clue.clone().labelled(number), at);
    }
}

fn draw_slanted_arrow(scene: &mut Scene, geometry: &Geometry, clue: &Figure) {
    let from = geometry.amid(clue);
    let direction = heading(from, geometry.centre(clue.cells[0]));
    let (tip, ink) = (moved(from, direction, 0.6), clue.label_ink().rgb());
    scene.line(Layer::Lines, [moved(from, direction, 0.32), tip], Style::Stroke(0.03), ink);
    scene.line(Layer::Lines, chevron(tip, direction, 0.1), Style::Stroke(0.03), ink);
}
