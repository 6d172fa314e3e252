//! Just enough English to tell instructions from an article, and either from another language.

const COMMON: &str = "the of to and is are each every that be must with or not all it from such so if can may which \
    their its any than two one once has have this there these same you only by at cannot exactly apply between";
const PUZZLE: &str = "sudoku digit number cell grid row column box boxe region square rule cage diagonal clue";
/// A neighbour on a puzzle page, whose instructions are not ours.
const OTHER_PUZZLES: &str = "kakuro crossword kenken futoshiki suguru hidato codeword wordsearch nonogram hitori suko";

pub(super) fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}

/// How many of the text's words are in the list, as they are or with an "s".
pub(super) fn count(text: &str, list: &str) -> usize {
    let is_listed = |word: &String| list.split(' ').any(|entry| word == entry || word.strip_suffix('s') == Some(entry));
    words(text).filter(is_listed).count()
}

pub(super) fn has_puzzle_word(text: &str) -> bool {
    count(text, PUZZLE) > 0
}

/// English prose has about one of the common words in three; other languages share a few by chance.
pub(super) fn is_english(text: &str) -> bool {
    let known = count(text, COMMON) + count(text, PUZZLE).saturating_sub(count(text, "sudoku region diagonal"));
    known > 0 && known * 6 >= words(text).count()
}

pub(super) fn is_instruction(text: &str) -> bool {
    is_english(text) && words(text).count() >= 3 && count(text, PUZZLE) > words(text).count() / 25
}

pub(super) fn is_of_another_puzzle(text: &str) -> bool {
    count(text, OTHER_PUZZLES) > 0 && count(text, "sudoku") == 0
}
