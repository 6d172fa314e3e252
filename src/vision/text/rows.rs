//! Tidies the pieces of text on a page into rows: whole lines, and each heading in one piece.

use super::justified::{self, Piece};
use super::language::{self, is_title_case};
use super::{byline, gaps, heading::Heading, union};
use crate::input::TextLine;
use crate::input::geometry::Rect;

// Distances are in font sizes.
/// Ordinary leading leaves less than this between two lines of a paragraph.
pub(super) const LINE_GAP: f32 = 0.9;
/// A line may be cut at a wide space; columns stand further apart.
const WORD_GAP: f32 = 1.2;
/// The ratio of sizes from which type looks larger, above the error of measuring it in a picture.
pub(super) const LARGER: f32 = 1.17;
/// A narrow column breaks a heading into no more lines than this.
const MOST_HEADING_LINES: usize = 4;
/// This many puzzle headings in a stack are a list of contents.
const CONTENTS_LINES: usize = 3;

/// From top to bottom, without what lies within the boards' frames.
pub(super) fn of(lines: &[TextLine], frames: &[Rect]) -> Vec<TextLine> {
    let is_outside = |line: &&TextLine| !frames.iter().any(|frame| frame.contains(line.bounds.centre()));
    // Text that runs up a margin is no caption. If all of a page's does, the page is read from its pixels instead.
    let is_sideways = |line: &TextLine| line.bounds.size().y > 2.0 * line.size.max(line.bounds.size().x);
    let is_legible = |line: &&TextLine| !is_sideways(line) && !language::is_garbled(&line.text);
    let pieces = lines.iter().filter(is_outside).filter(is_legible).cloned().collect();
    without_contents(join_headings(join_neighbours(justified::join(pieces))))
}

impl Piece for TextLine {
    fn bounds(&self) -> Rect {
        self.bounds
    }

    fn size(&self) -> f32 {
        self.size
    }

    fn append(&mut self, next: Self) {
        if next.text.len() > self.text.len() && !Heading::parse(&next.text).is_score() {
            (self.size, self.is_bold) = (next.size, next.is_bold);
        }
        self.text = format!("{} {}", self.text.trim_end(), next.text.trim_start());
        (self.bounds, self.is_link) = (union(self.bounds, next.bounds), self.is_link && next.is_link);
    }
}

pub(super) fn follows(upper: &TextLine, lower: &TextLine, reach: f32) -> bool {
    let (across, down) = gaps(upper.bounds, lower.bounds);
    across < 0.0 && down < reach * upper.size.max(lower.size)
}

pub(super) fn stands_out(line: &TextLine, from: &TextLine) -> bool {
    line.size > LARGER * from.size || (line.is_bold && !from.is_bold)
}

/// Joins the pieces of a line, and a heading with its number at the left and its points at the right.
fn join_neighbours(mut pieces: Vec<TextLine>) -> Vec<TextLine> {
    pieces.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    let mut lines: Vec<TextLine> = Vec::new();
    for piece in pieces {
        let is_score = Heading::parse(&piece.text).is_score();
        let takes = |line: &&mut TextLine| {
            let ((across, down), size) = (gaps(line.bounds, piece.bounds), line.size.min(piece.size));
            let is_number = line.text.len() <= 5 && line.text.starts_with(|c: char| c.is_ascii_digit());
            // An answer marker or a margin clue may stand close to a column, but is much larger.
            let is_close = match is_number {
                true => across < 3.0 * WORD_GAP * size,
                false => across < WORD_GAP * size && piece.size < 2.0 * size,
            };
            let lacks_points = |heading: Heading| heading.is_named() && !heading.has_points;
            let is_title = || is_title_case(&line.text) && lacks_points(Heading::parse(&line.text));
            down < -0.5 * size && (is_close || (is_score && is_title()))
        };
        match lines.iter_mut().rev().find(takes) {
            Some(line) => line.append(piece),
            None => lines.push(piece),
        }
    }
    lines.sort_by(|a, b| a.bounds.centre().y.total_cmp(&b.bounds.centre().y));
    lines
}

