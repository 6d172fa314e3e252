//! Arguments against one candidate at a time, for a figure whose fillings are too many to list.

use itertools::Itertools;

use super::names::{Voice, capital, list};
use crate::solver::mask::{Mask, is_fixed, values};
use crate::solver::steps::chain;
use crate::solver::steps::position::{Effect, Position};
use crate::solver::steps::probe::Figures;

/// The most cells of a figure that is taken in at a glance.
pub(super) const SMALL_FIGURE: usize = 4;

impl Voice<'_> {
    /// Sentences that cover every candidate that goes, and whether each of those has a reason.
    pub(super) fn one_by_one(self, position: &Position, effect: &Effect, figures: Figures) -> (Vec<String>, bool) {
        let [first, second] = figures;
        if let Some(sum) = self.0.figures[first].sum.as_ref().filter(|_| first == second) {
            return (self.shortfalls(position, effect, sum), true);
        }
        let (mut sentences, mut is_reasoned) = (Vec::new(), true);
        let mut reasons: Vec<(String, Vec<(usize, Mask)>)> = Vec::new();
        for candidate @ (cell, value) in effect.candidates() {
            if let Some(chain) =
                (first != second).then(|| chain::within(self.0, position, candidate, figures)).flatten()
            {
                sentences.push(self.what_if(position, &[cell], &chain));
                continue;
            }
            let others = self.0.figures[first].cells.iter().copied().filter(|&other| other != cell).collect_vec();
            let reason = (first == second && !self.0.is_late()).then(|| self.need(position, first, &others, candidate));
            let reason = reason.flatten().unwrap_or_else(|| {
                is_reasoned = false;
                "fails however the other cells are filled from their candidates".into()
            });
            match reasons.iter_mut().find(|(other, _)| *other == reason) {
                Some((_, gone)) => gone.push((cell, 1 << value)),
                None => reasons.push((reason, vec![(cell, 1 << value)])),
            }
        }
        let said = reasons.iter().map(|(reason, gone)| format!("{} {reason}.", capital(&self.candidates(gone))));
        (sentences.into_iter().chain(said).collect(), is_reasoned)
    }

    /// "a 9 in r1c1 or r1c2, or 4 or 8 in r1c3".
    fn candidates(self, gone: &[(usize, Mask)]) -> String {
        let of_cells = gone.iter().copied().into_grouping_map().reduce(|all, _, mask| all | mask);
        let alike = of_cells.into_iter().sorted().map(|(cell, mask)| (mask, cell)).into_group_map();
        let each = alike.into_iter().sorted_by_key(|(_, cells)| cells[0]).map(|(mask, cells)| {
            let digits = if is_fixed(mask) { self.a_digit(mask.trailing_zeros()) } else { self.digits(mask, "or") };
            format!("{digits} in {}", self.cells(&cells, "or"))
        });
        let each = each.collect_vec();
        each.join(", or ") + if each.len() > 1 { "," } else { "" }
    }

    /// "would need 2 or 4 in r1c1, which is ruled out": the fewest missing candidates of which it takes one.
    fn need(self, position: &Position, figure: usize, others: &[usize], (cell, value): (usize, u32)) -> Option<String> {
        let mut assumed = position.clone();
        assumed.masks[cell] = 1 << value;
        let fails = |masks: &[Mask]| !self.0.can_fill(figure, masks);
        let mut bare = self.bare(&assumed, others, fails);
        // In a small figure, a reason that leaves out a digit in place is one that nobody would think of.
        if others.iter().any(|&other| bare.masks[other] != self.0.blank[other]) && others.len() < SMALL_FIGURE {
            bare = self.bare(&assumed, &position.open(others), fails);
        }
        let (fixed, open): (Vec<usize>, Vec<usize>) = others
            .iter()
            .filter(|&&other| bare.masks[other] != self.0.blank[other])
            .partition(|&&other| is_fixed(bare.masks[other]));
        for (other, missing) in open
            .iter()
            .flat_map(|&other| values(self.0.blank[other] & !position.masks[other]).map(move |value| (other, value)))
        {
            bare.masks[other] |= 1 << missing;
            if !fails(&bare.masks) {
                bare.masks[other] &= !(1 << missing);
            }
        }
        let wanted = open.iter().map(|&other| (self.0.blank[other] & !bare.masks[other], other)).into_group_map();
        let wanted = wanted
            .into_iter()
            .sorted()
            .map(|(digits, cells)| format!("{} in {}", self.digits(digits, "or"), self.cells(&cells, "or")))
            .collect_vec();
        let name = |&other: &usize| {
            format!("the {} in {}", self.digit(bare.masks[other].trailing_zeros()), self.0.cell(other))
        };
        let beside = if fixed.len() > 3 { "the digits in place".into() } else { list(fixed.iter().map(name), "and") };
        match (wanted.len(), beside.is_empty()) {
            (0, true) if others.iter().any(|&other| self.0.peers.must_differ(cell, other)) => {
                Some("would break it or repeat a digit, whatever the other cells hold".into())
            }
            (0, true) => Some("would break it, whatever the other cells hold".into()),
            (0, false) => Some(format!("does not go with {beside}")),
            (1..=2, true) => Some(format!("would need {}, which is ruled out", wanted.join(", or "))),
            (1..=2, false) => Some(format!("would, with {beside}, need {}, which is ruled out", wanted.join(", or "))),
            _ => None,
        }
    }
}
