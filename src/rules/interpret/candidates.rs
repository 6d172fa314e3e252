//! The puzzles that a sheet may be: every way to give each figure one meaning, with the rules that have no marks.

use std::rc::Rc;

use itertools::Itertools;

use super::account::Demands;
use super::guide::Guide;
use super::proposals::{Proposal, Proposals};
use crate::puzzle::{Digits, Doubt, Figure, Puzzle, Sort};
use crate::rules::Kind;
use crate::rules::kinds::{Meaning, Need};

/// So many candidates are put to the solver, out of so many ways to cover the figures.
const MOST_CANDIDATES: usize = 64;
const MOST_COVERS: usize = 2_000;
/// No puzzle is taken to have more rules without marks.
const MOST_UNMARKED: usize = 3;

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
        let mut puzzle = sheet.clone();
        puzzle.constraints.extend(meanings().flat_map(|meaning| meaning.constraints.clone()));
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

    /// Whether it has only coded kinds, each with its marks.
    pub fn is_usual(&self) -> bool {
        self.meanings().all(|own| own.is_demanded() || (own.kind.is_none_or(Kind::is_coded) && !own.claims.is_empty()))
    }

    /// The meanings that only a likeness of words has brought in, short of a plain statement.
    pub fn lookalikes(&self) -> impl Iterator<Item = &Proposal> {
        let is_by_words = |Meaning { kind, need, .. }: &Meaning| {
            kind.is_some_and(|kind| !kind.is_coded() || !matches!(need, Need::Figures | Need::Always))
        };
        self.proposals.iter().filter(move |own| is_by_words(&own.meaning) && !self.demands.is_plainly_stated(own))
    }

    /// Whether it has all of the other's meanings, and some without marks besides.
    pub fn only_adds_to(&self, other: &Self) -> bool {
        self.puzzle.figures == other.puzzle.figures && self.puzzle.constraints.starts_with(&other.puzzle.constraints)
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

pub(super) struct Candidates<'a> {
    sheet: &'a Puzzle,
    pub proposals: Proposals,
    demands: Rc<Demands>,
    /// Cheapest first, and never empty: places among the marked proposals and among the unmarked ones.
    ranked: Vec<(f32, Vec<usize>, Vec<usize>)>,
    /// The least cost of those that were left out.
    pub cut_short_at: Option<f32>,
}

impl<'a> Candidates<'a> {
    /// A figure that no meaning explains stays a figure.
    pub fn of(sheet: &'a Puzzle, guide: &Guide) -> Self {
        let proposals = Proposals::of(sheet, guide);
        let demands = Rc::new(Demands::new(sheet, guide, &proposals));
        let mut covers =
            Covers { all: &proposals.marked, count: sheet.figures.len(), found: Vec::new(), is_cut_short: false };
        covers.extend(0, &mut Vec::new());
        let Covers { mut found, is_cut_short, .. } = covers;
        let unknowns = |cover: &Vec<usize>| {
            let chosen = || cover.iter().map(|&place| &proposals.marked[place].meaning);
            let clues = || chosen().filter_map(|meaning| meaning.constraints.first()?.as_clue());
            let is_open = |&(place, figure): &(usize, &Figure)| {
                chosen().all(|meaning| !meaning.claims.contains(&place)) && clues().all(|clue| !clue.rule.sees(figure))
            };
            sheet.figures.iter().enumerate().filter(|(_, figure)| !figure.decoration).filter(is_open).count()
        };
        found = found.into_iter().min_set_by_key(unknowns);
        let extras = (0..=MOST_UNMARKED).flat_map(|count| (0..proposals.unmarked.len()).combinations(count));
        let costed = |(cover, extra): (Vec<usize>, Vec<usize>)| {
            (cost(&chosen(&proposals, &cover, &extra), &demands), cover, extra)
        };
        let mut ranked = found.into_iter().cartesian_product(extras.collect_vec()).map(costed).collect_vec();
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        let cut_short_at =
            if is_cut_short { ranked.first() } else { ranked.get(MOST_CANDIDATES) }.map(|&(cost, ..)| cost);
        // The figures' own meanings are always worth a try, however many rules without marks the words suggest.
        let (mut plain, mut all) = (0, 0);
        ranked.retain(|(_, _, extra)| {
            (plain, all) = (plain + usize::from(extra.is_empty()), all + 1);
            all <= MOST_CANDIDATES || (extra.is_empty() && plain <= MOST_CANDIDATES / 4)
        });
        Self { sheet, proposals, demands, ranked, cut_short_at }
    }

    /// Cheapest first, and never none.
    pub fn ranked(&self) -> impl Iterator<Item = Candidate> {
        let proposals = |cover, extra| chosen(&self.proposals, cover, extra).into_iter().cloned().collect();
        self.ranked
            .iter()
            .map(move |(_, cover, extra)| Candidate::new(self.sheet, proposals(cover, extra), &self.demands))
    }
}

fn chosen<'a>(proposals: &'a Proposals, cover: &[usize], extra: &[usize]) -> Vec<&'a Proposal> {
    let marked = cover.iter().map(|&place| &proposals.marked[place]);
    marked.chain(&proposals.always).chain(extra.iter().map(|&place| &proposals.unmarked[place])).collect()
}

/// The ways to give each figure one meaning, as places among `all`.
struct Covers<'a> {
    all: &'a [Proposal],
    /// The number of figures.
    count: usize,
    found: Vec<Vec<usize>>,
    is_cut_short: bool,
}

impl Covers<'_> {
    /// Gives the first open figure from `from` each meaning that is still free, and goes on.
    fn extend(&mut self, from: usize, chosen: &mut Vec<usize>) {
        let all = self.all;
        let claims = |place: usize| &all[place].meaning.claims;
        let mut is_taken = vec![false; self.count];
        chosen.iter().flat_map(|&place| claims(place)).for_each(|&figure| is_taken[figure] = true);
        // One rule for two clusters is one meaning, which is among the others.
        let is_new = |place: usize| {
            let Meaning { kind, constraints, .. } = &all[place].meaning;
            let is_twin = |other: &Meaning| other.kind == *kind && other.is_same_rule(constraints);
            kind.is_none() || all[place].support == 0.0 || !chosen.iter().any(|&other| is_twin(&all[other].meaning))
        };
        let is_free = |&place: &usize| claims(place).iter().all(|&figure| !is_taken[figure]) && is_new(place);
        let free = (0..all.len()).filter(is_free).collect_vec();
        let Some(&figure) = free.iter().flat_map(|&place| claims(place)).filter(|&&figure| figure >= from).min() else {
            return self.found.push(chosen.clone());
        };
        for place in free.into_iter().filter(|&place| claims(place).contains(&figure)) {
            self.is_cut_short |= self.found.len() >= MOST_COVERS;
            if !self.is_cut_short {
                chosen.push(place);
                self.extend(figure + 1, chosen);
                chosen.pop();
            }
        }
    }
}
