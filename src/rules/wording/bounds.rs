//! The bounds that words set. "At least 5", "more than 4" and "never under 5" are one, and "at most 4" its opposite.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::terms::{Class, Term};

#[derive(Clone, Copy, Debug)]
pub(super) struct Bound {
    /// As it is written.
    pub number: i32,
    is_lower: bool,
    /// Whether the number itself is ruled out.
    is_strict: bool,
}

impl Bound {
    pub fn all_in(terms: &[Term]) -> Vec<Self> {
        let terms = terms.iter().filter(|term| term.class != Class::Filler && !term.is("must")).collect_vec();
        let at = |at: usize| {
            let number =
                terms[at].name.parse().ok().filter(|&number| terms[at].class == Class::Number && number > 1)?;
            let before = terms[..at]
                .iter()
                .rfind(|term| !term.is("difference sum"))
                .filter(|term| term.is("atleast atmost greater less"));
            let word = before.or(terms.get(at + 1).filter(|term| term.is("atleast atmost")))?;
            let (is_lower, is_strict) = (word.is("atleast greater"), word.is("greater less"));
            let counts_cells = terms.get(at + 1).is_some_and(|next| next.is("digit cell"));
            let (is_lower, is_strict) = (is_lower != word.is_denied, is_strict != word.is_denied);
            (!counts_cells).then_some(Self { number, is_lower, is_strict })
        };
        (0..terms.len()).filter_map(at).collect()
    }

    pub fn with(self, number: Option<i32>) -> Self {
        Self { number: number.unwrap_or(self.number), ..self }
    }

    /// The first or last number that keeps it.
    pub fn limit(self) -> i32 {
        self.number + i32::from(self.is_strict) * if self.is_lower { 1 } else { -1 }
    }

    pub fn allowed(self) -> RangeInclusive<i32> {
        if self.is_lower { self.limit()..=i32::MAX } else { i32::MIN..=self.limit() }
    }
}
