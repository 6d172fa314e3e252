//! The clues and answer markers around the board.

use std::collections::HashMap;

use super::board::REPEAT_DEPTH;
use super::geometry::{Geometry, place};
use super::marks::chevron;
use super::scene::{BLACK, Colour, Layer, Point, Scene, Style, heading, moved};
use crate::draw::glyphs;
use crate::puzzle::transcript::Figure;
use crate::puzzle::{AnswerLine, Cell, Layout, Side};

const MARKER: Colour = [110; 3];

/// In cell widths.
const TEXT_HEIGHT: f32 = 0.27;
const FIRST_REACH: f32 = 0.85;
const STEP: f32 = 0.42;

/// How far out from each end of a row or column the margin is taken.
#[derive(Default)]
struct Stacks(HashMap<(Cell, Side), f32>);

impl Stacks {
    /// The next free point beyond `end`, and the direction back to the board.
    fn next(&mut self, geometry: &Geometry, end: Cell, side: Side) -> (Point, Point) {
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
        (moved(geometry.centre(end), inwards, -*reach), inwards)
    }
}

pub(super) fn draw(scene: &mut Scene, geometry: &Geometry, figures: &[Figure]) {
    let puzzle = geometry.puzzle;
    let mut stacks = Stacks::default();
    for figure in figures {
        match figure {
            Figure::Margin { side, index, text } => {
                let Some(&end) = puzzle.grids[0].seen_from(*side, *index).first() else { continue };
                let mut numbers: Vec<_> = text.split_whitespace().collect();
                if matches!(side, Side::Top | Side::Left) {
                    numbers.reverse();
                }
                for number in numbers {
                    scene.text(number, stacks.next(geometry, end, *side).0, TEXT_HEIGHT, BLACK);
                }
            }
            Figure::Slant { cells, text } => draw_slant(scene, geometry, cells, text),
            _ => {}
        }
    }
    for (line, label) in puzzle.answer_lines.iter().zip(('A'..='Z').cycle()) {
        let side = if matches!(line, AnswerLine::Row(_)) { Side::Left } else { Side::Top };
        let Some(&end) = line.cells(&puzzle.givens).first() else { continue };
        let (at, inwards) = stacks.next(geometry, end, side);
        scene.add(Layer::Lines, glyphs::polygon(chevron(moved(at, inwards, 0.1), inwards, 0.2)), Style::Fill, MARKER);
        scene.text(&label.to_string(), stacks.next(geometry, end, side).0, TEXT_HEIGHT, MARKER);
    }
}

fn draw_slant(scene: &mut Scene, geometry: &Geometry, cells: &[Cell], text: &str) {
    let Some(&first) = cells.first() else { return };
    let [row, col] = place(first);
    let before = match cells.get(1).copied().map(place) {
        Some([next_row, next_col]) => [row - (next_row - row).signum(), col - (next_col - col).signum()],
        // A corner cell is a whole diagonal only for the slant that cuts that corner off.
        None if row == 0 => [row - 1, if col == 0 { col + 1 } else { col - 1 }],
        None => [row + 1, if col == 0 { col + 1 } else { col - 1 }],
    };
    let (from, to) = (geometry.centre_of(before), geometry.centre(first));
    let direction = heading(from, to);
    let tip = moved(from, direction, 0.6);
    scene.line(Layer::Lines, [moved(from, direction, 0.32), tip], Style::Stroke(0.03), BLACK);
    scene.line(Layer::Lines, chevron(tip, direction, 0.1), Style::Stroke(0.03), BLACK);
    scene.text(text, from, TEXT_HEIGHT, BLACK);
}
