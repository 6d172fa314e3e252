//! The text around the boards: headings, rules paragraphs and word lists. It knows no rules.

mod assign;
mod blobs;
mod byline;
mod decode;
mod flat;
mod heading;
mod justified;
mod language;
mod paragraphs;
mod rows;
mod scan;
mod sections;
mod spelling;
mod strip;
#[cfg(test)]
mod tests;
mod titles;
mod word_list;

use itertools::Itertools;

pub(crate) use self::assign::Carried;
use self::flat::Flat;
pub(crate) use self::flat::Reach;
pub(crate) use self::language::is_instruction;
pub(crate) use self::titles::same_title;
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
    /// Every title that has rules, with a board or without.
    pub with_rules: Vec<Caption>,
}

impl Captions {
    /// Deals out "10 + 30 points" over as many puzzles. A solved example under such a heading is worth nothing.
    pub fn share_points(&mut self, is_filled: &[bool]) {
        let listing = (0..self.of_boards.len()).filter(|&board| self.of_boards[board].points.len() > 1);
        for boards in listing.into_group_map_by(|&board| self.of_boards[board].group).into_values() {
            let are_puzzles = boards.iter().all(|&board| !is_filled[board]);
            for (place, &board) in boards.iter().enumerate() {
                let points = &mut self.of_boards[board].points;
                *points = if are_puzzles && points.len() == boards.len() { vec![points[place]] } else { Vec::new() };
            }
        }
    }
}

/// What to look for around the boards.
#[derive(Clone, Copy)]
pub(crate) struct Search<'a> {
    pub reach: Reach,
    /// Tells a title from other large words in a picture.
    pub is_title: &'a dyn Fn(&str) -> bool,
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

    /// In its titles and rules.
    fn letter_count(&self) -> usize {
        let titles = self.sections.iter().filter_map(|section| Some(&section.name()?.title));
        let texts = titles.chain(self.sections.iter().map(|section| &section.rules));
        texts.map(|text| text.matches(char::is_alphabetic).count()).sum()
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
    pub fn survey(&self, page: &Page, boards: &[Board], search: Search<'_>) -> Result<Survey, Error> {
        let frames: Vec<Rect> = boards.iter().map(|board| Rect::around(board.outline().0)).collect();
        let sections = sections::of(&page.text, &frames, page.is_text_exact, search.is_title);
        // A PDF page may be a picture with only a footer in type.
        let is_typed = sections.iter().any(|section| section.heading.is_some() || !section.rules.is_empty())
            || (boards.is_empty() && !page.text.is_empty());
        let lacks_letters = page.illegible.iter().any(|line| !frames.iter().any(|frame| frame.contains(line.centre())));
        let typed = Survey { sections, frames, height: page.size.1 as f32 };
        if (is_typed && !lacks_letters) || !page.has_pixels() {
            return Ok(typed);
        }
        let (lines, frames, height) = match Flat::of(&page.image, boards, search.reach) {
            Some(flat) => (scan::lines(&self.network, &flat, search.reach)?, flat.frames, flat.height as f32),
            None => (Vec::new(), typed.frames.clone(), 0.0),
        };
        let scanned = Survey { sections: sections::of(&lines, &frames, false, search.is_title), frames, height };
        // If the pixels show no more, what was lost is no title and no rule.
        Ok(if is_typed && typed.letter_count() >= scanned.letter_count() { typed } else { scanned })
    }

    /// The list of numbers that is printed below or beside a board.
    pub fn words(&self, page: &Page, board: &Board, is_typed: bool) -> Result<Vec<Readings>, Error> {
        let typed = word_list::typed(&page.text, Rect::around(board.outline().0));
        let boards = std::slice::from_ref(board);
        if ((typed.is_empty() && !is_typed) || !page.is_text_exact)
            && let Some(flat) = Flat::of(&page.image, boards, Reach::Page)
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
