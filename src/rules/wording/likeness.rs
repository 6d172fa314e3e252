//! How alike a statement and a kind's rule are: the cosine of their terms, each weighed by how few rules have it.

use std::hash::BuildHasher;
use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;
use foldhash::quality::FixedState;
use itertools::{EitherOrBoth, Itertools};

use super::bounds::Bound;
use super::contrast::Contrast;
use super::lexicon::ENGLISH;
use super::terms::{Class, Term, entries, key_numbers, words};
use crate::puzzle::rule::{Rule, Subject};
use crate::rules::Kind;

/// What a formula's parts show that its rule speaks of, whichever words its text has for that.
const IN_FORMULAS: [(&str, &str); 19] = [
    ("% 2", "odd even"),
    ("% 10", "last digit"),
    ("sum(", "sum"),
    (" + ", "sum"),
    ("prod(", "product"),
    (" * ", "product ratio"),
    ("abs(", "difference consecutive"),
    ("max(", "greater"),
    ("min(", "less"),
    ("<", "greater less"),
    (">", "greater less"),
    ("distinct(", "distinct"),
    ("variety(", "distinct same"),
    ("nth(", "position"),
    ("number(", "spell"),
    ("pairwise(", "adjacent"),
    ("SIDES", "adjacent"),
    ("KING", "around"),
    ("KNIGHT", "knight"),
];

/// A term, or two in a row, by the hash of their names.
type Feature = u64;
/// The number of kinds whose words have each feature.
type Frequencies = HashMap<Feature, usize>;

/// Features in order with their weights, of length 1.
#[derive(Clone, Debug, Default)]
pub(super) struct Vector(Vec<(Feature, f32)>);

/// All the words for one kind.
pub(super) struct Profile {
    pub kind: &'static Kind,
    wordings: Vec<Vector>,
    pub terms: Vec<Term>,
    /// The numbers on which its rule turns.
    pub numbers: Vec<i32>,
    pub bounds: Vec<Bound>,
    pub contrast: OnceLock<Option<Contrast>>,
}

struct Index {
    frequencies: Frequencies,
    profiles: Vec<Profile>,
    places: HashMap<&'static str, usize>,
}

/// Only a text that states more than the standard rules pays for reading every rule file.
static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let texts = Kind::all().iter().map(|&kind| Texts::of(kind)).collect_vec();
    let mut frequencies = Frequencies::default();
    for feature in
        texts.iter().flat_map(|text| text.wordings.iter().flatten().map(|&(own, _)| own).sorted_unstable().dedup())
    {
        *frequencies.entry(feature).or_default() += 1;
    }
    let places = Kind::all().iter().map(|kind| kind.name()).zip(0..).collect();
    Index { places, profiles: texts.into_iter().map(|text| text.weighed(&frequencies)).collect(), frequencies }
});

pub(super) fn built_in() -> &'static [Profile] {
    &INDEX.profiles
}

pub(super) fn built_in_of(kind: &Kind) -> Option<&'static Profile> {
    Some(&INDEX.profiles[*INDEX.places.get(kind.name())?])
}

/// The lines of `wordings.txt` with this key. A user's file has none, whichever name it takes.
pub(super) fn listed(kind: &Kind, key: &'static str) -> impl Iterator<Item = &'static str> + use<> {
    static TABLE: LazyLock<HashMap<&str, Vec<(&str, &str)>>> = LazyLock::new(|| {
        let mut table = HashMap::<_, Vec<_>>::default();
        entries(include_str!("wordings.txt"))
            .for_each(|(name, key, line)| table.entry(name).or_default().push((key, line)));
        table
    });
    let lines = TABLE.get(kind.name()).filter(|_| !kind.is_users()).into_iter().flatten();
    lines.filter(move |line| line.0 == key).map(|line| line.1)
}

struct Texts {
    kind: &'static Kind,
    wordings: Vec<Vec<(Feature, f32)>>,
    terms: Vec<Term>,
    numbers: Vec<i32>,
    bounds: Vec<Bound>,
}

impl Texts {
    fn of(kind: &'static Kind) -> Self {
        let read = |text: &str| ENGLISH.terms(&words(text));
        let rule = kind.file().map(|file| &*file.rule);
        let of_formula = rule.map_or_else(String::new, of_formula);
        let is_wordless = rule.is_some_and(|rule| rule.fields.text.is_empty());
        // A user's file without a text of its own goes by the words of the kind that it replaces.
        let worded = if is_wordless { Kind::named(kind.name()).ok() } else { Some(kind) };
        let texts = worded.into_iter().flat_map(|kind| [kind.rule()].into_iter().chain(listed(kind, "says")));
        let texts = texts.map(read).chain(is_wordless.then(|| read(&of_formula))).collect_vec();
        let figure = rule.map_or("", |rule| figure_word(rule.subject()));
        let names = read(&format!("{}, {}, {figure}", kind.titles().join(", "), kind.name()));
        let with_names = |terms: &Vec<Term>| {
            let names = features(&names).into_iter().map(|(name, weight)| (name, weight / 2.0));
            features(terms).into_iter().chain(names).collect()
        };
        let wordings = texts.iter().map(with_names).collect();
        let numbers = texts.iter().flat_map(|terms| key_numbers(terms)).collect();
        let bounds = texts.iter().flat_map(|terms| Bound::all_in(terms)).collect();
        Self { kind, wordings, numbers, bounds, terms: [texts.concat(), names, read(&of_formula)].concat() }
    }

    fn weighed(self, frequencies: &Frequencies) -> Profile {
        let wordings = self.wordings.into_iter().map(|features| Vector::new(features, frequencies)).collect();
        Profile {
            kind: self.kind,
            wordings,
            terms: self.terms,
            numbers: self.numbers,
            bounds: self.bounds,
            contrast: OnceLock::new(),
        }
    }
}

fn of_formula(rule: &Rule) -> String {
    let formula = &rule.holds.text;
    let parts = IN_FORMULAS.iter().filter(|(part, _)| formula.contains(part)).map(|&(_, words)| words);
    let numbers = formula.split(|letter: char| !letter.is_numeric()).filter(|number| !["", "0", "1"].contains(number));
    parts.chain(numbers).chain(rule.fields.liars.map(|_| "wrong")).join(", ")
}

fn figure_word(subject: Subject) -> &'static str {
    match subject {
        Subject::Line | Subject::Link => "line",
        Subject::Thermo => "thermometer",
        Subject::Arrow | Subject::Pointer => "arrow",
        Subject::Cage => "cage",
        Subject::Shading => "shaded",
        Subject::Edge => "separated",
        Subject::Corner => "around",
        Subject::Margin => "outside",
        Subject::Cell | Subject::None | Subject::Given => "",
    }
}