/// Makes one row of a heading that a narrow column has broken.
fn join_headings(mut lines: Vec<TextLine>) -> Vec<TextLine> {
    let mut first = 0;
    while first < lines.len() {
        let is_top = !lines[..first].iter().any(|above| {
            follows(above, &lines[first], LINE_GAP) && !stands_out(&lines[first], above) && has_words(above)
        });
        let next = |&at: &usize| (at + 1..lines.len()).find(|&i| follows(&lines[at], &lines[i], LINE_GAP));
        let stack: Vec<usize> = match is_top && has_words(&lines[first]) {
            true => std::iter::successors(Some(first), next).take(MOST_HEADING_LINES + 1).collect(),
            false => Vec::new(),
        };
        let length = heading_length(&stack.iter().map(|&at| &lines[at]).collect::<Vec<_>>());
        for (removed, at) in stack.into_iter().take(length).skip(1).enumerate() {
            let rest = lines.remove(at - removed);
            let line = &mut lines[first];
            let space = if line.text.ends_with(['-', '/']) && !line.text.ends_with(" -") { "" } else { " " };
            (line.text, line.bounds) = (format!("{}{space}{}", line.text, rest.text), union(line.bounds, rest.bounds));
        }
        first += 1;
    }
    lines
}

/// How many lines at the top of a stack are one heading. It ends with its points, or where plainer type begins.
fn heading_length(stack: &[&TextLine]) -> usize {
    let Some(top) = stack.first() else { return 0 };
    let (start, mut text) = (Heading::parse(&top.text), top.text.clone());
    for (at, line) in stack.iter().enumerate().take(MOST_HEADING_LINES).skip(1) {
        let own = Heading::parse(&line.text);
        let is_next_puzzle = own.is_named()
            && own
                .numbers
                .as_ref()
                .is_some_and(|own| start.numbers.as_ref().is_none_or(|top| *own.start() == top.end() + 1));
        let is_other_type = line.is_bold != top.is_bold || line.size > LARGER * LARGER * top.size;
        let is_over = start.has_points || text.ends_with('.') || byline::author(&line.text).is_some();
        if is_over || is_next_puzzle || is_other_type || line.text.ends_with('.') {
            break;
        }
        text = format!("{text} {}", line.text);
        let is_scored = Heading::parse(&text).has_points && (start.numbers.is_some() || is_title_case(&text));
        let is_alike = !stands_out(top, line);
        let is_above_body = stack.get(at + 1).is_some_and(|body| stands_out(top, body) && stands_out(line, body));
        let is_rest = own.name == "sudoku" && own.numbers.is_none();
        if is_scored || is_rest || (is_alike && is_above_body && !language::is_instruction(&text)) {
            return at + 1;
        }
    }
    1
}

pub(super) fn has_words(line: &TextLine) -> bool {
    language::words(&line.text).any(|word| word.len() >= 2)
}

fn without_contents(lines: Vec<TextLine>) -> Vec<TextLine> {
    let is_entry: Vec<bool> =
        lines.iter().map(|line| is_title_case(&line.text) && Heading::parse(&line.text).is_of_a_puzzle()).collect();
    let mut is_listed: Vec<bool> =
        lines.iter().map(|line| line.text.contains("....") && line.text.ends_with(char::is_numeric)).collect();
    for first in (0..lines.len()).filter(|&index| is_entry[index]) {
        let next = |&at: &usize| {
            let is_below = |&i: &usize| follows(&lines[at], &lines[i], 2.0 * LINE_GAP) && has_words(&lines[i]);
            (at + 1..lines.len()).find(is_below).filter(|&i| is_entry[i])
        };
        let stack: Vec<usize> = std::iter::successors(Some(first), next).take(CONTENTS_LINES).collect();
        if stack.len() == CONTENTS_LINES {
            stack.into_iter().for_each(|index| is_listed[index] = true);
        }
    }
    lines.into_iter().zip(is_listed).filter(|(_, is_listed)| !is_listed).map(|(line, _)| line).collect()
}
