//! Puts each meaning of one reading to the solver, under a budget that all the readings of a board share.

use super::account::{self, FAIR};
use super::candidates::{Candidate, Candidates};
use super::guide::Guide;
use super::luck;
use crate::Error;
use crate::puzzle::transcript::DOUBT_MARGIN;
use crate::puzzle::{Digits, Doubt, Puzzle};
use crate::solver::{self, Budget, Fault, Outcome};

/// What a doubt about the solution adds to a candidate's cost, so that a plausible repair is preferred to it.
const SUSPICION: f32 = 6.0;

/// The same for a statement that is left over.
const LEFT_OVER: f32 = 2.0;

/// The solver's nodes for a first look at each candidate. Most of the wrong ones fail at once.
const GLANCE: u64 = 500;
/// Of the many rule files that words propose, only the likeliest get more than that.
const MOST_SEARCHED: usize = 3;

/// The solver's nodes for all the readings of one board.
const BOARD_NODES: u64 = 400_000;

/// Setting a puzzle up costs about as much as so many nodes.
const SET_UP: u64 = 20;

/// A candidate with exactly one solution.
pub(super) struct Pass {
    pub candidate: Candidate,
    pub solution: Digits,
    pub doubts: Vec<Doubt>,
    pub cost: f32,
    /// Whether its rules account for the whole text, as far as the words alone can tell.
    is_whole: bool,
}

/// What became of one reading.
#[derive(Default)]
pub(super) struct Trial {
    /// Cheapest first.
    pub passes: Vec<Pass>,
    /// The other candidates that were tried, in order.
    pub failures: Vec<(Candidate, Outcome)>,
    /// The least cost of the candidates that were too many to try.
    pub cut_short_at: Option<f32>,
}

impl Trial {
    pub fn undecided(&self) -> impl Iterator<Item = &Candidate> {
        self.failures.iter().filter(|(_, outcome)| matches!(outcome, Outcome::Unknown)).map(|(candidate, _)| candidate)
    }
}

pub(super) struct Tester<'a> {
    pub guide: &'a Guide,
    /// Counted in the solver's nodes and not in time, so that the result does not depend on the machine.
    nodes_left: u64,
    /// The user's time limit, which still holds.
    pub limit: Budget,
}

impl<'a> Tester<'a> {
    pub fn new(guide: &'a Guide, limit: Budget) -> Self {
        Self { guide, nodes_left: BOARD_NODES, limit }
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left == 0
    }

    /// Starts on a fresh budget of nodes.
    pub fn refill(&mut self) {
        self.nodes_left = BOARD_NODES;
    }

    /// Tries the candidates in order, each within `nodes`. Unless `thorough`, the first clean pass ends the trial; else
    /// it goes on for as long as another pass would be a doubt.
    pub fn try_meanings(&mut self, sheet: &Puzzle, nodes: u64, thorough: bool) -> Result<Trial, Error> {
        let candidates = Candidates::of(sheet, self.guide);
        let mut trial = Trial { cut_short_at: candidates.cut_short_at, ..Trial::default() };
        let is_worth_trying = |candidate: &Candidate, trial: &Trial| match thorough {
            true => trial.passes.iter().all(|pass| candidate.cost < pass.cost + DOUBT_MARGIN),
            false => trial.passes.iter().all(|pass| !pass.doubts.is_empty()),
        };
        let is_asked = self.guide.asked.is_some();
        // Each lookalike under each other reading would be one more chance to pass by luck.
        let is_tried = |(place, candidate): &(usize, Candidate)| {
            thorough || is_asked || *place == 0 || candidate.lookalikes().next().is_none()
        };
        for (_, candidate) in candidates.ranked().enumerate().filter(is_tried) {
            if !is_worth_trying(&candidate, &trial) {
                break;
            }
            // More rules can only take the one solution away.
            if !trial.passes.iter().any(|pass| pass.is_whole && candidate.only_adds_to(&pass.candidate)) {
                self.try_one(sheet, candidate, nodes.min(GLANCE), &mut trial)?;
            }
        }
        for (place, (candidate, outcome)) in std::mem::take(&mut trial.failures).into_iter().enumerate() {
            let is_cheaper = trial.passes.iter().all(|pass| candidate.cost < pass.cost);
            let is_due = if candidate.is_usual() { is_worth_trying(&candidate, &trial) } else { place < MOST_SEARCHED };
            if outcome == Outcome::Unknown && is_due && (is_cheaper || candidate.is_usual()) {
                self.try_one(sheet, candidate, nodes, &mut trial)?;
            } else {
                trial.failures.push((candidate, outcome));
            }
        }
        trial.passes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        Ok(trial)
    }

    /// The outcome for the rules that are known. A puzzle that a misreading made invalid has no solution.
    pub fn solve(&mut self, puzzle: &Puzzle, nodes: u64) -> Result<Outcome, Error> {
        if puzzle.validate().is_err() {
            return Ok(Outcome::None);
        }
        let budget = Budget { nodes: Some(nodes.min(self.nodes_left)), ..self.limit };
        let search = match solver::solve(puzzle, budget) {
            // These figures are not of the form that the rule's formula expects.
            Err(Fault::Formula(_)) => return Ok(Outcome::None),
            search => search?,
        };
        self.nodes_left = self.nodes_left.saturating_sub(search.nodes + SET_UP);
        Ok(search.outcome)
    }

    /// Whether it has a rule that neither the words nor the solver speak for. Its one solution then counts for nothing.
    fn is_far_fetched(&self, sheet: &Puzzle, candidate: &Candidate) -> Result<bool, Error> {
        for proposal in candidate.lookalikes().filter(|_| self.guide.asked.is_none()) {
            let is_fair = proposal.support >= FAIR && account::left_over(candidate, self.guide, &[]).is_empty();
            if !is_fair && !luck::is_proven(sheet, candidate, proposal, self)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_one(&mut self, sheet: &Puzzle, candidate: Candidate, nodes: u64, trial: &mut Trial) -> Result<(), Error> {
        let outcome =
            if candidate.puzzle.is_supported() { self.solve(&candidate.puzzle, nodes)? } else { Outcome::None };
        if std::env::var("DBG").is_ok() {
            let m: Vec<_> = candidate
                .proposals
                .iter()
                .map(|p| {
                    format!(
                        "{:?}{}x{} {:.2}",
                        p.meaning.kind.map_or("-", |k| k.name()),
                        if p.meaning.is_exhaustive() { "!" } else { "" },
                        p.meaning.claims.len(),
                        p.support
                    )
                })
                .collect();
            eprintln!("  C {:.2} {} {}", candidate.cost, m.join(" + "), &format!("{outcome:?}")[..4]);
        }
        if let Outcome::One(solution) = &outcome
            && !self.is_far_fetched(sheet, &candidate)?
        {
            let doubts = candidate.doubts(solution);
            let left_over = account::left_over(&candidate, self.guide, &[]).len();
            let cost = candidate.cost + SUSPICION * doubts.len() as f32 + LEFT_OVER * left_over as f32;
            trial.passes.push(Pass { candidate, solution: solution.clone(), doubts, cost, is_whole: left_over == 0 });
        } else {
            trial.failures.push((candidate, outcome));
        }
        Ok(())
    }
}
