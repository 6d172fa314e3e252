//! Gathers lines into sections: a heading, the paragraphs under it, or both.

use super::{gaps, heading::Heading, language, union};
use crate::input::TextLine;
use crate::input::geometry::Rect;

// Distances are in font sizes.
/// Ordinary leading leaves less than this between two lines of a paragraph.
const LINE_GAP: f32 = 0.9;
/// A blank line, or a rule under a heading, leaves less than this.
const PARAGRAPH_GAP: f32 = 2.8;
/// Justified text may be cut at a wide space; columns stand further apart.
const WORD_GAP: f32 = 1.2;
/// The ratio of sizes from which type looks larger, above the error of measuring it in a picture.
const LARGER: f32 = 1.17;
const MOST_HEADING_WORDS: usize = 8;
/// This many puzzle headings in a stack are a list of contents.
const CONTENTS_LINES: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Section {
    pub heading: Option<Heading>,
    /// Empty unless the paragraphs read like instructions.
    pub rules: String,
    pub bounds: Rect,
    pub is_exact: bool,
}

impl Section {
    pub fn name(&self) -> Option<&Heading> {
        self.heading.as_ref().filter(|heading| heading.is_named())
    }
}

/// The sections among the lines that lie outside the boards' frames, from top to bottom.
pub(super) fn of(lines: &[TextLine], frames: &[Rect], is_exact: bool) -> Vec<Section> {
    let is_outside = |line: &&TextLine| !frames.iter().any(|frame| frame.contains(line.bounds.centre()));
    let mut lines = join_rows(lines.iter().filter(is_outside).cloned().collect());
    lines.retain(|line| language::words(&line.text).any(|word| word.len() >= 2) || line.text.ends_with('.'));
    let lines = without_contents(lines);
    let mut drafts: Vec<Draft> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let below = lines[index + 1..].iter().find(|next| follows(line, next, PARAGRAPH_GAP));
        let above = drafts.iter_mut().rev().find(|draft| draft.leads_to(line, frames));
        match above {
            Some(draft) if draft.runs_on_to(line) => draft.add_prose(line),
            Some(draft) if draft.heading_runs_on_to(line) => draft.add_heading(line),
            _ if is_heading(line, below) => drafts.push(Draft::new(line, true)),
            Some(draft) => draft.add_prose(line),
            None => drafts.push(Draft::new(line, false)),
        }
    }
    drafts.into_iter().filter_map(|draft| draft.finish(is_exact)).collect()
}

/// Joins the pieces of a line, and a heading with the points at its right.
fn join_rows(mut pieces: Vec<TextLine>) -> Vec<TextLine> {
    pieces.sort_by(|a, b| a.bounds.min.x.total_cmp(&b.bounds.min.x));
    let mut lines: Vec<TextLine> = Vec::new();
    for piece in pieces {
        let score = Heading::parse(&piece.text);
        let is_score = score.has_points && score.name.is_empty() && !piece.text.contains('(');
        let takes = |line: &&mut TextLine| {
            let ((across, down), size) = (gaps(line.bounds, piece.bounds), line.size.min(piece.size));
            let is_number = line.text.len() <= 5 && line.text.starts_with(|c: char| c.is_ascii_digit());
            let reach = if is_number { 3.0 * WORD_GAP } else { WORD_GAP };
            down < -0.5 * size && (across < reach * size || (is_score && Heading::parse(&line.text).is_named()))
        };
        match lines.iter_mut().rev().find(takes) {
            Some(line) => {
                line.size = if piece.text.len() > line.text.len() && !is_score { piece.size } else { line.size };
                line.text = format!("{} {}", line.text.trim_end(), piece.text.trim_start());
                line.bounds = union(line.bounds, piece.bounds);
            }
            None => lines.push(piece),
        }
    }
    lines.sort_by(|a, b| a.bounds.centre().y.total_cmp(&b.bounds.centre().y));
    lines
}

fn without_contents(lines: Vec<TextLine>) -> Vec<TextLine> {
    let is_entry: Vec<bool> =
        lines.iter().map(|line| is_title_case(&line.text) && Heading::parse(&line.text).is_of_a_puzzle()).collect();
    let mut is_listed: Vec<bool> = lines.iter().map(|line| line.text.contains("....")).collect();
    for first in (0..lines.len()).filter(|&index| is_entry[index]) {
        let next = |&at: &usize| {
            (at + 1..lines.len()).find(|&i| follows(&lines[at], &lines[i], 2.0 * LINE_GAP)).filter(|&i| is_entry[i])
        };
        let stack: Vec<usize> = std::iter::successors(Some(first), next).take(CONTENTS_LINES).collect();
        if stack.len() == CONTENTS_LINES {
            stack.into_iter().for_each(|index| is_listed[index] = true);
        }
    }
    lines.into_iter().zip(is_listed).filter(|(_, is_listed)| !is_listed).map(|(line, _)| line).collect()
}

