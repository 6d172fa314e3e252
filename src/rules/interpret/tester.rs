//! Puts each meaning of one reading to the solver, under a budget that all the readings of a board share.

use super::account;
use super::candidates::{Candidate, Candidates};
use super::demands::FAIR;
use super::guide::Guide;
use super::luck::{self, Proof};
use super::proposals::Proposal;
use super::weigher::DEPARTURE;
use crate::Error;
use crate::puzzle::transcript::DOUBT_MARGIN;
use crate::puzzle::{Digits, Doubt, Puzzle};
use crate::rules::Kind;
use crate::rules::wording::FAINT;
use crate::solver::{self, Budget, Fault, Memory, Outcome};

/// What a doubt about the solution adds to a candidate's cost, so that a plausible repair is preferred to it.
const SUSPICION: f32 = 6.0;

/// The same for a statement that is left over.
const LEFT_OVER: f32 = 2.0;

/// The solver's nodes for a first look at each candidate. Most of the wrong ones fail at once.
const GLANCE: u64 = 500;
/// The work on formulas that goes with each node of a budget, and the most that goes with any.
const ON_FORMULAS: u64 = 4;
const MOST_ON_FORMULAS: u64 = 30_000;
/// More of it for the likeliest candidates of a board to share, until one passes.
const SPARE: u64 = 10_000;
/// Of the many rule files that words propose, only the likeliest get more than that.
const MOST_SEARCHED: usize = 3;

/// The solver's work for all the readings of one board.
const BOARD_NODES: u64 = 400_000;

/// Setting a puzzle up costs about as much as so many nodes.
const SET_UP: u64 = 8;
/// The same for listing the meanings of a reading, besides the work that grows with their size.
const READING: u64 = 15;

/// A candidate with exactly one solution.
pub(super) struct Pass {
    pub candidate: Candidate,
    pub solution: Digits,
    pub doubts: Vec<Doubt>,
    pub cost: f32,
    /// Whether its rules account for the whole text, as far as the words alone can tell.
    is_whole: bool,
    /// Whether the words, or the words and the solver together, leave no room for a rule that was not tried.
    pub is_settled: bool,
}

impl Pass {
    /// A rule that the words only resemble is no rival to one that they plainly state.
    pub fn is_rivalled_by(&self, other: &Self) -> bool {
        let is_plain = |pass: &Self| pass.is_settled && pass.is_whole && pass.candidate.lookalikes().next().is_none();
        other.solution != self.solution && (!is_plain(self) || other.candidate.lookalikes().next().is_none())
    }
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
    /// Coded kinds come first if they give the same solution and account for the text: a rule file that only says the
    /// same in liker words is no rule that the setter added.
    fn rank_passes(&mut self) {
        self.passes.sort_by(|a, b| a.cost.total_cmp(&b.cost));
        let Some(best) = self.passes.first() else { return };
        let is_spoken_for =
            |own: &Proposal| own.support >= FAIR || own.meaning.is_demanded() || own.meaning.kind.is_none();
        let says_as_much = |pass: &Pass| {
            pass.candidate.is_coded()
                && (pass.is_whole
                    || pass.candidate.proposals.iter().any(|own| own.is_in_title)
                        && pass.candidate.proposals.len() >= best.candidate.proposals.len())
                && pass.solution == best.solution
                && pass.doubts.is_empty()
                && pass.candidate.proposals.iter().all(is_spoken_for)
        };
        let is_users = best.candidate.meanings().any(|own| own.kind.is_some_and(Kind::is_users));
        if let Some(place) =
            self.passes.iter().position(says_as_much).filter(|_| !is_users && !best.candidate.is_coded())
        {
            self.passes[place].cost = best.cost;
            self.passes[..=place].rotate_right(1);
        }
    }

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
    spare: u64,
    memory: Memory,
    pub proofs: Vec<Proof>,
}

impl<'a> Tester<'a> {
    pub fn new(guide: &'a Guide, limit: Budget) -> Self {
        Self { guide, nodes_left: BOARD_NODES, limit, spare: SPARE, memory: Memory::default(), proofs: Vec::new() }
    }

    pub fn is_spent(&self) -> bool {
        self.nodes_left == 0
    }

    pub fn spent(&self) -> u64 {
        BOARD_NODES - self.nodes_left
    }

    /// Starts on a fresh budget of nodes.
    pub fn refill(&mut self) {
        self.nodes_left = BOARD_NODES;
    }

