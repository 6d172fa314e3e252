//! The parts of a heading: "3-4. Killer Sudoku by Ada Byron (25 points)".

use std::ops::RangeInclusive;

use super::{byline, language};

/// Words of running heads, footers and labels, which name no puzzle.
const FURNITURE: &str = "page round booklet instruction championship open cup league contest competition prix series \
    test qualifier minute example solution answer author name total rule www com regeln regle regla regel regole \
    pravidla";
const UNITS: [&str; 9] = ["point", "points", "pt", "pts", "punkte", "puntos", "punten", "punti", "bodu"];
/// Joins the round and the puzzle of a number such as 2.14 into one, so that ranges can be compared.
const PUZZLES_A_ROUND: u32 = 1000;

#[derive(Clone, Debug, Default)]
pub(super) struct Heading {
    /// As printed, without the author and the points.
    pub title: String,
    pub numbers: Option<RangeInclusive<u32>>,
    /// In lower case, without the number.
    pub name: String,
    pub author: Option<String>,
    pub has_points: bool,
    /// Several if it lists those of each puzzle under it.
    pub points: Vec<u32>,
}

impl Heading {
    pub fn parse(text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let score = split_score(&text);
        let rest = score.as_ref().map_or(text.as_str(), |(rest, _)| rest);
        let (title, author) = byline::split(rest).map_or((rest, None), |(title, name)| (title, Some(name)));
        let lower = title.to_lowercase().replace(['–', '—'], "-");
        let rest = ["puzzle ", "no.", "#"].iter().find_map(|prefix| lower.strip_prefix(prefix)).unwrap_or(&lower);
        let (label, name) = split_label(rest);
        Self {
            title: title.into(),
            numbers: numbers(label),
            name: language::words(name).collect::<Vec<_>>().join(" "),
            author,
            has_points: score.is_some(),
            points: score.map(|(_, points)| points).unwrap_or_default(),
        }
    }

    /// It has a name, and a number or points as only a puzzle has.
    pub fn is_of_a_puzzle(&self) -> bool {
        self.is_named() && (self.numbers.is_some() || self.has_points)
    }

    pub fn is_named(&self) -> bool {
        let is_scored = self.has_points && language::count(&self.name, "minute") == 0 && !self.is_furniture();
        let is_plain = self.name.len() >= 2 && language::count(&self.name, FURNITURE) == 0;
        is_plain || (self.numbers.is_some() && (is_scored || self.name.ends_with(" sudoku")))
    }

    /// It has no word of its own, like "Rules" or "Page 4".
    pub fn is_furniture(&self) -> bool {
        language::count(&self.name, FURNITURE) == language::words(&self.name).count()
    }

    /// It says only what a puzzle is worth.
    pub fn is_score(&self) -> bool {
        self.has_points && self.title.is_empty()
    }

    /// How many puzzles it stands over.
    pub fn count(&self) -> usize {
        self.numbers.as_ref().map_or(1, |numbers| (numbers.end() - numbers.start()) as usize + 1)
    }

    /// Whether this heading's rules also serve a later one that has none.
    pub fn covers(&self, later: &Self) -> bool {
        if later.is_named() { self.name == later.name } else { self.has_number_of(later) }
    }

    pub fn has_number_of(&self, other: &Self) -> bool {
        self.numbers.as_ref().zip(other.numbers.as_ref()).is_some_and(|(own, other)| own.contains(other.start()))
    }
}

/// The text without "[25 points]", "10 + 30 pts" or "Points: 25", and those points.
fn split_score(text: &str) -> Option<(String, Vec<u32>)> {
    let starts = text.char_indices().rev().filter(|&(at, _)| !text[..at].ends_with(char::is_alphabetic));
    starts.filter(|(_, first)| first.is_alphabetic()).find_map(|(at, _)| {
        let (before, rest) = text.split_at(at);
        let (word, after) = rest.split_at(rest.find(|c: char| !c.is_alphabetic()).unwrap_or(rest.len()));
        let word = language::words(word).next()?;
        if !UNITS.contains(&word.as_str()) && strsim::levenshtein(&word, "points") > 1 {
            return None;
        }
        let (before, points, after) = match after.strip_prefix(':').map(str::trim_start) {
            Some(figure) if figure.starts_with(|c: char| c.is_ascii_digit()) => {
                let after = figure.trim_start_matches(|c: char| c.is_ascii_digit());
                (before, figure[..figure.len() - after.len()].parse().into_iter().collect(), after)
            }
            _ => trailing_sum(before).map(|(before, points)| (before, points, after))?,
        };
        // "3 Point Lines" is a name.
        if after.trim_start().starts_with(char::is_alphabetic) && byline::author(after).is_none() {
            return None;
        }
        const PARTING: [char; 7] = [' ', '-', '–', '—', ',', ':', '|'];
        let before = before.trim_end_matches(['(', '[']).trim_end_matches(PARTING);
        let after = after.trim_start_matches(['.', ')', ']']).trim_start_matches(PARTING);
        Some((format!("{before} {after}").trim().to_owned(), points))
    })
}

/// What stands before "25", "10 + 30" or "8 * 100" at the end of the text, and the terms of that if it is a sum.
fn trailing_sum(text: &str) -> Option<(&str, Vec<u32>)> {
    let (mut rest, mut terms) = (text.trim_end(), Vec::new());
    loop {
        let before = rest.trim_end_matches(|c: char| c.is_ascii_alphanumeric());
        // A nought is easily read as a letter.
        terms.insert(0, rest[before.len()..].replace(['o', 'O'], "0").parse().ok()?);
        match before.trim_end().strip_suffix(['+', '*', '×']).map(str::trim_end) {
            Some(more) if more.ends_with(|c: char| c.is_ascii_digit()) => rest = more,
            _ if text[before.len()..].contains(['*', '×']) => return Some((before, Vec::new())),
            _ => return Some((before, terms)),
        }
    }
}

/// Parts "a.1.1 - a.1.3: name" after its number or range. A date that follows belongs to the name.
fn split_label(text: &str) -> (&str, &str) {
    let number_end = |from: usize| {
        let rest = &text[from..];
        let lettered = rest.strip_prefix(|c: char| c.is_ascii_alphabetic()).and_then(|rest| rest.strip_prefix('.'));
        let figures = lettered.unwrap_or(rest);
        let after = figures.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
        figures.starts_with(|c: char| c.is_ascii_digit()).then(|| text.len() - after.len())
    };
    let Some(first) = number_end(0).filter(|&end| !text[end..].starts_with(['/', 'x'])) else { return ("", text) };
    let second = text[first..].trim_start().strip_prefix('-').map(str::trim_start);
    text.split_at(second.and_then(|second| number_end(text.len() - second.len())).unwrap_or(first))
}

/// Reads "7", "1-6", "2.3", "2.3 - 2.4" and "5.9-10".
fn numbers(label: &str) -> Option<RangeInclusive<u32>> {
    let parts = |text: &str| -> Vec<u16> { text.split(|c: char| !c.is_ascii_digit()).flat_map(str::parse).collect() };
    let (first, last) = label.split_once('-').unwrap_or((label, ""));
    let first = parts(first);
    let (round, start) = match first[..] {
        [puzzle] => (0, puzzle),
        [round, puzzle] => (round, puzzle),
        _ => return None,
    };
    let end = parts(last).last().map_or(start, |&end| end.max(start));
    let [start, end] = [start, end].map(|puzzle| u32::from(round) * PUZZLES_A_ROUND + u32::from(puzzle));
    Some(start..=end)
}
