//! How likely a word is to be spelt so, to choose between the model's readings of it.
//!
//! A letter that straddles two of the model's steps may be read twice, and that is its commonest slip.

use super::language;

/// The letters that English words often double.
const OFTEN_DOUBLED: &str = "elos";
const SOMETIMES_DOUBLED: &str = "bcdfgmnprtz";
// Odds against a word with no doubled letter.
const SOMETIMES: f32 = 0.3;
const HARDLY_EVER: f32 = 0.02;
const USUAL_WORD: f32 = 10.0;

pub(super) fn plausibility(word: &str) -> f32 {
    let letters: Vec<char> = word.chars().map(|c| c.to_ascii_lowercase()).collect();
    let doubled = (1..letters.len()).filter(|&at| letters[at] == letters[at - 1] && !letters[at].is_ascii_digit());
    let odds = doubled.map(|at| match letters[at] {
        _ if at == 1 || letters[at - 2] == letters[at] => HARDLY_EVER,
        letter if OFTEN_DOUBLED.contains(letter) => 1.0,
        letter if SOMETIMES_DOUBLED.contains(letter) => SOMETIMES,
        _ => HARDLY_EVER,
    });
    let is_usual = language::words(word).count() == 1 && language::is_usual_word(word);
    odds.product::<f32>() * if is_usual { USUAL_WORD } else { 1.0 }
}
