//! A sentence, or a part of one, that may state a rule, and how far the words of some kinds cover it.

use super::likeness::{self, Profile, Vector};
use super::scope::Scope;
use super::terms::{Class, Term, any, key_numbers};
use crate::rules::Kind;

/// What a kind gains in likeness when a sentence calls it by name.
const NAMED: f32 = 0.35;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Rule,
    /// It says what holds where there is no mark.
    Converse,
    /// It only says what may be, as rules that are spelt out for beginners do.
    Permission,
    /// It explains a rule or the board: in brackets, as a note, or with no demand of its own.
    Aside,
    /// A rule in another language. Its words may propose a kind, but none is known to say all that it does.
    Foreign,
    /// A title that is the name of a kind.
    Title,
    /// A name within a longer title, which may be a pun.
    Allusion,
}

pub(crate) struct Statement {
    /// The whole sentence, as it is printed.
    pub text: String,
    pub role: Role,
    pub scope: Scope,
    pub named: Vec<&'static Kind>,
    pub(super) vector: Vector,
    /// The terms of what must be so.
    demanded: Vec<Term>,
    allows_repeats: bool,
}

/// What is left of a statement when the words of some kinds are taken away.
#[derive(Debug)]
pub(crate) struct Remainder {
    /// From 0 to 1, by weight.
    pub share: f32,
    /// It demands something that those kinds never speak of.
    pub says_more: bool,
    /// It allows what they forbid, or turns on another number.
    pub says_otherwise: bool,
}

/// The words for a rule that is applied.
pub(crate) struct Wording<'a> {
    pub(super) profile: &'a Profile,
    pub(super) parameters: Vec<String>,
    pub(super) is_exhaustive: bool,
}

impl Statement {
    pub(super) fn new(text: &str, role: Role, terms: &[Term], demanded: Vec<Term>, named: Vec<&'static Kind>) -> Self {
        let allows_repeats = terms
            .split(|term| term.class == Class::Pause)
            .any(|clause| any(clause, "repeat") && clause.iter().any(|term| term.is("may") && !term.is_denied));
        let (scope, vector) = (Scope::of(terms), Vector::of(terms));
        Self { text: text.into(), role, scope, named, vector, demanded, allows_repeats }
    }

    pub(super) fn likeness(&self, profile: &Profile) -> f32 {
        match (self.role, self.named.contains(&profile.kind)) {
            (Role::Title | Role::Allusion, is_named) => f32::from(is_named),
            // A remark in passing is no rule of the whole grid whose main demand it leaves out.
            (Role::Aside, false) if profile.kind.has_no_marks() && !self.has_a_demand_of(profile) => {
                profile.likeness(&self.vector) / 2.0
            }
            (_, is_named) => (profile.likeness(&self.vector) + NAMED * f32::from(is_named)).min(1.0),
        }
    }

    /// Whether it speaks of anything on which a kind's rule turns, if that has such a thing.
    pub(super) fn has_a_demand_of(&self, profile: &Profile) -> bool {
        let mut decisive = profile.terms.iter().filter(|term| term.class == Class::Decisive).peekable();
        let is_said = |term: &Term| self.demanded.iter().any(|own| own.name == term.name || mirrors(own, term));
        decisive.peek().is_none() || decisive.any(is_said)
    }

    pub fn numbers(&self) -> impl Iterator<Item = i32> {
        self.demanded.iter().filter(|term| term.class == Class::Number).filter_map(|term| term.name.parse().ok())
    }

    /// `size` is the grid's, which rules that speak of 9 mean too.
    pub fn remainder(&self, wordings: &[Wording<'_>], size: usize) -> Remainder {
        let known = || wordings.iter().flat_map(|wording| &wording.profile.terms);
        let is_parameter = |term: &Term| wordings.iter().any(|wording| wording.parameters.contains(&term.name));
        let is_covered = |term: &Term| is_parameter(term) || known().any(|own| own.name == term.name);
        let telling = || self.demanded.iter().filter(|term| term.is_telling());
        // Other numbers than the key ones name rows, or count cells.
        let keys: Vec<_> = key_numbers(&self.demanded).iter().map(i32::to_string).collect();
        let is_incidental = |term: &Term| term.class == Class::Number && !keys.contains(&term.name);
        let weight = |term: &Term| likeness::weight(term) * if is_incidental(term) { 0.2 } else { 1.0 };
        let weigh = |terms: &mut dyn Iterator<Item = &Term>| terms.map(weight).sum::<f32>();
        let share = weigh(&mut telling().filter(|term| !is_covered(term))) / weigh(&mut telling()).max(f32::EPSILON);
        // A rise is a fall from the other end, and a text may say both.
        let is_restated = |term: &Term| telling().any(|other| mirrors(other, term) && is_covered(other));
        let is_lacking = |term: &Term| {
            term.class == Class::Decisive && !is_restated(term) && !wordings.iter().any(|own| own.covers(term))
        };
        let is_too_strict =
            self.allows_repeats && !wordings.is_empty() && wordings.iter().all(Wording::forbids_repeats);
        Remainder {
            share,
            says_more: self.role != Role::Permission && telling().any(is_lacking),
            says_otherwise: is_too_strict || self.has_other_numbers(wordings, size),
        }
    }

    /// Whether it and the wordings each turn on a number, and not on the same one.
    fn has_other_numbers(&self, wordings: &[Wording<'_>], size: usize) -> bool {
        let is_key = |number: &i32| ![1, 9, size as i32].contains(number);
        let stated: Vec<_> = key_numbers(&self.demanded).into_iter().filter(is_key).collect();
        let differs = |wording: &Wording<'_>| {
            let own: Vec<_> = wording.numbers().filter(is_key).collect();
            !own.is_empty() && !stated.iter().any(|number| own.contains(number) || wording.mentions(*number))
        };
        self.role == Role::Rule && !stated.is_empty() && !wordings.is_empty() && wordings.iter().all(differs)
    }
}

impl Wording<'_> {
    fn covers(&self, term: &Term) -> bool {
        // One text may deny what another puts the other way round, but a coded kind has all its wordings listed.
        let may_deny = !term.is_denied || self.is_exhaustive || !self.profile.kind.is_coded();
        let is_same = |own: &Term| own.name == term.name && (may_deny || own.is_denied);
        self.profile.terms.iter().any(|own| is_same(own) || (mirrors(own, term) && !self.profile.kind.is_coded()))
    }

    fn forbids_repeats(&self) -> bool {
        let kind = self.profile.kind;
        !kind.traits.is_unspoken
            && kind.file().is_none_or(|file| file.rule.holds.text.contains("distinct("))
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

/// To be greater is to have something smaller beside it.
fn mirrors(first: &Term, second: &Term) -> bool {
    first.name != second.name && ["greater less", "rise fall"].iter().any(|pair| first.is(pair) && second.is(pair))
}
