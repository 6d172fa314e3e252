//! One best-first search over the readings of a board and their meanings.
//!
//! A printed puzzle has exactly one solution, which makes the solver a checksum on the reading. The search goes on a
//! little past the best reading that passes, since any other that passes too is a doubt.

use super::trial::{Pass, Tester, Trial};
use super::variations::Variations;
use crate::puzzle::transcript::{Drawing, Frame, Rival, Sheet};

/// The solver's nodes for each meaning of the first reading, and for each meaning of any other.
const FIRST_NODES: u64 = 100_000;
const RIVAL_NODES: u64 = 10_000;
const MOST_READINGS: usize = 600;
/// The costliest repair that is tried. Each try is a chance to hit a wrong puzzle by luck.
const COSTLIEST_REPAIR: f32 = 10.0;
/// A reading within these log odds of the best, about 1 in 20, is a doubt if the solver cannot rule it out.
pub(super) const DOUBT_MARGIN: f32 = 3.0;

/// A reading that the solver did not rule out.
pub(super) struct Reading {
    pub changes: Vec<Rival>,
    /// Of the changes alone.
    pub cost: f32,
    /// `None` if the budget ran out.
    pub pass: Option<Pass>,
}

impl Reading {
    pub fn total_cost(&self) -> f32 {
        self.cost + self.pass.as_ref().map_or(0.0, |pass| pass.cost)
    }
}

pub(super) struct Search {
    pub sheet: Sheet,
    /// The first reading's trial. Its passes are among the plausible.
    pub first: Trial,
    pub plausible: Vec<Reading>,
    /// The cost of the first reading that was left untried, if the search was cut short.
    pub cut_short_at: Option<f32>,
}

/// Without `repair`, other readings are still tried, but only to find doubts about a first reading that passes.
pub(super) fn search(drawing: &Drawing, frame: &Frame, tester: &mut Tester<'_>, repair: bool) -> Search {
    let sheet = Sheet::of(drawing, &drawing.marks, frame);
    let mut first = tester.try_meanings(&sheet, FIRST_NODES, true);
    let unchanged = |pass| Reading { changes: Vec::new(), cost: 0.0, pass: Some(pass) };
    let plausible = first.passes.drain(..).map(unchanged).collect();
    let mut search = Search { sheet, first, plausible, cut_short_at: None };
    if search.plausible.is_empty() && !repair {
        return search;
    }
    let vary = |changes: &[&Rival]| {
        let mut marks = drawing.marks.clone();
        for Rival { site, mark, .. } in changes {
            marks.remove(site);
            marks.extend(mark.clone().map(|mark| (*site, mark)));
        }
        Sheet::of(drawing, &marks, frame)
    };
    let mut rivals = drawing.rivals.clone();
    rivals.retain(|rival| rival.cost < search.reach() && vary(&[rival]).differs_in_print(&search.sheet));
    rivals.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    for (count, (cost, changes)) in Variations::new(&rivals).enumerate() {
        if cost > search.reach() {
            break;
        }
        if count == MOST_READINGS || tester.nodes_left == 0 {
            search.cut_short_at = Some(cost);
            break;
        }
        let trial = tester.try_meanings(&vary(&changes), RIVAL_NODES, false);
        let is_undecided = trial.undecided().next().is_some();
        let pass = trial.passes.into_iter().next();
        if pass.is_some() || is_undecided {
            search.plausible.push(Reading { changes: changes.into_iter().cloned().collect(), cost, pass });
        }
    }
    search
}

impl Search {
    /// The greatest cost of changes that can still matter.
    fn reach(&self) -> f32 {
        let passes = self.plausible.iter().filter(|other| other.pass.is_some());
        let best = passes.map(|other| other.total_cost().max(other.cost)).min_by(f32::total_cmp);
        best.map_or(COSTLIEST_REPAIR, |best| best.min(COSTLIEST_REPAIR) + DOUBT_MARGIN)
    }
}
