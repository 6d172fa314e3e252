//! A label on a board whose result is not trusted, so that colour is not the only sign of it, or that is finished.

use image::RgbImage;

use super::Ink;
use super::paint::{Paper, Shape};
use crate::draw::glyphs;
use crate::input::geometry::Perspective;
use crate::puzzle::Cell;
use crate::puzzle::report::{PuzzleReport, Status};

/// In cell widths.
const TEXT_HEIGHT: f32 = 0.25;
const PADDING: f32 = 0.1;
const GAP: f32 = 0.08;

/// Puts the label above or below the board, whichever is blanker, or else just inside it.
pub(super) fn shapes(image: &RgbImage, report: &PuzzleReport, cells: &[(Cell, Perspective)]) -> Vec<Shape> {
    let (text, ink) = match report.status {
        Status::Solved if report.finished => ("FINISHED: ALL RIGHT", Ink::Corrected),
        Status::Doubtful if report.finished => ("ALL RIGHT, BUT CHECK THE READING", Ink::Doubted),
        Status::Solved | Status::Filled => return Vec::new(),
        Status::Transcribed => ("TRANSCRIBED", Ink::Trusted),
        Status::Doubtful => ("DOUBTFUL: CHECK THE READING", Ink::Doubted),
        Status::Ambiguous => ("MORE THAN ONE SOLUTION", Ink::Differing),
        Status::Contradictory => ("NO SOLUTION", Ink::Wrong),
        Status::Unsupported => ("UNKNOWN MARKS OR RULES", Ink::Doubted),
        Status::Timeout => ("OUT OF TIME", Ink::Doubted),
    };
    let first = cells.iter().min_by_key(|(cell, _)| *cell);
    let last = cells.iter().max_by_key(|(cell, _)| (cell.row, std::cmp::Reverse(cell.col)));
    let (Some((_, first)), Some((_, last))) = (first, last) else { return Vec::new() };
    let (first, last) = (first.flattened(), last.flattened());

    let [width, height] = [glyphs::text_width(text, TEXT_HEIGHT), TEXT_HEIGHT].map(|length| length + 2.0 * PADDING);
    let with_ink = |(place, top): (Perspective, f32)| {
        let paper = Paper::at(image, &place, [0.0, top], [width, height]).filter(|paper| paper.is_all_in_picture)?;
        Some((place, top, paper.ink.abs()))
    };
    let outside = [(first, -GAP - height), (last, 1.0 + GAP)].into_iter().filter_map(with_ink);
    let (place, top, opacity) = match outside.min_by(|a, b| a.2.total_cmp(&b.2)) {
        Some((place, top, _)) => (place, top, 1.0),
        // Across the line under the first row, it hides the least of the digits.
        None => (first, 1.0 - height / 2.0, 0.8),
    };
    let corners = [[0.0, top], [width, top], [width, top + height], [0.0, top + height]];
    let ground = Shape::new(&place, glyphs::polygon(corners), ink.colour(false), opacity);
    let letters = glyphs::text(text, [width / 2.0, top + height / 2.0], TEXT_HEIGHT);
    ground.into_iter().chain(Shape::new(&place, letters, [255; 3], 1.0)).collect()
}
