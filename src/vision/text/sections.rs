//! Gathers rows into sections: a heading, the paragraphs under it, or both.

use super::language::{self, is_title_case};
use super::rows::{self, LARGER, LINE_GAP, follows, has_words, stands_out};
use super::{byline, gaps, heading::Heading, paragraphs, union};
use crate::input::TextLine;
use crate::input::geometry::Rect;

/// A blank line, or a rule under a heading, leaves less than this many font sizes.
const PARAGRAPH_GAP: f32 = 2.8;
const MOST_HEADING_WORDS: usize = 8;
/// Fewer words with neither a heading nor a full stop, such as "Theme: 9 clues", are a note.
const FEWEST_RULE_WORDS: usize = 6;

#[derive(Clone, Debug)]
pub(super) struct Section {
    pub heading: Option<Heading>,
    pub author: Option<String>,
    /// Empty unless the paragraphs read like instructions.
    pub rules: String,
    pub bounds: Rect,
    /// The font size of its last line.
    pub size: f32,
    pub is_exact: bool,
}

impl Section {
    /// The heading, if it is a title. Almost anything is that stands over rules.
    pub fn name(&self) -> Option<&Heading> {
        let heads_rules = |heading: &Heading| !self.rules.is_empty() && !heading.is_furniture();
        self.heading.as_ref().filter(|heading| heading.is_named() || heads_rules(heading))
    }

    /// The heading, if it is only a number, points or both.
    pub fn label(&self) -> Option<&Heading> {
        self.heading.as_ref().filter(|heading| heading.name.is_empty())
    }
}

/// The sections among the lines that lie outside the boards' frames, from top to bottom.
///
/// In a picture any large words near a grid look like a title, so one with no rules or points must be `is_known`.
pub(super) fn of(lines: &[TextLine], frames: &[Rect], is_exact: bool, is_known: &dyn Fn(&str) -> bool) -> Vec<Section> {
    let lines = rows::of(lines, frames);
    let mut drafts: Vec<Draft> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let below = lines[index + 1..].iter().find(|next| follows(line, next, PARAGRAPH_GAP) && has_words(next));
        let above = drafts.iter_mut().rev().find(|draft| draft.leads_to(line, frames));
        let heading = Heading::parse(&line.text);
        match (above, byline::author(&line.text)) {
            (above, _) if heading.is_score() => {
                above.into_iter().for_each(|draft| draft.add_score(line, &heading));
                drafts.push(Draft::new(line, Some(heading)));
            }
            (Some(draft), author) if draft.runs_on_to(line, author.is_some()) => draft.add_prose(line),
            (Some(draft), Some(author)) => draft.add_author(line, author),
            (None, Some(author)) => drafts.push(Draft { author: Some(author), ..Draft::new(line, None) }),
            (above, _) if !has_words(line) && !is_wordless_title(line, below, above.is_some()) => {}
            (Some(draft), _) if draft.has_subheading(line, &heading) => draft.add_prose(line),
            _ if is_heading(line, &heading, below) => drafts.push(Draft::new(line, Some(heading))),
            (Some(draft), _) => draft.add_prose(line),
            (None, _) => drafts.push(Draft { prose: vec![line], ..Draft::new(line, None) }),
        }
    }
    drafts.into_iter().filter_map(|draft| draft.finish(is_exact, is_known)).collect()
}

/// Such as "X" or "159", which only its place over prose tells from a margin clue.
fn is_wordless_title(line: &TextLine, below: Option<&TextLine>, is_under_text: bool) -> bool {
    let starts_prose = |next: &TextLine| stands_out(line, next) && is_flush(line, next) && !is_title_case(&next.text);
    !is_under_text && line.text.chars().all(char::is_alphanumeric) && below.is_some_and(starts_prose)
}

fn is_flush(upper: &TextLine, lower: &TextLine) -> bool {
    (upper.bounds.min.x - lower.bounds.min.x).abs() < 0.5 * lower.size
}

