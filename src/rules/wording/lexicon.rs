//! Turns words into terms, in English or in another language.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use foldhash::HashMap;
use itertools::Itertools;

use super::terms::{Class, Term, entries};

/// A word that is not listed is known by so many of its letters, which drops most endings.
const STEM: usize = 5;
const NUMBER_WORDS: [&str; 13] =
    ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"];
const ORDINALS: [&str; 5] = ["second", "third", "fourth", "fifth", "sixth"];
/// Words that are written joined to the one that they deny.
const PREFIXES: [&str; 2] = ["non", "anti"];

struct Phrase {
    words: Vec<&'static str>,
    concept: &'static str,
    class: Class,
}

#[derive(Default)]
pub(super) struct Lexicon {
    /// By their first two bytes.
    phrases: HashMap<&'static [u8], Vec<Phrase>>,
}

static CLASSES: LazyLock<BTreeMap<&str, Class>> = LazyLock::new(|| {
    let class = |heading| match heading {
        "filler" => Some(Class::Filler),
        "pause" => Some(Class::Pause),
        "plain" => Some(Class::Plain),
        "mark" => Some(Class::Mark),
        "colour" => Some(Class::Colour),
        "relation" => Some(Class::Relation),
        "decisive" => Some(Class::Decisive),
        "cue" => Some(Class::Cue),
        _ => None,
    };
    english().filter_map(|(heading, concept, _)| Some((concept, class(heading)?))).collect()
});

static DENIED: LazyLock<BTreeMap<&str, &str>> = LazyLock::new(|| {
    let lines = english().filter(|&(heading, ..)| heading == "denied");
    lines.flat_map(|(_, becomes, concepts)| concepts.split(' ').map(move |concept| (concept, becomes))).collect()
});

pub(super) static ENGLISH: LazyLock<Lexicon> =
    LazyLock::new(|| Lexicon::of(english().filter(|&(heading, ..)| heading != "denied")));

pub(super) static OTHER_LANGUAGES: LazyLock<Vec<Lexicon>> = LazyLock::new(|| {
    let languages = entries(include_str!("languages.txt")).chunk_by(|&(language, ..)| language);
    let punctuation = || english().filter(|&(heading, concept, _)| heading == "pause" && concept != "and");
    languages.into_iter().map(|(_, lines)| Lexicon::of(lines.chain(punctuation()))).collect()
});

fn english() -> impl Iterator<Item = (&'static str, &'static str, &'static str)> {
    entries(include_str!("concepts.txt"))
}

