//! The text around the boards: headings, rules paragraphs and word lists. It knows no rules.

mod assign;
mod blobs;
mod decode;
mod flat;
mod heading;
mod language;
mod scan;
mod sections;
mod strip;
#[cfg(test)]
mod tests;
mod word_list;

pub(crate) use self::assign::Carried;
use self::flat::Flat;
use crate::Error;
use crate::input::Page;
use crate::input::geometry::Rect;
use crate::puzzle::transcript::Caption;
use crate::vision::Network;
use crate::vision::lattice::Board;

#[derive(Debug, Default)]
pub(crate) struct Captions {
    /// One for each board, in the same order.
    pub of_boards: Vec<Caption>,
    /// Puzzle headings that no board follows.
    pub orphan_headings: Vec<String>,
}

impl Captions {
    /// For boards whose text was not read.
    pub fn blank(count: usize) -> Self {
        Self { of_boards: vec![Caption::default(); count], orphan_headings: Vec::new() }
    }
}

/// The text of one page, before it is shared out among the boards.
pub(crate) struct Survey {
    sections: Vec<sections::Section>,
    frames: Vec<Rect>,
    height: f32,
}

impl Survey {
    pub fn captions(&self, carried: &mut Carried) -> Captions {
        assign::captions(&self.sections, &self.frames, self.height, carried)
    }
}

/// The likeliest readings of one word, best first, with their probabilities.
pub(crate) type Readings = Vec<(String, f32)>;

pub(crate) struct TextReader {
    network: Network,
}

impl Default for TextReader {
    fn default() -> Self {
        Self { network: strip::network() }
    }
}

impl TextReader {
    /// The boards are upright and in reading order.
    pub fn survey(&self, page: &Page, boards: &[Board]) -> Result<Survey, Error> {
        let frames: Vec<Rect> = boards.iter().map(|board| Rect::around(board.outline().0)).collect();
        let sections = sections::of(&page.text, &frames, true);
        // A PDF page may be a picture with only a footer in type.
        if !sections.is_empty() || (boards.is_empty() && !page.text.is_empty()) {
            return Ok(Survey { sections, frames, height: page.image.height() as f32 });
        }
        let (lines, frames, height) = match Flat::of(&page.image, boards) {
            Some(flat) => (scan::lines(&self.network, &flat)?, flat.frames, flat.height as f32),
            None => (Vec::new(), frames, 0.0),
        };
        Ok(Survey { sections: sections::of(&lines, &frames, false), frames, height })
    }

    /// The list of numbers that is printed below or beside a board.
    pub fn words(&self, page: &Page, board: &Board) -> Result<Vec<Readings>, Error> {
        let typed = word_list::typed(&page.text, Rect::around(board.outline().0));
        let boards = std::slice::from_ref(board);
        if typed.is_empty()
            && let Some(flat) = Flat::of(&page.image, boards)
        {
            return word_list::scanned(&self.network, &flat);
        }
        Ok(typed)
    }
}

/// The clear space between two rectangles, across and down; negative where they overlap.
fn gaps(a: Rect, b: Rect) -> (f32, f32) {
    ((a.min.x - b.max.x).max(b.min.x - a.max.x), (a.min.y - b.max.y).max(b.min.y - a.max.y))
}

fn union(a: Rect, b: Rect) -> Rect {
    Rect::around([a.min, a.max, b.min, b.max])
}

/// The unit for distances on a page: a cell, if the board is 9x9. Smaller boards come with type of the same size.
fn ninth(frame: Rect) -> f32 {
    frame.size().x.min(frame.size().y) / 9.0
}