/// Each term, each denial, and each two telling terms in a row, with what it counts for.
fn features(terms: &[Term]) -> Vec<(Feature, f32)> {
    let mut features = Vec::new();
    for term in terms.iter().filter(|term| emphasis(term) > 0.0) {
        let is_denied = term.is_denied && term.class != Class::Number;
        features.push((feature(&term.name, ""), emphasis(term) * if is_denied { 0.5 } else { 1.0 }));
        features.extend(is_denied.then(|| (feature("not", &term.name), 0.6 * emphasis(term))));
    }
    let pairs = terms.iter().filter(|term| term.is_telling()).tuple_windows();
    features.extend(pairs.map(|(a, b)| (feature(&a.name, &b.name), 0.35)));
    features
}

fn feature(first: &str, second: &str) -> Feature {
    FixedState::default().hash_one((first, second))
}

fn emphasis(term: &Term) -> f32 {
    match term.class {
        Class::Filler | Class::Pause | Class::Cue => 0.0,
        Class::Plain if term.is("distinct repeat") => 1.0,
        Class::Plain if term.is("must only if all normal rules apply sudoku given equals") => 0.15,
        Class::Colour => 0.35,
        Class::Plain | Class::Unlisted => 0.5,
        Class::Mark | Class::Relation | Class::Number => 1.0,
        Class::Decisive => 1.4,
    }
}

fn rarity(feature: Feature, frequencies: &Frequencies) -> f32 {
    // A word that hardly any rule has is more often a flourish than a key.
    const RAREST: usize = 4;
    (Kind::all().len() as f32 / (frequencies.get(&feature).unwrap_or(&0) + RAREST) as f32).ln() + 0.5
}

/// What a term counts for.
pub(super) fn weight(term: &Term) -> f32 {
    emphasis(term) * rarity(feature(&term.name, ""), &INDEX.frequencies)
}

impl Vector {
    pub fn of(terms: &[Term]) -> Self {
        Self::new(features(terms), &INDEX.frequencies)
    }

    fn new(mut weights: Vec<(Feature, f32)>, frequencies: &Frequencies) -> Self {
        weights.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(b.1.total_cmp(&a.1)));
        weights.dedup_by_key(|&mut (feature, _)| feature);
        weights.iter_mut().for_each(|(feature, weight)| *weight *= rarity(*feature, frequencies));
        let length = exact_sum(weights.iter().map(|(_, weight)| weight * weight)).sqrt();
        weights.iter_mut().for_each(|(_, weight)| *weight /= length);
        Self(weights)
    }

    pub fn likeness(&self, other: &Self) -> f32 {
        let pairs = self.0.iter().merge_join_by(&other.0, |a, b| a.0.cmp(&b.0));
        exact_sum(pairs.filter_map(EitherOrBoth::both).map(|(a, b)| a.1 * b.1))
    }
}

/// Hashes differ between processors, so the order of the parts must not matter.
fn exact_sum(parts: impl Iterator<Item = f32>) -> f32 {
    parts.map(f64::from).sum::<f64>() as f32
}

impl Profile {
    pub fn of(kind: &'static Kind) -> Self {
        Texts::of(kind).weighed(&INDEX.frequencies)
    }

    /// From 0 to 1, for the nearest of its wordings.
    pub fn likeness(&self, statement: &Vector) -> f32 {
        self.wordings.iter().map(|wording| statement.likeness(wording)).fold(0.0, f32::max)
    }
}
