//! Explains a puzzle that has no solution, by dropping every clue that the contradiction can spare.

use std::ops::ControlFlow;

use itertools::Itertools;

use super::clues::{Clue, clues};
use super::formula::{self, Demand, Lies};
use super::{Budget, Conflict, Meter, check::check_houses, explore_with, translate};
use crate::puzzle::{Cell, Puzzle};

/// A trial may cost this many times the guesses of the first proof, and a few more, before its clues are kept.
const TRIAL_FACTOR: u64 = 4;
const TRIAL_MINIMUM: u64 = 2000;
/// The most clues that a message lists.
const MAX_NAMED: usize = 24;
/// The most clues that a message proposes to change.
const MAX_SUSPECTS: usize = 4;

/// Names a small set of clues that cannot hold together, in a puzzle that has no solution.
/// The smaller the budget, the more clues are left in it.
pub(crate) fn conflict(puzzle: &Puzzle, budget: Budget) -> Conflict {
    if let Err(repeat) = check_houses(puzzle, &puzzle.binding_givens()) {
        return Conflict { cells: repeat.cells, message: repeat.message };
    }
    let translated = formula::translated(puzzle);
    let demands = formula::demands(puzzle, &translated).unwrap_or_default();
    let lies = demands.lies.as_ref().map(|(place, lies)| (&demands.each[*place], lies));
    let clues = clues(puzzle, &demands);
    let all: Vec<&Clue> = clues.iter().collect();
    let mut trials = Trials { puzzle, lies, budget, spent: 0, limit: u64::MAX };
    if trials.has_solution(&all) != Some(false) {
        return Conflict { cells: Vec::new(), message: "the clues at fault were not found within the limit".into() };
    }
    let limit = trials.spent.saturating_mul(TRIAL_FACTOR) + TRIAL_MINIMUM;

    trials.limit = 0;
    let local = trials.local_conflict(&all);
    // Dropping clues without guessing first leaves a contradiction that a person can follow.
    let core = trials.shrink(local.unwrap_or_else(|| all.clone()));
    trials.limit = limit;
    let core = trials.shrink(core);

    let mut is_to_blame = |clue: &&Clue| {
        let others: Vec<&Clue> = all.iter().copied().filter(|other| !std::ptr::eq(*other, *clue)).collect();
        trials.has_solution(&others) == Some(true)
    };
    let suspects: Vec<&Clue> = core.iter().copied().filter(&mut is_to_blame).take(MAX_SUSPECTS + 1).collect();
    let mut cells: Vec<Cell> = core.iter().flat_map(|clue| clue.cells(puzzle)).collect();
    cells.sort_unstable();
    cells.dedup();
    Conflict { cells, message: message(&core, &suspects) }
}

fn message(core: &[&Clue], suspects: &[&Clue]) -> String {
    let mut message = match core {
        [] => "the grid cannot be filled, even with no clues".into(),
        [clue] => format!("{clue} cannot hold"),
        _ => format!("{} cannot hold together", list(core, "and")),
    };
    if (1..=MAX_SUSPECTS).contains(&suspects.len()) && suspects.len() < core.len() {
        message += &format!("; without {} the puzzle can be solved", list(suspects, "or"));
    }
    let rules =
        core.iter().filter_map(|clue| if let Clue::Formula(demand) = clue { Some(demand.source.clue()) } else { None });
    for words in rules.map(|clue| format!("{}: {}", clue.rule.title(), clue.sentence())).unique() {
        message = format!("{}. {words}", message.trim_end_matches('.'));
    }
    message
}

fn list(clues: &[&Clue], conjunction: &str) -> String {
    let mut names: Vec<String> = clues.iter().take(MAX_NAMED).map(ToString::to_string).collect();
    if clues.len() > MAX_NAMED {
        names.push(format!("{} more", clues.len() - MAX_NAMED));
    }
    let last = names.pop().unwrap_or_default();
    if names.is_empty() { last } else { format!("{} {conjunction} {last}", names.join(", ")) }
}

/// Solves subsets of the clues, all under one budget.
struct Trials<'a> {
    puzzle: &'a Puzzle,
    lies: Option<(&'a Demand<'a>, &'a Lies)>,
    budget: Budget,
    spent: u64,
    /// The most guesses for one trial.
    limit: u64,
}

impl Trials<'_> {
    fn is_exhausted(&self) -> bool {
        self.budget.nodes.is_some_and(|nodes| self.spent >= nodes) || super::is_past(self.budget.deadline)
    }

    /// Gives nothing if the trial's limit or the budget runs out first.
    fn has_solution(&mut self, clues: &[&Clue]) -> Option<bool> {
        if self.is_exhausted() {
            return None;
        }
        let start = || {
            let mut model = translate::empty_grids(self.puzzle);
            let plain = clues.iter().filter(|clue| !matches!(clue, Clue::Formula(_)));
            plain.for_each(|clue| clue.add_to(&mut model, self.puzzle));
            model
        };
        let demands =
            clues.iter().filter_map(|clue| if let Clue::Formula(demand) = clue { Some(*demand) } else { None });
        let left = self.budget.nodes.map_or(u64::MAX, |nodes| nodes - self.spent);
        let mut meter = Meter::new(Budget { nodes: Some(left.min(self.limit)), ..self.budget });
        let mut is_solved = false;
        let flow = explore_with(start, &demands.collect_vec(), self.lies, &mut meter, &mut |_| {
            is_solved = true;
            ControlFlow::Break(())
        });
        // A trial with no guesses is not free either.
        self.spent += meter.nodes + 1;
        (is_solved || flow.is_continue()).then_some(is_solved)
    }

    /// One mark that the givens in its own cells already break, with those givens.
    fn local_conflict<'a, 'b>(&mut self, all: &[&'a Clue<'b>]) -> Option<Vec<&'a Clue<'b>>> {
        let (givens, marks) = all.split_at(all.partition_point(|clue| matches!(clue, Clue::Given(..))));
        for &mark in marks {
            if self.is_exhausted() {
                break;
            }
            let cells = mark.cells(self.puzzle);
            let is_inside = |clue: &&Clue| matches!(clue, Clue::Given(cell, _) if cells.contains(cell));
            let clues: Vec<&Clue> = givens.iter().copied().filter(is_inside).chain([mark]).collect();
            if self.has_solution(&clues) == Some(false) {
                return Some(clues);
            }
        }
        None
    }

    /// Drops ever smaller runs of clues, as long as the rest are shown to have no solution.
    fn shrink<'a, 'b>(&mut self, mut core: Vec<&'a Clue<'b>>) -> Vec<&'a Clue<'b>> {
        if self.has_solution(&core) != Some(false) {
            return core;
        }
        let mut run = core.len();
        loop {
            run = run.div_ceil(2);
            let mut start = 0;
            while start < core.len() && !self.is_exhausted() {
                let rest = [&core[..start], &core[core.len().min(start + run)..]].concat();
                if self.has_solution(&rest) == Some(false) {
                    core = rest;
                } else {
                    start += run;
                }
            }
            if run <= 1 {
                return core;
            }
        }
    }
}
