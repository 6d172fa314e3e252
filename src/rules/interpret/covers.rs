//! The ways to give each figure one meaning.

use itertools::Itertools;

use super::proposals::Proposal;
use crate::puzzle::{Figure, Puzzle};
use crate::rules::kinds::Meaning;

/// Bounds the combinations on a board with many clusters.
const MOST_COVERS: usize = 2_000;

/// Those that leave the fewest figures unexplained, as places among `all`, and whether there were too many to list.
pub(super) fn covers(sheet: &Puzzle, all: &[Proposal]) -> (Vec<Vec<usize>>, bool) {
    let mut search = Covers { all, count: sheet.figures.len(), found: Vec::new(), is_cut_short: false };
    search.extend(0, &mut Vec::new(), &Vec::from_iter(0..all.len()));
    let unknowns = |cover: &Vec<usize>| {
        let chosen = || cover.iter().map(|&place| &all[place].meaning);
        let mut is_open = vec![true; sheet.figures.len()];
        chosen().flat_map(|meaning| &meaning.claims).for_each(|&place| is_open[place] = false);
        let clues = || chosen().filter_map(|meaning| meaning.constraints.first()?.as_clue());
        let is_unseen = |figure: &Figure| !figure.decoration && clues().all(|clue| !clue.rule.sees(figure));
        sheet.figures.iter().zip(is_open).filter(|&(figure, is_open)| is_open && is_unseen(figure)).count()
    };
    (search.found.into_iter().min_set_by_key(unknowns), search.is_cut_short)
}

struct Covers<'a> {
    all: &'a [Proposal],
    /// The number of figures.
    count: usize,
    found: Vec<Vec<usize>>,
    is_cut_short: bool,
}

impl Covers<'_> {
    /// Gives the first open figure from `from` each meaning that is still free, and goes on.
    fn extend(&mut self, from: usize, chosen: &mut Vec<usize>, were_free: &[usize]) {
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
        let free = were_free.iter().copied().filter(is_free).collect_vec();
        let Some(&figure) = free.iter().flat_map(|&place| claims(place)).filter(|&&figure| figure >= from).min() else {
            return self.found.push(chosen.clone());
        };
        for place in free.iter().copied().filter(|&place| claims(place).contains(&figure)) {
            self.is_cut_short |= self.found.len() >= MOST_COVERS;
            if !self.is_cut_short {
                chosen.push(place);
                self.extend(figure + 1, chosen, &free);
                chosen.pop();
            }
        }
    }
}
