//! The terms in which texts are compared: concepts, numbers, and the stems of all other words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// The headings of `concepts.txt`, and two sorts of word that it does not list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Class {
    Filler,
    Pause,
    Plain,
    Mark,
    Colour,
    Relation,
    Decisive,
    Cue,
    Number,
    Unlisted,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Term {
    pub name: String,
    pub class: Class,
    /// It follows a "not" in its clause.
    pub is_denied: bool,
}

impl Term {
    pub fn new(name: impl Into<String>, class: Class) -> Self {
        Self { name: name.into(), class, is_denied: false }
    }

    /// Whether it is one of these concepts, which are parted by spaces.
    #[inline]
    pub fn is(&self, concepts: &str) -> bool {
        self.class != Class::Unlisted
            && concepts.as_bytes().split(|&letter| letter == b' ').any(|concept| concept == self.name.as_bytes())
    }

    pub fn is_demand(&self) -> bool {
        matches!(self.class, Class::Relation | Class::Decisive)
    }

    /// To be greater is to have something smaller beside it.
    pub fn mirrors(&self, other: &Self) -> bool {
        self.name != other.name && ["greater less", "rise fall"].iter().any(|pair| self.is(pair) && other.is(pair))
    }

    /// Whether it says more than the standard rules do.
    pub fn is_telling(&self) -> bool {
        self.is_demand() || matches!(self.class, Class::Mark | Class::Colour | Class::Number | Class::Unlisted)
    }
}

pub(super) fn any(terms: &[Term], concepts: &str) -> bool {
    terms.iter().any(|term| term.is(concepts))
}

/// The numbers that say how much, as in "differ by at least 5", and not how many cells.
pub(super) fn key_numbers(terms: &[Term]) -> Vec<i32> {
    let terms: Vec<_> = terms.iter().filter(|term| term.class != Class::Filler && !term.is("equals must")).collect();
    let is_key = |at: usize| {
        let follows_measure =
            at > 0 && terms[at - 1].is("sum product difference ratio greater less atleast atmost between");
        // As in "1:3", on either side of the word.
        let in_ratio = |by: isize| {
            let beside = |steps: isize| terms.get(at.checked_add_signed(by * steps)?);
            beside(1).is_some_and(|own| own.class == Class::Number) && beside(2).is_some_and(|own| own.is("ratio"))
        };
        follows_measure
            || terms.get(at + 1).is_some_and(|next| next.is("atleast atmost difference ratio"))
            || in_ratio(1)
            || in_ratio(-1)
    };
    let is_amount = |at: usize| !terms.get(at + 1).is_some_and(|next| next.is("digit cell"));
    let numbers = (0..terms.len()).filter(|&at| terms[at].class == Class::Number && is_key(at) && is_amount(at));
    numbers.filter_map(|at| terms[at].name.parse().ok()).collect()
}

/// Words in lower case, without accents and apostrophes, and the punctuation that parts clauses.
pub(super) fn words(text: &str) -> Vec<String> {
    let unaccented = || text.nfkd().filter(|&letter| !is_combining_mark(letter)).collect::<String>().to_lowercase();
    let plain = if text.is_ascii() { text.to_lowercase() } else { unaccented().replace('ß', "ss").replace('×', "x") };
    let plain = plain.replace(" - ", " , ");
    let (mut words, mut word) = (Vec::new(), String::new());
    let mut letters = plain.chars().peekable();
    while let Some(letter) = letters.next() {
        // "L'exterieur" is two words, and "can't" is one.
        let is_apostrophe = matches!(letter, '\'' | '’') && word.len() > 2;
        if letter.is_alphanumeric() {
            word.push(letter);
        } else if !is_apostrophe {
            let is_in_ratio = word.ends_with(char::is_numeric) && letters.peek().is_some_and(|next| next.is_numeric());
            words.extend((!word.is_empty()).then(|| std::mem::take(&mut word)));
            words.extend((",;:()+<>".contains(letter) && !is_in_ratio).then(|| letter.to_string()));
        }
    }
    words.extend((!word.is_empty()).then_some(word));
    words
}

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
