//! Tells whether a puzzle has no solution, one or many, within a budget.
//!
//! `translate` lowers each constraint to the `primitives` of a `model`, as `formula` does for rules
//! that are data, `implied` adds sums that follow from the others, and `search` propagates and branches. A plain 9x9 takes the faster path
//! in `classic`. `check` states every rule again, independently of all those. `steps` solves as a person would.
//!
//! Every function here expects a puzzle that has passed [`Puzzle::validate`].

mod check;
mod classic;
mod clues;
mod conflict;
mod deadline;
mod engine;
mod formula;
mod implied;
mod mask;
mod model;
mod peers;
mod primitives;
mod search;
pub(crate) mod steps;
mod store;
#[cfg(test)]
mod tests;
mod translate;

use std::ops::ControlFlow;

use itertools::Itertools;

pub(crate) use check::check;
pub(crate) use conflict::conflict;
pub(crate) use deadline::Deadline;
pub(crate) use formula::Memory;

use self::formula::{Allowance, Demand, Lies};
use self::model::Model;
use crate::puzzle::{Cell, Digits, Puzzle};

/// Limits on a search. The default has none.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    /// The most guesses to make. The same puzzle always takes the same number.
    pub nodes: Option<u64>,
    /// The most [work](Search::work) to spend on formulas, beside which the guesses may count for nothing.
    pub on_formulas: Option<u64>,
    pub deadline: Deadline,
}

/// How many solutions a puzzle has.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    None,
    One(Digits),
    /// Two of the solutions.
    Many(Digits, Digits),
    /// The budget ran out first.
    Unknown,
}

/// The outcome of a search, and what it cost.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Search {
    pub outcome: Outcome,
    /// The guesses made: 0 if propagation alone settled the puzzle.
    pub nodes: u64,
    /// Those, and the work on formulas in guesses that would take as long. It is the same on every machine.
    pub work: u64,
}

/// Clues that cannot hold together.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Conflict {
    pub cells: Vec<Cell>,
    pub message: String,
}

/// A rule that a filled board breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Violation {
    pub cells: Vec<Cell>,
    pub message: String,
}

/// Why a search gives no outcome.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum Fault {
    /// The search found a solution that the checker rejects, for this reason.
    #[error("the checker rejects a solution: {0}")]
    Disagreement(String),
    /// A formula cannot be worked out for one of its figures. This says where and why.
    #[error("{0}")]
    Formula(String),
}

/// Searches for up to two solutions. Constraints that are not supported are ignored.
pub(crate) fn solve(puzzle: &Puzzle, budget: Budget) -> Result<Search, Fault> {
    solve_again(puzzle, budget, &mut Memory::default())
}

/// Like [`solve`], for one of many puzzles on the same board. A formula is lowered once for each figure.
pub(crate) fn solve_again(puzzle: &Puzzle, budget: Budget, memory: &mut Memory) -> Result<Search, Fault> {
    let mut meter = Meter::new(budget);
    let outcome = count_to_two(|visit| explore(puzzle, &mut meter, memory, visit))?;
    verify(puzzle, &outcome)?;
    Ok(Search { outcome, nodes: meter.nodes, work: meter.nodes + meter.effort / Meter::EFFORT_PER_NODE })
}

/// Whether each of the puzzle's formulas can be worked out for each of its figures.
pub(crate) fn check_formulas(puzzle: &Puzzle) -> Result<(), Fault> {
    formula::demands(puzzle, &[]).map(drop)
}

fn explore(puzzle: &Puzzle, meter: &mut Meter, memory: &mut Memory, visit: Visitor) -> Result<ControlFlow<()>, Fault> {
    if classic::applies_to(puzzle) {
        return Ok(classic::explore(&puzzle.givens, meter, visit));
    }
    let translated = formula::translated(puzzle);
    let mut allowance = Allowance { most: meter.effort_left(), spent: 0 };
    let demands = formula::demands_within(puzzle, &translated, memory, &mut allowance)?;
    meter.effort += allowance.spent;
    let Some(demands) = demands else { return Ok(ControlFlow::Break(())) };
    let lies = demands.lies.as_ref().map(|(place, lies)| (&demands.each[*place], lies));
    Ok(explore_with(|| translate::translate(puzzle), &demands.each.iter().collect_vec(), lies, meter, visit))
}

