//! The parts of a heading: "3-4. Killer Sudoku (25 points)".

use std::ops::RangeInclusive;

use super::language;

/// Words of running heads, footers and labels, which name no puzzle.
const FURNITURE: &str = "page round booklet instruction championship open cup league contest competition prix series \
    test qualifier minute example solution answer author by name total rule www com";
/// Joins the round and the puzzle of a number such as 2.14 into one, so that ranges can be compared.
const PUZZLES_A_ROUND: u32 = 1000;

#[derive(Clone, Debug, Default)]
pub(super) struct Heading {
    /// As printed.
    pub text: String,
    pub numbers: Option<RangeInclusive<u32>>,
    /// In lower case, without the number and the points.
    pub name: String,
    pub has_points: bool,
    /// Absent if it lists the points of several puzzles.
    pub points: Option<u32>,
}

impl Heading {
    pub fn parse(text: &str) -> Self {
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let lower = text.to_lowercase().replace(['–', '—'], "-");
        let score = ["point", "pts"].iter().filter_map(|unit| lower.rfind(unit)).find_map(|at| {
            let before = lower[..at].trim_end();
            let rest = before.trim_end_matches(|c: char| c.is_ascii_digit() || c == '+');
            (rest.len() < before.len()).then(|| (rest, before[rest.len()..].parse().ok()))
        });
        let rest = score.map_or(lower.as_str(), |(rest, _)| rest);
        let rest = ["puzzle ", "no.", "#"].iter().find_map(|prefix| rest.strip_prefix(prefix)).unwrap_or(rest);
        let (label, name) = rest.split_at(rest.find(char::is_alphabetic).unwrap_or(rest.len()));
        Self {
            numbers: numbers(label),
            name: language::words(name).collect::<Vec<_>>().join(" "),
            has_points: score.is_some(),
            points: score.and_then(|(_, points)| points),
            text,
        }
    }

    /// It has a name, and a number or points as only a puzzle has.
    pub fn is_of_a_puzzle(&self) -> bool {
        self.is_named() && (self.numbers.is_some() || self.has_points)
    }

    pub fn is_named(&self) -> bool {
        let is_plain = language::count(&self.name, FURNITURE) == 0;
        self.name.len() >= 2 && (is_plain || (self.numbers.is_some() && self.name.ends_with("sudoku")))
    }

    /// How many puzzles it stands over.
    pub fn count(&self) -> usize {
        self.numbers.as_ref().map_or(1, |numbers| (numbers.end() - numbers.start()) as usize + 1)
    }

    /// Whether this heading's rules also serve a later one that has none.
    pub fn covers(&self, later: &Self) -> bool {
        if later.is_named() {
            return self.name == later.name;
        }
        self.numbers.as_ref().zip(later.numbers.as_ref()).is_some_and(|(own, later)| own.contains(later.start()))
    }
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