fn is_heading(line: &TextLine, heading: &Heading, below: Option<&TextLine>) -> bool {
    let is_label = heading.name.is_empty() && heading.numbers.is_some();
    if is_label || (heading.has_points && heading.is_of_a_puzzle() && !line.text.ends_with('.')) {
        return true;
    }
    // A narrow column starts with "Standard Sudoku", and goes on with "rules apply".
    let is_continued = |next: &TextLine| {
        let is_mid_sentence = next.text.starts_with(char::is_lowercase) && byline::author(&next.text).is_none();
        is_mid_sentence && follows(line, next, LINE_GAP) && line.is_bold == next.is_bold
    };
    let words = language::words(&heading.name).count();
    let is_prominent = below.is_none_or(|next| stands_out(line, next));
    let is_larger = below.is_some_and(|next| line.size > LARGER * next.size && !is_title_case(&next.text));
    let is_sentence =
        (line.text.ends_with(['.', ',']) && !is_larger) || (words > 3 && language::is_instruction(&heading.title));
    let is_marked = heading.is_of_a_puzzle() || heading.name.contains("sudoku") || heading.author.is_some();
    let has_byline = below.is_some_and(|next| byline::author(&next.text).is_some());
    let is_title = match is_title_case(&heading.title) {
        true => is_prominent || is_marked || has_byline,
        false => (is_prominent || has_byline) && !is_sentence,
    };
    let heads_prose = below.is_some_and(|next| stands_out(line, next)) && !heading.is_furniture();
    is_title && (heads_prose || (words <= MOST_HEADING_WORDS && heading.is_named())) && !below.is_some_and(is_continued)
}

/// A section that may yet take more lines.
struct Draft<'a> {
    heading: Option<Heading>,
    author: Option<String>,
    prose: Vec<&'a TextLine>,
    bounds: Rect,
    last: &'a TextLine,
}

impl<'a> Draft<'a> {
    fn new(line: &'a TextLine, heading: Option<Heading>) -> Self {
        Self { heading, author: None, prose: Vec::new(), bounds: line.bounds, last: line }
    }

    fn leads_to(&self, line: &TextLine, frames: &[Rect]) -> bool {
        let (across, down) = gaps(self.bounds, line.bounds);
        let is_between = |frame: &Rect| {
            (self.bounds.max.y..line.bounds.min.y).contains(&frame.centre().y) && gaps(*frame, line.bounds).0 < 0.0
        };
        let is_open = !self.heading.as_ref().is_some_and(Heading::is_score);
        is_open
            && across < 0.0
            && down < PARAGRAPH_GAP * self.last.size.max(line.size)
            && !frames.iter().any(is_between)
    }

    fn runs_on_to(&self, line: &TextLine, is_byline: bool) -> bool {
        let Some(&last) = self.prose.last() else { return false };
        let is_unfinished = !language::ends_a_sentence(&last.text) && !is_title_case(&last.text);
        // In a picture, a short line of small letters measures less than the others.
        let size = self.prose.iter().map(|line| line.size).fold(0.0, f32::max);
        // One of figures and slashes measures more.
        let larger = if has_words(line) { LARGER } else { LARGER * LARGER };
        let is_alike = line.size < larger * size && line.is_bold == last.is_bold;
        let is_new = is_byline || (Heading::parse(&line.text).is_of_a_puzzle() && is_title_case(&line.text));
        // Margin clues may stand as close under the rules as their own last line.
        let is_text = has_words(line) || line.text.ends_with('.') || is_flush(last, line);
        follows(last, line, LINE_GAP) && is_alike && is_text && (is_unfinished || !is_new)
    }

    /// "Rules", or "Arrows:" over one of several rules, does not end the section.
    fn has_subheading(&self, line: &TextLine, heading: &Heading) -> bool {
        let is_plain = heading.numbers.is_none() && !heading.has_points;
        self.heading.is_some() && is_plain && (line.text.ends_with(':') || heading.is_furniture())
    }

    fn extend_to(&mut self, line: &'a TextLine) {
        (self.bounds, self.last) = (union(self.bounds, line.bounds), line);
    }

