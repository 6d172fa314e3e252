//! The puzzles that a sheet may be: every way to give each figure one meaning, with the rules that have no marks.

use std::rc::Rc;

use itertools::Itertools;

use super::covers::covers;
use super::demands::{CLEARLY, Demands};
use super::guide::Guide;
use super::proposals::{Proposal, Proposals};
use crate::puzzle::rule::Subject;
use crate::puzzle::{Constraint, Digits, Doubt, Figure, Puzzle, Sort};
use crate::rules::Kind;
use crate::rules::kinds::Meaning;

/// So many ways to cover the figures are put to the solver, and the likeliest few also with further rules.
const MOST_CANDIDATES: usize = 64;
const MOST_EXTENDED: usize = 8;
/// No puzzle is taken to have more rules without marks.
const MOST_UNMARKED_AT_ONCE: usize = 3;

#[derive(Clone)]
pub(super) struct Candidate {
    pub proposals: Vec<Proposal>,
    pub demands: Rc<Demands>,
    pub puzzle: Puzzle,
    pub cost: f32,
}

impl Candidate {
    fn new(sheet: &Puzzle, proposals: Vec<Proposal>, demands: &Rc<Demands>) -> Self {
        let meanings = || proposals.iter().map(|proposal| &proposal.meaning);
        let mut puzzle = sheet.without_figures();
        puzzle.constraints.extend(meanings().flat_map(|meaning| meaning.constraints.iter().cloned()));
        let left = |(place, figure): (usize, &Figure)| match meanings().find(|m| m.claims.contains(&place)) {
            None => Some(figure.clone()),
            // Numbers that happen to stand near the board are no part of it.
            Some(meaning) if meaning.kind.is_none() && figure.sort != Sort::Words => {
                Some(Figure { decoration: true, ..figure.clone() })
            }
            Some(_) => None,
        };
        puzzle.figures = sheet.figures.iter().enumerate().filter_map(left).collect();
        let cost = cost(&proposals.iter().collect_vec(), demands);
        Self { cost, proposals, demands: demands.clone(), puzzle }
    }

    /// The sheet with no meaning added.
    pub fn as_it_stands(sheet: &Puzzle, guide: &Guide) -> Self {
        Self::new(sheet, Vec::new(), &Rc::new(Demands::new(sheet, guide, &Proposals::default())))
    }

    pub fn meanings(&self) -> impl Iterator<Item = &Meaning> {
        self.proposals.iter().map(|proposal| &proposal.meaning)
    }

    /// What the meanings find suspicious in the solution.
    pub fn doubts(&self, solution: &Digits) -> Vec<Doubt> {
        self.meanings().filter_map(|meaning| meaning.check?(&meaning.constraints, solution)).collect()
    }

    pub fn is_coded(&self) -> bool {
        self.meanings().all(|own| own.kind.is_none_or(Kind::is_coded))
    }

    /// Whether it has only coded kinds, each with its marks.
    pub fn is_usual(&self) -> bool {
        self.meanings().all(|own| own.is_demanded() || (own.kind.is_none_or(Kind::is_coded) && !own.claims.is_empty()))
    }

    /// The meanings that only a likeness of words has brought in, short of a plain statement.
    pub fn lookalikes(&self) -> impl Iterator<Item = &Proposal> {
        self.proposals.iter().filter(|own| self.demands.is_lookalike(own, &self.proposals))
    }

    /// Whether it has all of the other's meanings, and some without marks besides.
    pub fn only_adds_to(&self, other: &Self) -> bool {
        self.puzzle.constraints.starts_with(&other.puzzle.constraints) && self.puzzle.figures == other.puzzle.figures
    }

    /// Whether each of its solutions is one of the other's. A rule that doubts givens allows more, and one that looks at
    /// other figures may change with them.
    pub fn is_stricter_than(&self, other: &Self) -> bool {
        let added = || &self.puzzle.constraints[other.puzzle.constraints.len()..];
        let has_no_figure = |constraint: &Constraint| match constraint.as_clue() {
            Some(clue) => clue.rule.subject() == Subject::None,
            None => constraint.cells(&self.puzzle).is_empty(),
        };
        self.puzzle.constraints.len() > other.puzzle.constraints.len()
            && self.only_adds_to(other)
            && added().iter().all(has_no_figure)
    }

    pub fn is_stated(&self, proposal: &Proposal) -> bool {
        self.demands.is_stated(proposal, &self.proposals)
    }

    /// Whether some statement is clearly liker to its rules than to the other's.
    pub fn says_more_than(&self, other: &Self) -> bool {
        let fit = |of: &Self, place| Proposal::best_fit(&of.proposals, place);
        (0..self.demands.statements.len()).any(|place| fit(self, place) >= fit(other, place) + CLEARLY)
    }

    /// Whether it ignores shading that follows no pattern.
    pub fn is_guesswork(&self) -> bool {
        self.meanings().any(Meaning::is_guess)
    }

