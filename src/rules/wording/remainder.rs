//! How far the words of the rules that are applied cover a statement, and where they depart from it.

use itertools::Itertools;

use super::bounds::Bound;
use super::likeness::{self, Profile};
use super::statement::{Role, Statement};
use super::terms::{Class, Term, any, key_numbers};
use crate::puzzle::formula::Function;

const BOUNDING: &str = "atleast atmost greater less";
/// To deny one of these is to demand another, so a rule may be put either way.
const COMPLEMENTED: &str = "odd even greater less rise fall steady consecutive difference alternate";

/// What is left of a statement when the words of some kinds are taken away.
#[derive(Debug)]
pub(crate) struct Remainder {
    /// From 0 to 1, by weight.
    pub share: f32,
    /// It demands something that those kinds never speak of.
    pub says_more: bool,
    /// It allows what they forbid, forbids what they demand, or turns on another number.
    pub says_otherwise: bool,
    /// It has "not even" for their "odd", or "less" for "greater". Only the solver can tell if that is their rule.
    pub is_turned_round: bool,
}

/// The words for a rule that is applied.
pub(crate) struct Wording<'a> {
    pub(super) profile: &'a Profile,
    pub(super) parameters: Vec<String>,
    pub(super) is_exhaustive: bool,
}

struct Comparison<'a> {
    statement: &'a Statement,
    wordings: &'a [Wording<'a>],
    /// The statement's telling terms, without those of a bound that a wording has too.
    telling: Vec<&'a Term>,
    bounds: Vec<Bound>,
    shares_a_bound: bool,
    /// Its key numbers, but for 1 and the highest digit. Other numbers name rows, or count cells.
    keys: Vec<i32>,
}

impl Statement {
    /// `size` is the grid's, which rules that speak of 9 mean too.
    pub fn remainder(&self, wordings: &[Wording<'_>], size: usize) -> Remainder {
        let bounds = Bound::all_in(&self.demanded);
        let known = wordings.iter().flat_map(Wording::bounds).map(Bound::allowed).collect_vec();
        let shares_a_bound = bounds.iter().any(|bound| known.contains(&bound.allowed()));
        let is_of_bound =
            |term: &Term| term.is(BOUNDING) || bounds.iter().any(|bound| bound.number.to_string() == term.name);
        let telling = self.demanded.iter().filter(|term| term.is_telling() && !(shares_a_bound && is_of_bound(term)));
        let keys = key_numbers(&self.demanded).into_iter().filter(|&key| !is_usual(key, size) && !shares_a_bound);
        let (telling, keys) = (telling.collect(), keys.collect());
        let comparison = Comparison { statement: self, wordings, telling, bounds, shares_a_bound, keys };
        let is_rule = self.role == Role::Rule && !wordings.is_empty();
        let is_too_strict =
            self.allows_repeats && !wordings.is_empty() && wordings.iter().all(Wording::forbids_repeats);
        Remainder {
            share: comparison.share(),
            says_more: (self.role != Role::Permission && comparison.lacks_a_demand(size))
                || (is_rule && comparison.narrows()),
            says_otherwise: is_too_strict
                || (is_rule && (comparison.has_other_numbers(size) || comparison.denies_a_demand())),
            is_turned_round: is_rule && comparison.is_turned_round(),
        }
    }
}

fn is_usual(number: i32, size: usize) -> bool {
    [1, 9, size as i32].contains(&number)
}

/// As in "sum to 5 or 15". Where two looks are named, each has one of the numbers instead.
fn offers_a_choice(terms: &[Term]) -> bool {
    let mut threes = terms.iter().filter(|term| term.class != Class::Filler).tuple_windows();
    threes.any(|(measure, a, b)| measure.is("sum product") && [a.class, b.class] == [Class::Number; 2])
}

impl Comparison<'_> {
    fn known(&self) -> impl Iterator<Item = &Term> {
        self.wordings.iter().flat_map(|wording| &wording.profile.terms)
    }

    fn knows(&self, concepts: &str) -> bool {
        self.known().any(|own| own.is(concepts))
    }

    fn is_covered(&self, name: &str) -> bool {
        self.wordings.iter().any(|wording| wording.parameters.iter().any(|own| own == name))
            || self.known().any(|own| own.name == name)
    }

    fn is_as_worded(&self, term: &Term) -> bool {
        self.known().any(|own| (&own.name, own.is_denied) == (&term.name, term.is_denied))
    }

    /// A rise is a fall from the other end, and a text may say both.
    fn is_restated(&self, term: &Term) -> bool {
        self.telling.iter().any(|other| other.mirrors(term) && self.is_covered(&other.name))
    }

    /// Each two terms that follow one another, with no filler between them.
    fn pairs(&self) -> impl Iterator<Item = (&Term, &Term)> {
        self.statement.demanded.iter().filter(|term| term.class != Class::Filler).tuple_windows()
    }

    fn share(&self) -> f32 {
        let keys = key_numbers(&self.statement.demanded).iter().map(i32::to_string).collect_vec();
        let is_incidental = |term: &Term| term.class == Class::Number && !keys.contains(&term.name);
        let weight = |term: &&Term| likeness::weight(term) * if is_incidental(term) { 0.2 } else { 1.0 };
        let left: f32 = self.telling.iter().filter(|term| !self.is_covered(&term.name)).map(weight).sum();
        left / self.telling.iter().map(weight).sum::<f32>().max(f32::EPSILON)
    }

