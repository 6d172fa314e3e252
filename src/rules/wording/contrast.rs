//! A rule that gives two looks a meaning each, as kropki does. A setter may swap them.

use itertools::Itertools;

use super::lexicon::ENGLISH;
use super::likeness::Vector;
use super::scope::{Look, Scope};
use super::sorting;
use super::statement::{Role, Statement};
use super::terms::{Class, Term, words};

pub(super) struct Contrast {
    pub looks: [Look; 2],
    /// What each usually demands.
    usual: [Vector; 2],
}

impl Contrast {
    pub fn in_rule(rule: &str) -> Option<Self> {
        let terms = ENGLISH.terms(&words(rule));
        let [first, second, ..] = sorting::parts(&terms)[..] else { return None };
        let named = [first, second].map(|part| Scope::of(part).looks);
        let (&a, &b) = named[0].iter().cartesian_product(&named[1]).find(|(a, b)| a.is_rival_of(**b))?;
        let demands = |part: &[Term]| {
            let is_demand = |term: &&Term| term.class == Class::Number || term.class == Class::Decisive;
            Vector::of(&part.iter().filter(is_demand).cloned().collect_vec())
        };
        Some(Self { looks: [a, b], usual: [demands(first), demands(second)] })
    }

    /// Whether a text gives each look the meaning that the other usually has.
    pub fn is_reversed_in(&self, statements: &[Statement]) -> bool {
        let Self { looks: pair, usual } = self;
        // How much likelier it is that the text gives this look the other's meaning.
        let leaning = |own: usize| {
            let is_of_look = |looks: &[Look]| looks.contains(&pair[own]) && !looks.contains(&pair[1 - own]);
            let rules = statements.iter().filter(|own| own.role == Role::Rule || own.role == Role::Converse);
            let vectors = rules.filter(|own| is_of_look(&own.scope.looks)).map(|own| &own.vector);
            vectors.map(|said| said.likeness(&usual[1 - own]) - said.likeness(&usual[own])).sum::<f32>()
        };
        leaning(0) > 0.0 && leaning(1) > 0.0
    }
}