    /// Tries the candidates in order, each within `nodes`. Unless `thorough`, the first clean pass ends the trial; else
    /// it goes on for as long as another pass would be a doubt.
    pub fn try_meanings(&mut self, sheet: &Puzzle, nodes: u64, thorough: bool) -> Result<Trial, Error> {
        let candidates = Candidates::of(sheet, self.guide);
        self.nodes_left = self.nodes_left.saturating_sub(READING + candidates.work());
        let mut trial = Trial { cut_short_at: candidates.cut_short_at, ..Trial::default() };
        let is_worth_trying = |candidate: &Candidate, trial: &Trial| match thorough {
            true => trial.passes.iter().all(|pass| candidate.cost < pass.cost + DOUBT_MARGIN),
            false => trial.passes.iter().all(|pass| !pass.doubts.is_empty()),
        };
        let is_asked = self.guide.asked.is_some();
        // Each lookalike under each other reading would be one more chance to pass by luck.
        for candidate in candidates.ranked(thorough || is_asked) {
            let may_say_as_much = candidate.is_coded() && trial.passes.iter().all(|pass| !pass.candidate.is_coded());
            if !is_worth_trying(&candidate, &trial) && !may_say_as_much {
                continue;
            }
            // More rules can only take the one solution away.
            let is_needless = |pass: &Pass| {
                candidate.only_adds_to(&pass.candidate) && (pass.is_whole || !candidate.says_more_than(&pass.candidate))
            };
            if !trial.passes.iter().any(is_needless) {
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
        trial.rank_passes();
        Ok(trial)
    }

    /// The outcome for the rules that are known. A puzzle that a misreading made invalid has no solution.
    pub fn solve(&mut self, puzzle: &Puzzle, nodes: u64) -> Result<Outcome, Error> {
        self.solve_with_spare(puzzle, nodes, 0)
    }

    fn solve_with_spare(&mut self, puzzle: &Puzzle, nodes: u64, spare: u64) -> Result<Outcome, Error> {
        let nodes = nodes.min(self.nodes_left);
        let (outcome, work) = self.search(puzzle, nodes, on_formulas(nodes) + spare)?;
        self.spare -= work.saturating_sub(on_formulas(nodes) + nodes).min(spare);
        self.nodes_left = self.nodes_left.saturating_sub(work);
        Ok(outcome)
    }

    /// Like [`Tester::solve`], with the work that it took. The board's budget pays, but does not cut it short.
    pub fn solve_decoy(&mut self, puzzle: &Puzzle, nodes: u64) -> Result<(Outcome, u64), Error> {
        let (outcome, work) = self.search(puzzle, nodes, on_formulas(nodes))?;
        self.nodes_left = self.nodes_left.saturating_sub(work + READING);
        Ok((outcome, work))
    }

    fn search(&mut self, puzzle: &Puzzle, nodes: u64, on_formulas: u64) -> Result<(Outcome, u64), Error> {
        if puzzle.validate().is_err() {
            return Ok((Outcome::None, 0));
        }
        let budget = Budget { nodes: Some(nodes), on_formulas: Some(on_formulas), ..self.limit.clone() };
        let search = match solver::solve_again(puzzle, budget, &mut self.memory) {
            // These figures are not of the form that the rule's formula expects.
            Err(Fault::Formula(_)) => return Ok((Outcome::None, SET_UP)),
            search => search?,
        };
        Ok((search.outcome, search.work + SET_UP))
    }

    /// Whether the solver proves each rule that the words only hint at. `None` if there is one that neither speaks
    /// for: the candidate's one solution then counts for nothing.
    fn prove_lookalikes(&mut self, sheet: &Puzzle, candidate: &Candidate) -> Result<Option<bool>, Error> {
        let mut are_proven = true;
        let guide = self.guide;
        for proposal in candidate.lookalikes().filter(|_| guide.asked.is_none()) {
            if !luck::is_proven(sheet, candidate, proposal, self)? {
                let is_fair = proposal.support >= FAIR
                    && !proposal.shares_figures(&candidate.proposals)
                    && account::left_over(candidate, self.guide, &[]).is_empty();
                if !is_fair && !proposal.is_shown {
                    return Ok(None);
                }
                are_proven = false;
            }
        }
        Ok(Some(are_proven))
    }

    fn try_one(&mut self, sheet: &Puzzle, candidate: Candidate, nodes: u64, trial: &mut Trial) -> Result<(), Error> {
        let rules_it_out = |(other, outcome): &(Candidate, Outcome)| {
            *outcome == Outcome::None && candidate.is_stricter_than(other) && other.puzzle.is_supported()
        };
        let is_open = candidate.puzzle.is_supported() && !trial.failures.iter().any(rules_it_out);
        let spare = if trial.passes.is_empty() { self.spare } else { 0 };
        let outcome = if is_open { self.solve_with_spare(&candidate.puzzle, nodes, spare)? } else { Outcome::None };
        if let Outcome::One(solution) = &outcome
            && let Some(is_proven) = self.prove_lookalikes(sheet, &candidate)?
        {
            let doubts = candidate.doubts(solution);
            let left_over = account::left_over(&candidate, self.guide, &[]).len();
            // In a picture, a misreading is likelier than a rule that the words only resemble.
            let is_departure = self.guide.goes_by_looks && candidate.lookalikes().next().is_some();
            let cost = candidate.cost
                + SUSPICION * doubts.len() as f32
                + LEFT_OVER * left_over as f32
                + DEPARTURE / 2.0 * f32::from(is_departure && self.guide.asked.is_none());
            let is_spoken_for = |own: &Proposal| own.meaning.kind.is_none() || own.support >= FAINT;
            let is_settled = is_proven && self.guide.brief.has_rules && candidate.proposals.iter().all(is_spoken_for);
            trial.passes.push(Pass {
                candidate,
                solution: solution.clone(),
                doubts,
                cost,
                is_whole: left_over == 0,
                is_settled,
            });
        } else {
            trial.failures.push((candidate, outcome));
        }
        Ok(())
    }
}
fn on_formulas(nodes: u64) -> u64 {
    (ON_FORMULAS * nodes).min(MOST_ON_FORMULAS)
}