    fn lacks_a_demand(&self, size: usize) -> bool {
        let is_lacking = |term: &&Term| {
            term.class == Class::Decisive
                && !self.is_restated(term)
                && !self.wordings.iter().any(|own| own.covers(term))
        };
        // As in "no cage holds a 4".
        let rules_out = |(verb, digit): (&Term, &Term)| {
            let is_new =
                digit.class == Class::Number && !self.is_covered(&digit.name) && digit.name != size.to_string();
            verb.is("holds adjacent") && digit.is_denied && is_new
        };
        self.telling.iter().any(is_lacking) || self.pairs().any(rules_out)
    }

    /// Whether small words, which weigh little, make another rule of it.
    fn narrows(&self) -> bool {
        let (terms, is_coded) = (&self.statement.demanded, self.wordings.iter().all(|own| own.profile.kind.is_coded()));
        // Otherwise a number may be what its marks are labelled with.
        let has_own_numbers = (is_coded && !self.bounds.is_empty())
            || (self.known().any(|own| own.class == Class::Number)
                && self
                    .wordings
                    .iter()
                    .all(|own| own.profile.kind.file().is_none_or(|file| !file.rule.reads_labels())));
        let loosens = |(measure, bound): (&Term, &Term)| measure.class == Class::Decisive && bound.is("atleast atmost");
        let is_diagonal = terms.iter().any(|term| term.is("diagonal") && !term.is_denied) && any(terms, "adjacent");
        let is_choice_known = self.wordings.iter().any(|own| offers_a_choice(&own.profile.terms));
        (self.pairs().any(loosens) && !self.knows(BOUNDING))
            || (offers_a_choice(terms) && !is_choice_known && self.statement.scope.looks.len() == 1)
            || (is_diagonal && !self.knows("diagonal corner around king"))
            || (any(terms, "place")
                && !self.statement.scope.names_marks()
                && self.telling.iter().any(|own| own.is_demand()))
            || (is_coded
                && any(terms, "lacks")
                && self.knows("appears")
                && !self.knows("lacks")
                && !self.is_exhaustive())
            || (has_own_numbers && self.keys.iter().any(|key| !self.is_covered(&key.to_string())))
    }

    fn is_exhaustive(&self) -> bool {
        self.wordings.iter().any(|own| own.is_exhaustive)
    }

    /// Whether it and the wordings each turn on a number or a bound, and not on the same one.
    fn has_other_numbers(&self, size: usize) -> bool {
        let differs = |wording: &Wording<'_>| {
            let own = wording.numbers().filter(|&number| !is_usual(number, size)).collect_vec();
            !own.is_empty() && !self.keys.iter().any(|number| own.contains(number) || wording.mentions(*number))
        };
        let is_bounded = self.wordings.iter().all(|own| own.bounds().next().is_some());
        let is_exact = !self.keys.is_empty() && !any(&self.statement.demanded, BOUNDING);
        (!self.keys.is_empty() && self.wordings.iter().all(differs))
            || (is_bounded && !self.shares_a_bound && (is_exact || !self.bounds.is_empty()))
    }

    fn denies_a_demand(&self) -> bool {
        let is_denied = |term: &&Term| {
            let is_main = (term.class == Class::Decisive && !term.is(COMPLEMENTED)) || term.is("between");
            let is_also_demanded = self.telling.iter().any(|own| own.name == term.name && !own.is_denied);
            is_main && term.is_denied && self.is_covered(&term.name) && !self.is_as_worded(term) && !is_also_demanded
        };
        self.telling.iter().any(is_denied) && !self.is_exhaustive()
    }

    fn is_turned_round(&self) -> bool {
        let is_turned =
            |term: &&Term| term.class == Class::Decisive && !self.is_restated(term) && !self.is_as_worded(term);
        (!self.shares_a_bound && !self.bounds.is_empty())
            || (self.telling.iter().any(is_turned) && !self.is_exhaustive())
    }
}

impl Wording<'_> {
    fn covers(&self, term: &Term) -> bool {
        // One text may deny what another puts the other way round, but a coded kind has all its wordings listed.
        let may_deny = !term.is_denied || self.is_exhaustive || !self.profile.kind.is_coded();
        let is_same = |own: &Term| own.name == term.name && (may_deny || own.is_denied);
        self.profile.terms.iter().any(|own| is_same(own) || (own.mirrors(term) && !self.profile.kind.is_coded()))
    }

    /// With the number that the rule is applied with, if that is a parameter.
    fn bounds(&self) -> impl Iterator<Item = Bound> {
        let parameter = self.parameters.first().and_then(|name| name.parse().ok());
        self.profile.bounds.iter().map(move |&bound| bound.with(parameter))
    }

    fn forbids_repeats(&self) -> bool {
        let kind = self.profile.kind;
        !kind.traits.is_unspoken
            && kind.file().is_none_or(|file| file.rule.holds.calls(Function::Distinct))
            && any(&self.profile.terms, "distinct")
            && !any(&self.profile.terms, "repeat")
    }

    fn mentions(&self, number: i32) -> bool {
        self.parameters.is_empty() && any(&self.profile.terms, &number.to_string())
    }

    fn numbers(&self) -> impl Iterator<Item = i32> {
        let usual = self.profile.numbers.iter().copied().filter(|_| self.parameters.is_empty());
        usual.chain(self.parameters.iter().filter_map(|name| name.parse().ok()))
    }
}