    /// Points between a heading and its rules do not part them.
    fn add_score(&mut self, line: &'a TextLine, score: &Heading) {
        if let Some(heading) = self.heading.as_mut().filter(|heading| self.prose.is_empty() && !heading.has_points) {
            (heading.has_points, heading.points) = (true, score.points.clone());
            self.extend_to(line);
        }
    }

    fn add_author(&mut self, line: &'a TextLine, author: String) {
        self.author.get_or_insert(author);
        self.extend_to(line);
    }

    fn add_prose(&mut self, line: &'a TextLine) {
        // A link after the last sentence is a button, such as "Solve online".
        if !(line.is_link && self.prose.last().is_some_and(|last| language::ends_a_sentence(&last.text))) {
            self.prose.push(line);
        }
        self.extend_to(line);
    }

    fn rules(&self, is_exact: bool, has_title: bool) -> String {
        let mut paragraphs = paragraphs::of(&self.prose);
        paragraphs.retain(|text| !is_furniture(text));
        let is_under_puzzle = self.heading.as_ref().is_some_and(|heading| match is_exact {
            true => heading.is_of_a_puzzle() || heading.name.contains("sudoku"),
            false => heading.is_of_a_puzzle() && heading.has_points,
        });
        // A photo of a newspaper shows scraps of prose all around the grid, and only English ones can be understood.
        let is_ours = |text: &str| is_exact || language::is_english(text) || (has_title && is_whole_sentences(text));
        let is_note = |text: &str| {
            let is_scrap = !is_exact && text.starts_with(char::is_lowercase) && !language::ends_a_sentence(text);
            let is_short = !is_whole_sentences(text) && language::words(text).count() < FEWEST_RULE_WORDS;
            self.heading.is_none() && (is_short || is_scrap)
        };
        // A sentence under a puzzle's heading is its rule in any language, though it may not be understood.
        let is_rule = |text: &String| {
            (language::is_instruction(text) && is_ours(text) && !is_note(text))
                || (is_under_puzzle && is_whole_sentences(text))
        };
        if paragraphs.iter().any(is_rule) { paragraphs.join("\n") } else { String::new() }
    }

    fn finish(mut self, is_exact: bool, is_known: &dyn Fn(&str) -> bool) -> Option<Section> {
        let is_title = |heading: &Heading| {
            is_exact || heading.has_points || heading.name.contains("sudoku") || is_known(&heading.title)
        };
        let has_title = self.heading.as_ref().is_some_and(is_title);
        let rules = self.rules(is_exact, has_title);
        if let Some(heading) = self.heading.as_mut().filter(|_| self.author.is_some())
            && let Some(rest) = heading.author.take()
        {
            // With an author's line, the "by" in the heading is part of the title.
            heading.title = format!("{} by {rest}", heading.title);
        }
        let Self { heading, author, bounds, last, .. } = self;
        let author = author.or_else(|| heading.as_ref()?.author.clone());
        let title = heading.as_ref().map_or("", |heading| &heading.title);
        // Another puzzle's heading would name it, while a sudoku's rules may well mention a kakuro.
        let is_own_heading = is_exact && heading.as_ref().is_some_and(Heading::is_of_a_puzzle);
        let is_ours = !language::is_of_another_puzzle(&format!("{title} {}", if is_own_heading { "" } else { &rules }));
        let is_kept = !rules.is_empty() || has_title || (heading.is_none() && author.is_some());
        (is_ours && is_kept).then_some(Section { heading, author, rules, bounds, size: last.size, is_exact })
    }
}

fn is_whole_sentences(text: &str) -> bool {
    !text.starts_with(char::is_lowercase) && language::ends_a_sentence(text) && text.chars().count() > 12
}

/// A label such as "Example", a copyright or an address on the web.
fn is_furniture(paragraph: &str) -> bool {
    let is_label = paragraph.contains(char::is_alphabetic) && Heading::parse(paragraph).is_furniture();
    let is_imprint = ["©", "://", "www."].iter().any(|sign| paragraph.contains(sign));
    (is_label && paragraph.split(' ').count() <= 3) || (is_imprint && !language::ends_a_sentence(paragraph))
}