impl Lexicon {
    fn of(lines: impl Iterator<Item = (&'static str, &'static str, &'static str)>) -> Self {
        let mut lexicon = Self::default();
        for (_, concept, phrases) in lines {
            for words in phrases.split(' ').map(|phrase| phrase.split('_').collect_vec()) {
                let class = CLASSES[concept];
                lexicon.phrases.entry(opening(words[0])).or_default().push(Phrase { words, concept, class });
            }
        }
        lexicon
    }

    /// Each word or stem that it lists.
    pub fn vocabulary(&self) -> impl Iterator<Item = (&'static str, Class)> {
        self.phrases.values().flatten().flat_map(|phrase| phrase.words.iter().map(|&word| (word, phrase.class)))
    }

    pub fn terms(&self, words: &[String]) -> Vec<Term> {
        let (mut terms, mut rest) = (Vec::new(), words);
        while let Some(word) = rest.first() {
            let found = self.longest_phrases(rest);
            let length = match (range(rest), found.first()) {
                (Some((length, highest)), _) => {
                    terms.extend([Term::new("range", Class::Plain), Term::new(format!("1-{highest}"), Class::Cue)]);
                    length
                }
                (None, Some(phrase)) => {
                    terms.extend(found.iter().map(|phrase| Term::new(phrase.concept, phrase.class)));
                    phrase.words.len()
                }
                (None, None) => {
                    terms.extend(self.unlisted(word));
                    1
                }
            };
            rest = &rest[length..];
        }
        deny(&mut terms);
        with_shading(terms)
    }

    fn longest_phrases(&self, words: &[String]) -> Vec<&Phrase> {
        let starts = |phrase: &&Phrase| {
            phrase.words.len() <= words.len() && phrase.words.iter().zip(words).all(|(known, word)| fits(known, word))
        };
        let phrases = self.phrases.get(opening(&words[0])).into_iter().flatten().filter(starts);
        // A word that is listed whole is not also the ending of a stem.
        phrases.max_set_by_key(|phrase| (phrase.words.len(), phrase.words.iter().all(|word| !word.ends_with('*'))))
    }

    fn unlisted(&self, word: &str) -> Vec<Term> {
        let mut denied = PREFIXES.iter().filter_map(|prefix| word.strip_prefix(prefix)).filter(|rest| rest.len() > 3);
        if let Some(rest) = denied.next().filter(|rest| !PREFIXES.iter().any(|prefix| rest.starts_with(prefix))) {
            return self.terms(&["non".into(), rest.into()]);
        }
        vec![match number(word) {
            Some(number) => Term::new(number.to_string(), Class::Number),
            None if is_sample(word) => Term::new(if word.contains('r') { "place" } else { "sample" }, Class::Cue),
            None => Term::new(word.trim_end_matches('s').chars().take(STEM).collect::<String>(), Class::Unlisted),
        }]
    }
}

fn opening(word: &str) -> &[u8] {
    &word.as_bytes()[..word.len().min(2)]
}

pub(super) fn fits(known: &str, word: &str) -> bool {
    // Words are short and mostly differ early, so a plain loop is quicker than a call that compares memory.
    let shared = known.bytes().zip(word.bytes()).take_while(|(a, b)| a == b).count();
    known.as_bytes()[shared..] == *b"*" || (shared == known.len() && shared == word.len())
}

/// In figures or in words, as a plural or an ordinal too.
fn number(word: &str) -> Option<usize> {
    let figures = ["s", "st", "nd", "rd", "th"].iter().find_map(|end| word.strip_suffix(end)).unwrap_or(word);
    let in_figures = figures.parse().ok().filter(|&number| number <= 100);
    let spelt = || NUMBER_WORDS.iter().position(|known| [word, figures].contains(known));
    in_figures.or_else(spelt).or_else(|| Some(ORDINALS.iter().position(|known| *known == word)? + 2))
}

/// A cell's name or a string of digits, as examples have them.
fn is_sample(word: &str) -> bool {
    word.contains(char::is_numeric) && word.chars().all(|letter| letter.is_numeric() || "rc".contains(letter))
}

/// The length of the words "1 to 9" that these start with, in any language and for any size, and their last number.
fn range(words: &[String]) -> Option<(usize, usize)> {
    const LINKS: [&str; 11] = ["to", "through", "thru", "bis", "a", "al", "tot", "t", "m", "az", "do"];
    const SMALLEST_GRID: usize = 4;
    (number(&words[0]) == Some(1)).then_some(())?;
    let links = words[1..].iter().take_while(|word| LINKS.contains(&word.as_str())).count();
    let highest = number(words.get(links + 1)?).filter(|&highest| highest >= SMALLEST_GRID)?;
    Some((links + 2, highest))
}

/// A grey cell is a shaded one.
fn with_shading(mut terms: Vec<Term>) -> Vec<Term> {
    let is_tint = |term: &Term| term.class == Class::Colour && !term.is("white black");
    let tinted = terms.iter().tuple_windows().positions(|(a, b)| is_tint(a) && b.is("cell region box")).collect_vec();
    tinted.into_iter().rev().for_each(|at| terms.insert(at + 1, Term::new("shade", Class::Mark)));
    terms
}

/// Carries each "not" on to the end of its clause, and each "non" to the next word.
fn deny(terms: &mut [Term]) {
    let (mut follows_not, mut follows_non) = (false, false);
    for term in terms {
        follows_not = term.is("not") || (follows_not && term.class != Class::Pause);
        let is_denied = follows_not || follows_non;
        follows_non = term.is("non") || (follows_non && term.class == Class::Filler);
        if is_denied && let Some(&becomes) = DENIED.get(term.name.as_str()) {
            *term = Term::new(becomes, CLASSES[becomes]);
        } else if term.is_demand() || term.is("may") || term.class == Class::Number {
            term.is_denied = is_denied;
        }
    }
}
