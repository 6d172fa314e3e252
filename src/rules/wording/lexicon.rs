//! Turns a sentence into the concepts that it speaks of, forgiving the slips of reading it from a picture.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

pub(super) type Concepts = BTreeSet<&'static str>;

/// A shorter word with one letter changed is too often another real word.
const SHORTEST_MENDED: usize = 5;
/// From this length a word may have two slips, and may be mended into a concept that makes a puzzle unsupported.
const LONG_WORD: usize = 9;
/// Everyday words that are one slip from a word of the lexicon, or that look like two of them joined.
const EVERYDAY: &str = "there these those three where while which whole other order place places plain start share \
    shares shared small still would never ever seven eight night thing things bring being using along among found \
    round sound count point points write wrote words world based cases pages clues close lines fill filled fields \
    contain contains contained exactly direction directions solution solve solved appear appears following inside \
    into onto cannot another itself within together however number rounded closed stand stands holds means spell \
    spells either enter entered empty level read reads light might later letter letters lower power makes marks";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Class {
    Neutral,
    Mark,
    Relation,
    Foreign,
    Aside,
}

pub(super) struct Lexicon {
    /// Each phrase's words, and its concept.
    phrases: Vec<(Vec<&'static str>, &'static str)>,
    classes: BTreeMap<&'static str, Class>,
}

pub(super) static LEXICON: LazyLock<Lexicon> = LazyLock::new(|| {
    let mut lexicon = Lexicon { phrases: Vec::new(), classes: BTreeMap::new() };
    for (heading, concept, phrases) in entries(include_str!("concepts.txt")) {
        let class = match heading {
            "mark" => Class::Mark,
            "relation" => Class::Relation,
            "foreign" => Class::Foreign,
            "aside" => Class::Aside,
            _ => Class::Neutral,
        };
        lexicon.classes.insert(concept, class);
        lexicon.phrases.extend(phrases.split(' ').map(|phrase| (phrase.split('_').collect(), concept)));
    }
    lexicon
});

/// The `key: value` lines of a table, each with the `[heading]` that it stands under.
pub(super) fn entries(table: &'static str) -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    let mut heading = "";
    table.lines().filter(|line| !line.starts_with('#')).filter_map(move |line| {
        if let Some((name, _)) = line.strip_prefix('[').and_then(|rest| rest.split_once(']')) {
            heading = name;
            return None;
        }
        line.split_once(": ").map(|(key, value)| (heading, key, value))
    })
}

/// In lower case and without apostrophes. A slash in quotes names a direction and becomes a word, as does
/// a pair of empty quotes: the `lines` model knows no backslash.
pub(super) fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace(['\'', '’'], "").replace(['“', '”'], "\"").replace('×', "x");
    let text = text
        .replace('\\', " slash ")
        .replace("\"/", " slash ")
        .replace("\"\"", " slash ")
        .replace('ﬁ', "fi")
        .replace('ﬂ', "fl");
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).map(str::to_owned).collect()
}

impl Lexicon {
    pub fn class(&self, concept: &str) -> Option<Class> {
        self.classes.get(concept).copied()
    }

    pub fn concepts(&self, sentence: &str, is_exact: bool) -> Concepts {
        let mut words = words(sentence);
        if !is_exact {
            words = words.into_iter().flat_map(|word| self.mend(word)).collect();
        }
        let (mut concepts, mut rest) = (Concepts::new(), &words[..]);
        while !rest.is_empty() {
            let starts =
                |phrase: &[&str]| phrase.len() <= rest.len() && phrase.iter().zip(rest).all(|(p, w)| fits(p, w));
            let found: Vec<_> = self.phrases.iter().filter(|(phrase, _)| starts(phrase)).collect();
            let was_denied = concepts.contains("not") && !concepts.contains("mayrepeat");
            let longest = found.iter().map(|(phrase, _)| phrase.len()).max().unwrap_or(1);
            concepts.extend(found.iter().filter(|(phrase, _)| phrase.len() == longest).map(|(_, concept)| *concept));
            // "No digit may repeat" permits nothing.
            if was_denied && concepts.remove("mayrepeat") {
                concepts.insert("repeat");
            }
            rest = &rest[longest..];
        }
        concepts
    }

    fn knows(&self, word: &str) -> bool {
        self.phrases.iter().flat_map(|(phrase, _)| phrase).any(|known| fits(known, word))
            || EVERYDAY.split(' ').any(|known| known == word)
    }

    /// The known word that this one is a misreading of, or the two that have lost the space between them.
    fn mend(&self, word: String) -> Vec<String> {
        if word.len() < 3 || !word.is_ascii() || self.knows(&word) {
            return vec![word];
        }
        // These concepts decide a sentence alone, so a guess must not bring them in lightly.
        let is_weighty = |concept: &str| matches!(self.class(concept), Some(Class::Foreign | Class::Aside));
        let vocabulary = |with_weighty: bool| {
            let phrases = self.phrases.iter().filter(move |(_, concept)| with_weighty || !is_weighty(concept));
            phrases.flat_map(|(phrase, _)| phrase).copied().chain(EVERYDAY.split(' '))
        };
        let near = vocabulary(word.len() >= LONG_WORD).filter_map(|known| Some((slips(known, &word)?, known)));
        if let Some((_, known)) = near.min_by_key(|&(slips, _)| slips) {
            return vec![known.trim_end_matches('*').to_owned()];
        }
        let is_word = |half: &str| vocabulary(false).any(|known| fits(known, half));
        let mut halves = (2..word.len() - 1).map(|at| word.split_at(at));
        match halves.find(|(a, b)| word.len() > SHORTEST_MENDED && is_word(a) && is_word(b)) {
            Some((first, second)) => vec![first.to_owned(), second.to_owned()],
            None => vec![word],
        }
    }
}

fn fits(known: &str, word: &str) -> bool {
    known.strip_suffix('*').map_or(known == word, |stem| word.starts_with(stem))
}

/// How many letters of `word` are wrong, if it can pass for `known`. Doubled and look-alike letters do not count.
pub(super) fn slips(known: &str, word: &str) -> Option<usize> {
    let stem = known.trim_end_matches('*');
    let allowed = usize::from(stem.len().min(word.len()) >= SHORTEST_MENDED) + usize::from(stem.len() >= LONG_WORD);
    let is_stem = stem.len() < known.len();
    if word.len() + allowed + 1 < stem.len() || (!is_stem && word.len() > stem.len() + allowed + 1) {
        return None;
    }
    let (stem, word) = (shapes(stem), shapes(word));
    let mut costs: Vec<usize> = (0..=word.len()).collect();
    for (row, a) in stem.iter().enumerate() {
        let mut diagonal = std::mem::replace(&mut costs[0], row + 1);
        for (column, b) in word.iter().enumerate() {
            let cost = (diagonal + usize::from(a != b)).min(costs[column] + 1).min(costs[column + 1] + 1);
            diagonal = std::mem::replace(&mut costs[column + 1], cost);
        }
    }
    let cost = if is_stem && stem.len() > SHORTEST_MENDED { costs.iter().min() } else { costs.last() };
    cost.copied().filter(|&cost| cost <= allowed)
}

fn shapes(word: &str) -> Vec<u8> {
    let shape = |letter| match letter {
        b'0' => b'o',
        b'1' | b'i' => b'l',
        b'c' => b'e',
        other => other,
    };
    let mut shapes: Vec<u8> = word.replace("rn", "m").bytes().map(shape).collect();
    shapes.dedup();
    shapes
}