    pub fn with(&self, sheet: &Puzzle, meaning: Meaning) -> Self {
        Self::new(sheet, self.proposals.iter().cloned().chain([Proposal::unspoken(meaning)]).collect(), &self.demands)
    }

    /// The same without some meanings, whose figures are left unexplained. What the board demands stays.
    pub fn without(&self, sheet: &Puzzle, is_dropped: impl Fn(&Proposal) -> bool) -> Self {
        let is_kept = |proposal: &&Proposal| proposal.meaning.is_demanded() || !is_dropped(proposal);
        Self::new(sheet, self.proposals.iter().filter(is_kept).cloned().collect(), &self.demands)
    }
}

fn cost(proposals: &[&Proposal], demands: &Demands) -> f32 {
    proposals.iter().map(|proposal| proposal.meaning.cost).sum::<f32>() + demands.shortfall(proposals)
}

/// A candidate by the places of its meanings among the proposals.
#[derive(Clone, Default)]
struct Choice {
    marked: Vec<usize>,
    unmarked: Vec<usize>,
    second: Option<usize>,
    cost: f32,
}

impl Choice {
    fn among<'a>(&self, all: &'a Proposals) -> Vec<&'a Proposal> {
        let of = |list: &'a [Proposal], places: &[usize]| places.iter().map(|&place| &list[place]).collect_vec();
        let second = of(&all.second, self.second.as_slice());
        [of(&all.marked, &self.marked), all.always.iter().collect(), of(&all.unmarked, &self.unmarked), second].concat()
    }
}

pub(super) struct Candidates<'a> {
    sheet: &'a Puzzle,
    proposals: Proposals,
    demands: Rc<Demands>,
    ranked: Vec<Choice>,
    /// How many there were before the least likely were left out.
    listed: usize,
    /// The least cost of those that were left out.
    pub cut_short_at: Option<f32>,
}

impl<'a> Candidates<'a> {
    /// A figure that no meaning explains stays a figure.
    pub fn of(sheet: &'a Puzzle, guide: &Guide) -> Self {
        let proposals = Proposals::of(sheet, guide);
        let demands = Rc::new(Demands::new(sheet, guide, &proposals));
        let rank = |choices: Vec<Choice>| {
            let costed = |choice: Choice| Choice { cost: cost(&choice.among(&proposals), &demands), ..choice };
            choices.into_iter().map(costed).sorted_by(|a, b| a.cost.total_cmp(&b.cost)).collect_vec()
        };
        let (covers, is_cut_short) = covers(sheet, &proposals.marked);
        let plain = rank(covers.into_iter().map(|marked| Choice { marked, ..Choice::default() }).collect());
        let unmarked = (1..=MOST_UNMARKED_AT_ONCE).flat_map(|count| (0..proposals.unmarked.len()).combinations(count));
        let with_unmarked = plain.iter().take(MOST_EXTENDED).cartesian_product(unmarked.collect_vec());
        let with_unmarked = with_unmarked.map(|(choice, unmarked)| Choice { unmarked, ..choice.clone() });
        let with_second = plain.iter().take(MOST_EXTENDED).cartesian_product(0..proposals.second.len());
        let with_second = with_second
            .filter(|&(choice, place)| demands.states_another(&choice.among(&proposals), &proposals.second[place]))
            .map(|(choice, place)| Choice { second: Some(place), ..choice.clone() });
        let extended = rank(with_unmarked.chain(with_second).collect());
        // Each list has its own limit, so that neither crowds the other out.
        let lists = [(&plain, MOST_CANDIDATES), (&extended, MOST_CANDIDATES / 2)];
        let left_out = lists.iter().filter_map(|&(list, most)| list.get(most));
        let left_out = left_out.chain(plain.last().filter(|_| is_cut_short));
        let cut_short_at = left_out.map(|choice| choice.cost).min_by(f32::total_cmp);
        let ranked = lists.map(|(list, most)| list.iter().take(most).cloned());
        let ranked = ranked.into_iter().kmerge_by(|a, b| a.cost < b.cost).collect();
        Self { sheet, proposals, demands, ranked, listed: plain.len() + extended.len(), cut_short_at }
    }

    /// What listing them took, in nodes of the solver that would take as long.
    pub fn work(&self) -> u64 {
        let constraints: usize = self.proposals.all().map(|own| own.meaning.constraints.len()).sum();
        (self.sheet.figures.len() + (constraints + 2 * self.listed) / 4) as u64
    }

    /// Cheapest first, and never none. Unless `with_lookalikes`, only the first may have any.
    pub fn ranked(&self, with_lookalikes: bool) -> impl Iterator<Item = Candidate> {
        let is_plain = |all: &[&Proposal]| all.iter().all(|own| !self.demands.is_lookalike(own, all.iter().copied()));
        let chosen = self.ranked.iter().map(|choice| choice.among(&self.proposals)).enumerate();
        let tried = chosen.filter(move |(place, all)| with_lookalikes || *place == 0 || is_plain(all));
        tried.map(|(_, all)| Candidate::new(self.sheet, all.into_iter().cloned().collect(), &self.demands))
    }
}
