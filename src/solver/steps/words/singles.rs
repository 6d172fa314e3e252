//! Steps that place a digit, with what rules the others out.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Argument;
use super::names::{Voice, capital, clauses, list};
use crate::solver::mask::values;
use crate::solver::steps::position::Position;

/// The number of the step that removed each cell's value.
type History = BTreeMap<(usize, u32), usize>;

/// Why some candidates are gone.
#[derive(Default)]
struct Causes {
    /// The cells whose digits see them.
    blockers: Vec<usize>,
    /// Those that are seen along a row, a column or a region.
    in_sight: Vec<(usize, u32)>,
    /// The others, by the rule or the step that removed them.
    others: Vec<(String, Vec<(usize, u32)>)>,
}

impl Voice<'_> {
    pub(super) fn only_place(self, position: &Position, history: &History, house: usize, value: u32) -> Argument {
        let (cells, name) = (&self.0.houses[house].cells, self.house(house));
        let place = position.places(cells, value)[0];
        let (cell, digit) = (self.0.cell(place), self.digit(value));
        let others = cells.iter().filter(|&&other| other != place && !position.placed[other]).collect_vec();
        if others.is_empty() {
            let text = format!("{cell} is the last open cell of {name}, so it is {digit}.");
            return Argument { technique: "last cell", cells: cells.clone(), text };
        }
        let causes = self.causes(position, history, others.into_iter().map(|&other| (other, value)));
        let of = |gone: &[(usize, u32)]| self.cells(&gone.iter().map(|&(cell, _)| cell).collect_vec(), "and");
        let mut reasons =
            causes.others.iter().map(|(cause, gone)| format!("{cause} rules out {}", of(gone))).collect_vec();
        reasons.extend(match (&causes.in_sight[..], reasons.is_empty()) {
            ([], _) => None,
            ([_], _) => Some(format!("{} sees {}", of(&causes.in_sight), self.a_digit(value))),
            (_, true) => Some(format!("its other open cells all see {}", self.a_digit(value))),
            (_, false) => Some(format!("its other open cells see {}", self.a_digit(value))),
        });
        let text =
            format!("{} has only one place for {digit}: {}. So {cell} is {digit}.", capital(&name), clauses(reasons));
        Argument { technique: "hidden single", cells: [cells.clone(), causes.blockers].concat(), text }
    }

    pub(super) fn only_digit(self, position: &Position, history: &History, cell: usize) -> Argument {
        let gone = values(self.0.blank[cell] & !position.masks[cell]);
        let causes = self.causes(position, history, gone.map(|value| (cell, value)));
        let of = |gone: &[(usize, u32)]| list(gone.iter().map(|&(_, value)| self.digit(value)), "and");
        let in_sight = (!causes.in_sight.is_empty()).then(|| format!("it sees {}", of(&causes.in_sight)));
        let reasons = in_sight
            .into_iter()
            .chain(causes.others.iter().map(|(cause, gone)| format!("{cause} rules out {}", of(gone))));
        let digit = self.digit(position.masks[cell].trailing_zeros());
        let text = format!("{} can only be {digit}: {}.", self.0.cell(cell), clauses(reasons));
        Argument { technique: "naked single", cells: [vec![cell], causes.blockers].concat(), text }
    }

    pub(super) fn trial(self, position: &Position, cell: usize, value: u32) -> Argument {
        let (name, others) = (self.0.cell(cell), self.digits(position.masks[cell] & !(1 << value), "or"));
        let excuse = if self.0.is_late() { "Time ran out to look for a step" } else { "No simpler step was found" };
        let text = format!(
            "{excuse}. A search shows that no solution has {others} in {name}, so it is {}.",
            self.digit(value)
        );
        Argument { technique: "trial", cells: vec![cell], text }
    }

    fn causes(self, position: &Position, history: &History, gone: impl Iterator<Item = (usize, u32)>) -> Causes {
        let mut causes = Causes::default();
        for candidate @ (cell, value) in gone {
            let holds_it = |&peer: &usize| position.placed[peer] && position.masks[peer] & self.0.unique == 1 << value;
            let blockers = self.0.peers_of[cell].iter().copied().filter(holds_it);
            let blocker = blockers
                .min_by_key(|&peer| (self.0.parting_clue(cell, peer).is_some(), !causes.blockers.contains(&peer)));
            causes.blockers.extend(blocker);
            let cause = match blocker {
                Some(peer) => {
                    self.0.parting_clue(cell, peer).map(|clue| format!("{clue}, with {},", self.0.cell(peer)))
                }
                None => Some(history.get(&candidate).map_or("another grid".into(), |step| format!("step {step}"))),
            };
            match cause {
                None => causes.in_sight.push(candidate),
                Some(cause) => match causes.others.iter_mut().find(|(other, _)| *other == cause) {
                    Some((_, gone)) => gone.push(candidate),
                    None => causes.others.push((cause, vec![candidate])),
                },
            }
        }
        causes
    }
}
