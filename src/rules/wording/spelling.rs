//! Forgives the slips of reading words from a picture.

use std::sync::LazyLock;

use foldhash::HashSet;
use smallvec::SmallVec;

use super::lexicon::{ENGLISH, fits};
use super::terms::{Class, words};
use crate::puzzle::rule::RuleFile;

/// A shorter word with one letter changed is too often another real word.
const SHORTEST_MENDED: usize = 5;
/// From this length a word may have two slips, and may be mended into a cue, which decides a sentence alone.
const LONG_WORD: usize = 9;
/// Everyday words that are one slip from a word of the lexicon, or that look like two of them joined.
const EVERYDAY: &str = "plain share seven eight night bring among sound wrote world based pages close level light later \
    power price trees daily today easy medium solver three";

static LISTED: LazyLock<Vec<(&str, Class)>> = LazyLock::new(|| {
    let everyday = EVERYDAY.split(' ').map(|word| (word, Class::Unlisted));
    let mut listed: Vec<_> = ENGLISH.vocabulary().chain(everyday).collect();
    listed.sort_by_key(|&(word, class)| (word, class == Class::Cue));
    listed.dedup_by_key(|&mut (word, _)| word);
    listed
});

/// The words of the built-in rules, which are real though the lexicon does not list them.
static IN_RULES: LazyLock<HashSet<String>> = LazyLock::new(|| {
    let files = RuleFile::built_in_names().filter_map(RuleFile::built_in);
    files.flat_map(|file| words(&file.sentence)).collect()
});

/// The known word that this one is a misreading of, or the two that have lost the space between them.
pub(super) fn mend(word: String) -> Vec<String> {
    if word.len() < 3 || !word.is_ascii() || LISTED.iter().any(|(known, _)| fits(known, &word)) {
        return vec![word];
    }
    let vocabulary = |with_cues: bool| LISTED.iter().filter(move |(_, class)| with_cues || *class != Class::Cue);
    let near = vocabulary(word.len() >= LONG_WORD).filter_map(|&(known, _)| Some((slips(known, &word)?, known)));
    let nearest = near.min_by_key(|&(slips, _)| slips).map(|(_, known)| vec![known.trim_end_matches('*').to_owned()]);
    let is_word = |half: &str| vocabulary(false).any(|(known, _)| fits(known, half));
    let parted = || {
        let mut halves = (2..word.len() - 1).map(|at| word.split_at(at));
        let (first, second) = halves.find(|(a, b)| word.len() > SHORTEST_MENDED && is_word(a) && is_word(b))?;
        Some(vec![first.to_owned(), second.to_owned()])
    };
    nearest.or_else(parted).filter(|_| !IN_RULES.contains(&word)).unwrap_or_else(|| vec![word])
}

/// How many letters of `word` are wrong, if it can pass for `known`. Doubled and look-alike letters do not count.
pub(super) fn slips(known: &str, word: &str) -> Option<usize> {
    let stem = known.trim_end_matches('*');
    let allowed = usize::from(stem.len().min(word.len()) >= SHORTEST_MENDED) + usize::from(stem.len() >= LONG_WORD);
    let is_stem = stem.len() < known.len();
    if word.len() + allowed + 1 < stem.len() || (!is_stem && word.len() > stem.len() + allowed + 1) {
        return None;
    }
    // Each sort of letter that the word lacks takes a slip, which rules out nearly all words at a glance.
    let sorts = |word: &str| word.bytes().fold(0_u32, |sorts, letter| sorts | 1 << (shape(letter) % 32));
    if (sorts(stem) & !sorts(word) & !sorts("rnm")).count_ones() as usize > allowed {
        return None;
    }
    let (stem, word) = (shapes(stem), shapes(word));
    // The last row of the edit table has the distance to each start of the word, which a stem is compared with.
    let mut costs: SmallVec<[usize; 32]> = (0..=word.len()).collect();
    for (row, a) in stem.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut costs[0], row + 1);
        for (column, b) in word.iter().enumerate() {
            let cost = (diagonal + usize::from(a != b)).min(costs[column] + 1).min(costs[column + 1] + 1);
            diagonal = std::mem::replace(&mut costs[column + 1], cost);
        }
        if costs.iter().all(|&cost| cost > allowed) {
            return None;
        }
    }
    let cost = if is_stem && stem.len() > SHORTEST_MENDED { costs.iter().min() } else { costs.last() };
    cost.copied().filter(|&cost| cost <= allowed)
}

fn shape(letter: u8) -> u8 {
    match letter {
        b'0' => b'o',
        b'1' | b'i' => b'l',
        b'c' => b'e',
        other => other,
    }
}

fn shapes(word: &str) -> SmallVec<[u8; 32]> {
    let mut shapes = SmallVec::new();
    for letter in word.bytes() {
        match shapes.last_mut() {
            Some(last @ b'r') if letter == b'n' => *last = b'm',
            _ => shapes.push(shape(letter)),
        }
    }
    shapes.dedup();
    shapes
}
