//! One best-first search over the readings of a board and their meanings.
//!
//! A printed puzzle has exactly one solution, which makes the solver a checksum on the reading. The search goes on a
//! little past the best reading that passes, since any other that passes too is a doubt.

use itertools::Itertools;

use super::account;
use super::candidates::Candidate;
use super::tester::{Pass, Tester, Trial};
use super::variations::Variations;
use crate::Error;
use crate::puzzle::Puzzle;
use crate::puzzle::transcript::{DOUBT_MARGIN, Evidence, Rival};

/// The solver's nodes for each meaning of the first reading, and for each meaning of any other.
pub(super) const FIRST_NODES: u64 = 100_000;
const RIVAL_NODES: u64 = 10_000;
const MOST_READINGS: usize = 600;
/// The solver's work after which other readings are given up: while none passes, and once one does. Most boards on
/// which none passes are under a rule that gridlift lacks.
const FRUITLESS_WORK: u64 = 27_000;
const CHECKING_WORK: u64 = 40_000;
/// In place of the first, where the words say so already, or the grid is full and leaves nothing to solve.
const UNPROMISING_WORK: u64 = 8_000;
/// The costliest repair that is tried. Each try is a chance to hit a wrong puzzle by luck.
const COSTLIEST_REPAIR: f32 = 7.0;
/// A mark that shows more clearly than this is never dropped: that would mend nearly any misprint.
const COSTLIEST_REMOVAL: f32 = 5.0;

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
    /// The first reading's trial. Its passes are among the plausible readings.
    pub first: Trial,
    pub plausible: Vec<Reading>,
    /// The cost of the first reading that was left untried, if the search was cut short.
    pub cut_short_at: Option<f32>,
}

/// Without `repair`, other readings are still tried, but only to find doubts about a first reading that passes.
pub(super) fn search(
    printed: &Puzzle,
    evidence: &Evidence,
    tester: &mut Tester<'_>,
    repair: bool,
) -> Result<Search, Error> {
    let mut first = tester.try_meanings(printed, FIRST_NODES, true)?;
    let unchanged = |pass| Reading { changes: Vec::new(), cost: 0.0, pass: Some(pass) };
    let plausible = first.passes.drain(..).map(unchanged).collect();
    let mut search = Search { first, plausible, cut_short_at: None };
    if search.plausible.is_empty() && !repair {
        return Ok(search);
    }
    let (reach, spent_at_first) = (search.reach(), tester.spent());
    let is_unexplained = |(likeliest, _): &(Candidate, _)| !account::left_over(likeliest, tester.guide, &[]).is_empty();
    let is_unpromising = printed.givens.is_complete() || search.first.failures.first().is_some_and(is_unexplained);
    let until_a_pass = if is_unpromising { UNPROMISING_WORK } else { FRUITLESS_WORK };
    // Handwriting is no part of the puzzle.
    let differs_in_print = |other: Puzzle| other.givens != printed.givens || other.figures != printed.figures;
    let is_tried = |rival: &&Rival| rival.cost < reach && (rival.mark.is_some() || rival.cost < COSTLIEST_REMOVAL);
    let rivals = evidence.drawing.rivals.iter().filter(is_tried).sorted_by(|a, b| a.cost.total_cmp(&b.cost));
    let rivals = rivals.filter(|rival| differs_in_print(evidence.read_with(&[rival])));
    for (count, (cost, changes)) in Variations::new(rivals).enumerate() {
        if cost > search.reach() {
            break;
        }
        let has_pass = search.plausible.iter().any(|reading| reading.pass.is_some());
        let most_work = if has_pass { CHECKING_WORK } else { until_a_pass };
        if count == MOST_READINGS || tester.is_spent() || tester.spent() - spent_at_first > most_work {
            search.cut_short_at = Some(cost);
            break;
        }
        let trial = tester.try_meanings(&evidence.read_with(&changes), RIVAL_NODES, false)?;
        let is_undecided = trial.undecided().next().is_some();
        let pass = trial.passes.into_iter().next();
        if pass.is_some() || is_undecided {
            search.plausible.push(Reading { changes: changes.into_iter().cloned().collect(), cost, pass });
        }
    }
    Ok(search)
}

impl Search {
    /// The likeliest reading that has exactly one solution. Without `repair`, that can only be the first.
    pub fn best(&self, repair: bool) -> Option<(&Reading, &Pass)> {
        let allowed = self.plausible.iter().filter(|reading| repair || reading.changes.is_empty());
        let passes = allowed.filter_map(|reading| Some((reading, reading.pass.as_ref()?)));
        passes.min_by(|a, b| a.0.total_cost().total_cmp(&b.0.total_cost()))
    }

    /// The readings and meanings that are nearly as likely as `best` with its `pass`, and make another puzzle.
    pub fn close_to(&self, best: &Reading, pass: &Pass) -> impl Iterator<Item = &Reading> {
        let ours = &pass.candidate.puzzle;
        let differs = move |theirs: &Puzzle| theirs.givens != ours.givens || theirs.constraints != ours.constraints;
        self.plausible.iter().filter(move |other| {
            other.total_cost() < best.total_cost() + DOUBT_MARGIN
                && other.pass.as_ref().is_none_or(|other| differs(&other.candidate.puzzle))
        })
    }

    /// The greatest cost of changes that can still matter.
    fn reach(&self) -> f32 {
        let passes = self.plausible.iter().filter(|reading| reading.pass.is_some());
        let best = passes.map(|reading| reading.total_cost().max(reading.cost)).min_by(f32::total_cmp);
        best.map_or(COSTLIEST_REPAIR, |best| best.min(COSTLIEST_REPAIR) + DOUBT_MARGIN)
    }
}
