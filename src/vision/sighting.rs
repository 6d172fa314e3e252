//! What the stages that see pixels hand on: for each board its transcripts, and where each lies in the picture.

use super::marks::Marked;
use crate::puzzle::report::Placement;
use crate::puzzle::transcript::{Caption, Evidence, Mark, Site, Spot, Transcript};

/// One board on a page.
pub(crate) struct Sighting {
    /// Likeliest first.
    pub ways: Vec<Way>,
    /// The ways to take it as one board with the next, if that stands just to its right.
    pub with_next: Vec<Way>,
    /// Equal for the boards under one heading.
    pub group: usize,
    /// The warning to give if it makes no puzzle.
    pub if_unread: Option<String>,
}

/// One way to take a board.
pub(crate) struct Way {
    pub transcript: Transcript,
    /// In pixels, clockwise from the board's top left.
    pub corners: [[f32; 2]; 4],
    pub placement: Placement,
}

impl Way {
    /// Those of one board, or of two that stand side by side.
    pub fn all(parts: &[&Marked], caption: &Caption) -> Vec<Self> {
        let (first, last) = (parts[0], parts[parts.len() - 1]);
        let joined = (parts.len() > 1).then(|| first.drawing.beside(&last.drawing));
        let ([top_left, .., bottom_left], [_, top_right, bottom_right, _]) =
            (first.board.outline().to_arrays(), last.board.outline().to_arrays());
        let way = |transcript: Transcript| Self {
            corners: [top_left, top_right, bottom_right, bottom_left],
            placement: transcript.evidence.as_ref().map(|evidence| placement(parts, evidence)).unwrap_or_default(),
            transcript,
        };
        Transcript::all(joined.as_ref().unwrap_or(&first.drawing), caption).into_iter().map(way).collect()
    }
}

fn placement(parts: &[&Marked], Evidence { drawing, frame }: &Evidence) -> Placement {
    let mut cells = Vec::new();
    for (shift, part) in (0..).step_by(parts[0].board.cols + 1).zip(parts) {
        let place = |spot| {
            Some((frame.cell(drawing, Spot::step(spot, 0, shift))?, part.board.cell(spot.row, spot.col).to_arrays()))
        };
        cells.extend(part.drawing.spots().filter_map(place));
    }
    let is_small_clue = |(site, mark): (&Site, &Mark)| {
        matches!((site, mark), (Site::Sum(_) | Site::Edge(_) | Site::Corner(_), Mark::Text(_)))
    };
    // Digits of two sizes would look like two meanings, so one small clue makes all of them smaller.
    let crowded = if drawing.marks.iter().any(is_small_clue) {
        cells.iter().map(|(cell, _)| *cell).collect()
    } else {
        Vec::new()
    };
    Placement { cells, crowded }
}
