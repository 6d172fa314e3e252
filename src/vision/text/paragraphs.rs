//! Runs the lines of some prose together, and parts them where the layout shows a new paragraph.

use super::language;
use super::rows::{LINE_GAP, follows, has_words};
use crate::input::TextLine;

/// A step from line to line of this many times the shortest is a paragraph's space.
const WIDER_STEP: f32 = 1.3;
/// A hyphen after one of these is part of the spelling, and stays when a line ends with it.
const COMPOUNDS: &str = "non anti top bottom left right upper lower one two three four five six seven eight nine odd \
    even edge x";
const BULLETS: [char; 6] = ['•', '◦', '▪', '-', '–', '*'];

pub(super) fn of(lines: &[&TextLine]) -> Vec<String> {
    let step = |pair: &[&TextLine]| pair[1].bounds.max.y - pair[0].bounds.max.y;
    let shortest_step = lines.windows(2).map(step).fold(f32::MAX, f32::min);
    let measure = lines.iter().map(|line| line.bounds.size().x).fold(0.0, f32::max);
    let mut paragraphs: Vec<String> = lines.first().map(|line| line.text.clone()).into_iter().collect();
    for pair in lines.windows(2) {
        let (last, line) = (pair[0], pair[1]);
        let is_finished = language::ends_a_sentence(&last.text) || last.text.ends_with(':');
        let is_spaced = !follows(last, line, LINE_GAP) || (is_finished && step(pair) > WIDER_STEP * shortest_step);
        let had_room = measure - last.bounds.size().x > first_word_width(line) + 2.0 * line.size;
        let is_item = is_finished && (line.text.starts_with(BULLETS) || line.is_bold != last.is_bold);
        let runs_on =
            !is_finished && has_words(last) && line.text.starts_with(|c: char| c.is_lowercase() || c.is_numeric());
        match paragraphs.last_mut().filter(|_| runs_on || !(is_spaced || had_room || is_item)) {
            Some(text) => append(text, &line.text),
            None => paragraphs.push(line.text.clone()),
        }
    }
    paragraphs
}

fn first_word_width(line: &TextLine) -> f32 {
    let letters = line.text.chars().take_while(|&c| c != ' ').count();
    line.bounds.size().x * letters as f32 / line.text.chars().count().max(1) as f32
}

fn append(text: &mut String, line: &str) {
    let last_word = text.rsplit(' ').next().unwrap_or_default();
    let stem = last_word.strip_suffix(['-', '/']).filter(|stem| !stem.is_empty());
    let is_syllable = |stem: &str| {
        stem.chars().all(char::is_alphabetic)
            && language::count(stem, COMPOUNDS) == 0
            && !language::has_puzzle_word(stem)
    };
    match stem {
        Some(stem) if text.ends_with('-') && is_syllable(stem) && line.starts_with(char::is_lowercase) => {
            text.pop();
        }
        Some(_) => {}
        None => text.push(' '),
    }
    text.push_str(line);
}