fn follows(upper: &TextLine, lower: &TextLine, reach: f32) -> bool {
    let (across, down) = gaps(upper.bounds, lower.bounds);
    across < 0.0 && down < reach * upper.size.max(lower.size)
}

fn is_title_case(text: &str) -> bool {
    let initials = text.split_whitespace().filter(|word| word.len() > 3 && !word.starts_with("point"));
    let lower = initials.filter(|word| word.starts_with(char::is_lowercase)).count();
    lower == 0 || (lower == 1 && text.to_lowercase().contains("sudoku") && !text.ends_with('.'))
}

fn is_heading(line: &TextLine, below: Option<&TextLine>) -> bool {
    let heading = Heading::parse(&line.text);
    let words = language::words(&heading.name).count();
    let stands_out = below.is_none_or(|next| line.size > LARGER * next.size || (line.is_bold && !next.is_bold));
    let is_sentence = line.text.ends_with(['.', ',']) || (words > 3 && language::is_instruction(&heading.name));
    let is_marked = heading.is_of_a_puzzle() || heading.name.contains("sudoku");
    let is_label = heading.name.is_empty() && heading.numbers.is_some();
    let is_title = if is_title_case(&line.text) { stands_out || is_marked } else { stands_out && !is_sentence };
    is_label || (words <= MOST_HEADING_WORDS && heading.is_named() && is_title)
}

/// A section that may yet take more lines.
struct Draft<'a> {
    heading: String,
    paragraphs: Vec<String>,
    bounds: Rect,
    last: &'a TextLine,
}

impl<'a> Draft<'a> {
    fn new(line: &'a TextLine, is_heading: bool) -> Self {
        let text = line.text.clone();
        let (heading, paragraphs) = if is_heading { (text, Vec::new()) } else { (String::new(), vec![text]) };
        Self { heading, paragraphs, bounds: line.bounds, last: line }
    }

    fn leads_to(&self, line: &TextLine, frames: &[Rect]) -> bool {
        let (across, down) = gaps(self.bounds, line.bounds);
        let is_between = |frame: &Rect| (self.bounds.max.y..line.bounds.min.y).contains(&frame.centre().y);
        across < 0.0 && down < PARAGRAPH_GAP * self.last.size.max(line.size) && !frames.iter().any(is_between)
    }

    fn runs_on_to(&self, line: &TextLine) -> bool {
        let is_unfinished = !self.last.text.ends_with('.') && !is_title_case(&self.last.text);
        let is_alike = line.size < LARGER * self.last.size && line.is_bold == self.last.is_bold;
        let is_new = !is_unfinished && Heading::parse(&line.text).is_of_a_puzzle() && is_title_case(&line.text);
        !self.paragraphs.is_empty() && follows(self.last, line, LINE_GAP) && is_alike && !is_new
    }

    /// The points may stand under the title, and a narrow column may break the title in two.
    fn heading_runs_on_to(&self, line: &TextLine) -> bool {
        let next = Heading::parse(&line.text);
        let is_score = next.has_points && next.name.is_empty() && next.numbers.is_none();
        let is_rest = next.numbers.is_none() && ["sudoku", "points"].contains(&next.name.as_str());
        self.paragraphs.is_empty() && (is_score || (is_rest && follows(self.last, line, LINE_GAP)))
    }

    fn add_heading(&mut self, line: &'a TextLine) {
        self.heading = format!("{} {}", self.heading, line.text);
        (self.bounds, self.last) = (union(self.bounds, line.bounds), line);
    }

    fn add_prose(&mut self, line: &'a TextLine) {
        match self.paragraphs.last_mut().filter(|_| follows(self.last, line, LINE_GAP)) {
            Some(text) if text.ends_with('-') && line.text.starts_with(char::is_lowercase) => {
                text.pop();
                text.push_str(&line.text);
            }
            Some(text) => *text = format!("{text} {}", line.text),
            None => self.paragraphs.push(line.text.clone()),
        }
        (self.bounds, self.last) = (union(self.bounds, line.bounds), line);
    }

    fn finish(mut self, is_exact: bool) -> Option<Section> {
        self.paragraphs.retain(|text| language::is_english(text));
        let has_rules = self.paragraphs.iter().any(|text| language::is_instruction(text));
        let rules = if has_rules { self.paragraphs.join("\n") } else { String::new() };
        let heading = (!self.heading.is_empty()).then(|| Heading::parse(&self.heading));
        // In a picture, any large words near the grid look like a title.
        let is_title = |heading: &Heading| is_exact || heading.has_points || heading.name.contains("sudoku");
        let is_ours = !language::is_of_another_puzzle(&format!("{} {rules}", self.heading));
        let is_kept = is_ours && (has_rules || heading.as_ref().is_some_and(is_title));
        is_kept.then_some(Section { heading, rules, bounds: self.bounds, is_exact })
    }
}
