//! A sentence, or a part of one, that may state a rule.

use super::bounds::Bound;
use super::likeness::{Profile, Vector};
use super::scope::Scope;
use super::terms::{Class, Term, any};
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
    /// What is left of a text that is too long to weigh.
    Unread,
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
    pub(super) demanded: Vec<Term>,
    pub(super) allows_repeats: bool,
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
        let is_said = |term: &Term| self.demanded.iter().any(|own| own.name == term.name || own.mirrors(term));
        decisive.peek().is_none() || decisive.any(is_said)
    }

    pub fn numbers(&self) -> impl Iterator<Item = i32> {
        let written = self.demanded.iter().filter(|term| term.class == Class::Number);
        Bound::all_in(&self.demanded)
            .into_iter()
            .map(Bound::limit)
            .chain(written.filter_map(|term| term.name.parse().ok()))
    }
}
