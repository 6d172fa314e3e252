//! A close look at the cells of a board that someone may have played on, by the `hands` model.

use std::collections::BTreeMap;

use super::strips::{self, StripReader};
use crate::Error;
use crate::puzzle::transcript::{Spot, pooled};
use crate::vision::{Network, alphabet::ALPHABET, model};

pub(super) fn network() -> Network {
    strips::network(model!("hands"), &ALPHABET.hands.strip)
}

/// What the model makes of one cell.
#[derive(Clone, Debug)]
pub(super) struct CloseLook {
    /// Logits, in the order of `alphabet.json`.
    roles: Vec<f32>,
    /// The logits of the digits from 1, if it holds a large one.
    pub digits: [f32; 9],
    /// The log odds that it has pencil marks, and that each digit is among them.
    pub pencil: f32,
    pub marks: [f32; 9],
}

impl CloseLook {
    fn of(row: &[f32]) -> Self {
        let roles = ALPHABET.hands.roles.len();
        let nine = |start: usize| std::array::from_fn(|digit| row[start + digit]);
        Self { roles: row[..roles].into(), digits: nine(roles), pencil: row[roles + 9], marks: nine(roles + 10) }
    }

    /// The log odds of some roles against others.
    pub fn odds(&self, these: &[&str], those: &[&str]) -> f32 {
        let any = |names: &[&str]| {
            let roles = ALPHABET.hands.roles.iter().zip(&self.roles);
            pooled(roles.filter(|(role, _)| names.contains(&role.as_str())).map(|(_, &logit)| logit))
        };
        any(these) - any(those)
    }
}

pub(super) type CloseLooks = BTreeMap<Spot, CloseLook>;

pub(super) fn look(strips: &StripReader<'_>, network: &Network, spots: &[Spot]) -> Result<CloseLooks, Error> {
    let rows = strips.read(network, &ALPHABET.hands.strip, spots)?;
    Ok(rows.into_iter().map(|(spot, row)| (spot, CloseLook::of(&row))).collect())
}
