//! Cuts a text into sentences, and tells the language of each.

use super::lexicon::{ENGLISH, OTHER_LANGUAGES};
use super::spelling::mend;
use super::terms::{Class, Term, words};

/// Fewer words are too few to tell a language by.
const FEWEST_WORDS: usize = 4;
const FEWEST_LETTERS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    English,
    /// One of `languages.txt`.
    Listed,
    Unknown,
}

pub(super) struct Sentence<'a> {
    pub text: &'a str,
    pub words: Vec<String>,
    pub terms: Vec<Term>,
    pub language: Language,
}

/// Unless the text `is_exact`, its letters may be misread.
pub(super) fn sentences(text: &str, is_exact: bool) -> impl Iterator<Item = Sentence<'_>> {
    split(text).into_iter().map(move |text| Sentence::read(text, is_exact))
}

fn split(paragraphs: &str) -> Vec<&str> {
    let (mut sentences, mut start) = (Vec::new(), 0);
    for (at, mark) in paragraphs.match_indices(['.', '!', '?', '\n', '•', '。']) {
        let (before, after) = (&paragraphs[start..at], &paragraphs[at + mark.len()..]);
        let is_abbreviation = ["e.g", "i.e", "E.g", " eg", " ie"].iter().any(|short| before.ends_with(short));
        let goes_on = match mark {
            // A line may be broken in the middle of a sentence.
            "\n" => !before.trim().is_empty() && (starts_midway(after) || ends_midway(before)),
            _ => {
                is_abbreviation
                    || after
                        .starts_with(|next: char| next.is_ascii_lowercase() || next.is_numeric() || ",?".contains(next))
            }
        };
        if !goes_on {
            sentences.push(paragraphs[start..at + mark.len()].trim().trim_start_matches([')', ' ']));
            start = at + mark.len();
        }
    }
    sentences.push(paragraphs[start..].trim());
    sentences.retain(|sentence| sentence.contains(char::is_alphabetic));
    sentences
}

/// A number starts a sentence only as that of an item in a list.
fn starts_midway(line: &str) -> bool {
    let rest = line.trim_start_matches(char::is_numeric);
    line.starts_with(char::is_lowercase)
        || (rest.len() < line.len() && !rest.starts_with([')', ':']) && !rest.starts_with(". "))
}

fn ends_midway(line: &str) -> bool {
    let last = ENGLISH.terms(&words(line.split_whitespace().last().unwrap_or_default()));
    last.last().is_some_and(|term| term.class == Class::Filler || term.is("comma and must not"))
}

impl<'a> Sentence<'a> {
    fn read(text: &'a str, is_exact: bool) -> Self {
        let words = words(text);
        let unlisted = |terms: &Vec<Term>| terms.iter().filter(|term| term.class == Class::Unlisted).count();
        let english = ENGLISH.terms(&words);
        let count = words.iter().filter(|word| word.contains(char::is_alphabetic)).count();
        if 3 * unlisted(&english) > count {
            let other = OTHER_LANGUAGES.iter().map(|lexicon| lexicon.terms(&words)).min_by_key(unlisted);
            if let Some(terms) = other.filter(|terms| unlisted(terms) + 1 < unlisted(&english))
                && 2 * unlisted(&terms) <= count
            {
                return Self { text, words, terms, language: Language::Listed };
            }
        }
        // Some scripts have no spaces.
        let foreign_letters = words.iter().flat_map(|word| word.chars()).filter(|letter| !letter.is_ascii()).count();
        // A question states no rule in any language.
        let is_long = (count >= FEWEST_WORDS || foreign_letters >= FEWEST_LETTERS) && !text.ends_with('?');
        let language =
            if is_long && 4 * unlisted(&english) >= 3 * count { Language::Unknown } else { Language::English };
        if is_exact {
            return Self { text, words, terms: english, language };
        }
        let words: Vec<_> = words.into_iter().flat_map(mend).collect();
        // A short word that is still unknown is more often a scrap of another than a word.
        let mut terms = ENGLISH.terms(&words);
        terms.retain(|term| term.class != Class::Unlisted || term.name.len() >= FEWEST_LETTERS);
        Self { text, terms, words, language }
    }
}