/// Searches what `start` gives, with the demands added. If `lies` are one of those, each choice of liars is searched.
fn explore_with(
    start: impl Fn() -> Model,
    demands: &[&Demand],
    lies: Option<(&Demand, &Lies)>,
    meter: &mut Meter,
    visit: Visitor,
) -> ControlFlow<()> {
    let lies = lies.filter(|(own, _)| demands.iter().any(|demand| std::ptr::eq(*demand, *own)));
    let model = || {
        let mut model = start();
        let whole = demands.iter().filter(|demand| lies.is_none_or(|(own, _)| !std::ptr::eq(**demand, own)));
        whole.flat_map(|demand| &demand.parts).for_each(|part| part.add_to(&mut model));
        model
    };
    let Some((_, Lies { count, figures })) = lies else {
        return search::explore(model().with_implied_sums(), meter, visit);
    };
    (0..figures.len()).combinations(*count).try_for_each(|liars| {
        meter.spend()?;
        let mut model = model();
        let parts = figures.iter().enumerate().flat_map(|(index, parts)| &parts[usize::from(liars.contains(&index))]);
        parts.for_each(|part| part.add_to(&mut model));
        search::explore(model.with_implied_sums(), meter, visit)
    })
}

/// Should the propagators and the checker ever disagree, that is a fault in gridlift, and no result can be given.
fn verify(puzzle: &Puzzle, outcome: &Outcome) -> Result<(), Fault> {
    let solutions = match outcome {
        Outcome::One(solution) => vec![solution],
        Outcome::Many(first, second) => vec![first, second],
        Outcome::None | Outcome::Unknown => Vec::new(),
    };
    solutions
        .into_iter()
        .try_for_each(|solution| check(puzzle, solution))
        .map_err(|broken| Fault::Disagreement(broken.message))
}

/// Receives each solution, perhaps more than once, and says whether to go on.
type Visitor<'a> = &'a mut dyn FnMut(Digits) -> ControlFlow<()>;

/// Runs a search, which continues if it has covered every case and breaks if it was stopped.
fn count_to_two(explore: impl FnOnce(Visitor) -> Result<ControlFlow<()>, Fault>) -> Result<Outcome, Fault> {
    let (mut first, mut second) = (None, None);
    let flow = explore(&mut |solution| {
        if first.as_ref().is_some_and(|first| *first != solution) {
            second = Some(solution);
            return ControlFlow::Break(());
        }
        first = Some(solution);
        ControlFlow::Continue(())
    })?;
    Ok(match (first, second) {
        (Some(first), Some(second)) => Outcome::Many(first, second),
        _ if flow.is_break() => Outcome::Unknown,
        (Some(only), None) => Outcome::One(only),
        (None, _) => Outcome::None,
    })
}

/// Counts guesses against a budget.
struct Meter {
    budget: Budget,
    nodes: u64,
    /// Spent on formulas, in gates that were worked out.
    effort: u64,
    /// The guesses after which a search first starts again.
    first_restart: u64,
}

impl Meter {
    /// Reading the clock costs a fair part of a guess.
    const NODES_PER_CLOCK_READING: u64 = 32;
    const EFFORT_PER_NODE: u64 = 400;

    fn new(budget: Budget) -> Self {
        Self { budget, nodes: 0, effort: 0, first_restart: search::FIRST_RESTART }
    }

    fn effort_left(&self) -> u64 {
        self.budget.on_formulas.map_or(u64::MAX, |work| (work * Self::EFFORT_PER_NODE).saturating_sub(self.effort))
    }

    /// Breaks if the deadline has passed.
    fn watch_clock(&self) -> ControlFlow<()> {
        if self.budget.deadline.is_past() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    /// Pays for one guess, or breaks if the budget is spent.
    fn spend(&mut self) -> ControlFlow<()> {
        let is_late = || self.nodes.is_multiple_of(Self::NODES_PER_CLOCK_READING) && self.budget.deadline.is_past();
        if self.budget.nodes.is_some_and(|limit| self.nodes >= limit) || is_late() {
            return ControlFlow::Break(());
        }
        self.nodes += 1;
        ControlFlow::Continue(())
    }
}
