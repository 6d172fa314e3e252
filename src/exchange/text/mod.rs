//! Puzzles as text: one JSON document, an array of them, JSON Lines, or links and plain text.

use std::ops::Range;

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use serde::de::IgnoredAny;
use serde_json::Value;

use crate::exchange::{plain, read_document};
use crate::puzzle::transcript::Transcript;
use crate::puzzle::{Puzzle, parse};
use crate::rules::{Rulebook, transcript_of};
use crate::{Error, Limit};

const FENCE: &str = "```";

/// The puzzles of a text file, parsed one at a time.
pub(crate) enum Puzzles {
    Json(String),
    /// With the number and the place of each line that is not blank.
    JsonLines(String, Vec<(usize, Range<usize>)>),
    Plain(Vec<plain::Record>),
    JsonArray(Vec<Value>),
}

pub(crate) fn open(bytes: &[u8]) -> Result<Puzzles, Error> {
    let (text, has_replacements) = decode(bytes).ok_or(Error::UnknownFormat)?;
    let text = tidied(text);
    if text.trim().is_empty() {
        return Err(Error::Empty);
    }
    // Text with such a field is meant as JSON, so what is wrong with its JSON is the cause to name.
    let has_board = [r#""givens""#, r#""grid":"#, r#""cells":"#].iter().any(|key| text.contains(key));
    let is_object = text.trim_start().starts_with('{');
    // In plain text such a byte costs at most a letter of a title. In JSON it may stand in a rule or a clue.
    if has_replacements && (is_object || has_board) {
        return Err(Error::damaged("JSON", "it must be saved as UTF-8 or UTF-16"));
    }
    if !is_object {
        if has_board && let Value::Array(items) = parse_json(&text)? {
            Limit::Puzzles.check(items.len() as u64)?;
            return Ok(Puzzles::JsonArray(items));
        }
        let records = plain::split(&text)?;
        return if records.is_empty() { Err(Error::UnknownFormat) } else { Ok(Puzzles::Plain(records)) };
    }
    let line_count = filled_lines(&text).count();
    // In a document, the first line leaves its object open. The second line counts too, so that a bad
    // first puzzle does not cost the rest.
    let first_lines: Vec<_> = filled_lines(&text).take(2).map(|(_, line)| line).collect();
    let is_one_a_line = match first_lines[..] {
        [first, second] => is_json(first) || second.starts_with('{') && is_json(second) && !is_json(&text),
        _ => false,
    };
    if !is_one_a_line {
        return Ok(Puzzles::Json(text));
    }
    Limit::Puzzles.check(line_count as u64)?;
    let place = |line: &str| line.as_ptr().addr() - text.as_ptr().addr();
    let lines = filled_lines(&text).map(|(number, line)| (number, place(line)..place(line) + line.len())).collect();
    Ok(Puzzles::JsonLines(text, lines))
}

impl Puzzles {
    /// There is at least one.
    pub fn count(&self) -> usize {
        match self {
            Self::Json(_) => 1,
            Self::JsonLines(_, lines) => lines.len(),
            Self::Plain(records) => records.len(),
            Self::JsonArray(items) => items.len(),
        }
    }

    /// The puzzle at this place from 0, or what is wrong with it.
    pub fn read(&self, place: usize, rulebook: &Rulebook) -> Result<Transcript, Error> {
        let parse = |text: &str| puzzle_in(&parse_json(text)?, rulebook);
        match self {
            Self::Json(text) => parse(text),
            Self::JsonLines(text, lines) => on_line(lines[place].0, parse(&text[lines[place].1.clone()])),
            // A line number says nothing of a link that was given alone.
            Self::Plain(records) if matches!(&records[..], [only] if only.is_link()) => records[place].read(),
            Self::Plain(records) => on_line(records[place].line, records[place].read()),
            Self::JsonArray(items) => {
                puzzle_in(&items[place], rulebook).map_err(|cause| Error::Item { item: place + 1, cause: cause.into() })
            }
        }
    }

    pub fn iter(&self, rulebook: &Rulebook) -> impl Iterator<Item = Result<Transcript, Error>> {
        (0..self.count()).map(|place| self.read(place, rulebook))
    }
}

fn on_line(line: usize, puzzle: Result<Transcript, Error>) -> Result<Transcript, Error> {
    puzzle.map_err(|cause| Error::Line { line, cause: Box::new(cause) })
}

/// Undoes line ends of a lone carriage return, and the code fence that comes with text copied from a chat.
fn tidied(mut text: String) -> String {
    if !text.contains('\n') {
        text = text.replace('\r', "\n");
    }
    let fenced = text.trim().strip_prefix(FENCE).and_then(|rest| rest.strip_suffix(FENCE));
    // The first line end stays, so that messages count lines as the file does.
    let inside = fenced.and_then(|fenced| Some(fenced[fenced.find('\n')?..].to_owned()));
    inside.unwrap_or(text)
}

/// The lines that are not blank, with their numbers.
fn filled_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty())
}

fn is_json(text: &str) -> bool {
    serde_json::from_str::<IgnoredAny>(text).is_ok()
}

fn parse_json(text: &str) -> Result<Value, Error> {
    Limit::PuzzleBytes.check(text.len() as u64)?;
    parse::json(text).map_err(|error| Error::damaged("JSON", error))
}

fn puzzle_in(json: &Value, rulebook: &Rulebook) -> Result<Transcript, Error> {
    let wrapped = json.get("puzzle").filter(|_| json.get("givens").is_none());
    let json = wrapped.unwrap_or(json);
    read_document(json).unwrap_or_else(|| Ok(transcript_of(Puzzle::from_value_with(json, &rulebook.own_rules())?)))
}

/// UTF-8 or UTF-16, with or without a byte-order mark, and whether bytes that are neither were replaced.
fn decode(bytes: &[u8]) -> Option<(String, bool)> {
    // A puzzle starts with an ASCII character, so a zero byte beside it gives away UTF-16 that has no mark.
    let encoding = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => UTF_16LE,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => UTF_16BE,
        _ if bytes.contains(&0) => return None,
        _ => UTF_8,
    };
    let (text, _, has_replacements) = encoding.decode(bytes);
    Some((text.into_owned(), has_replacements))
}

#[cfg(test)]
mod tests;
