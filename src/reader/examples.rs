//! Finds the examples that a booklet prints with their solutions, for the puzzles under the same rules.

use std::sync::Arc;

use itertools::izip;

use crate::puzzle::transcript::{Caption, Example, Standing};
use crate::puzzle::{Digits, Puzzle};
use crate::vision::Sighting;

/// Bounds the memory of a very long file.
const MOST_KEPT: usize = 200;

#[derive(Default)]
pub(super) struct Examples {
    /// The boards of the last page, whose solutions may follow on this one.
    unsolved: Vec<(Caption, Puzzle)>,
    solved: Vec<(Caption, Arc<Example>)>,
}

impl Examples {
    /// Gives each puzzle of a page the example under its own heading, or else the one that instructions have `supplied`.
    pub fn attach(&mut self, sightings: &mut [Sighting], captions: &[Caption], supplied: Vec<Option<Arc<Example>>>) {
        let is_puzzle = self.note(sightings, captions);
        for (sighting, caption, supplied, is_puzzle) in izip!(sightings, captions, supplied, is_puzzle) {
            let example = self.of(caption).filter(|_| is_puzzle).or(supplied);
            for way in sighting.ways.iter_mut().chain(&mut sighting.with_next) {
                way.transcript.example.clone_from(&example);
            }
        }
    }

    /// Pairs each filled grid of a page with the board that it solves. Returns which boards are in no such pair.
    pub fn note(&mut self, sightings: &[Sighting], captions: &[Caption]) -> Vec<bool> {
        let mut is_puzzle = vec![true; sightings.len()];
        let mut open: Vec<_> = self.unsolved.drain(..).map(|(caption, printed)| (None, caption, printed)).collect();
        for (board, (sighting, caption)) in sightings.iter().zip(captions).enumerate() {
            let Some(printed) = as_printed(sighting) else { continue };
            if !printed.givens.is_complete() {
                open.push((Some(board), caption.clone(), printed.clone()));
                continue;
            }
            is_puzzle[board] = false;
            let is_solved = |(_, own, example): &(_, Caption, Puzzle)| {
                let is_untitled = caption.title.is_none() && caption.rules.is_none();
                (own.group == caption.group || is_untitled) && completes(&printed.givens, &example.givens)
            };
            if let Some(at) = open.iter().rposition(is_solved) {
                let (board, caption, example) = open.remove(at);
                board.into_iter().for_each(|board| is_puzzle[board] = false);
                self.solved.push((caption, Arc::new(Example { printed: example, solution: printed.givens.clone() })));
            }
        }
        self.unsolved =
            open.into_iter().filter_map(|(board, caption, printed)| board.map(|_| (caption, printed))).collect();
        self.solved.drain(..self.solved.len().saturating_sub(MOST_KEPT));
        is_puzzle
    }

    /// The latest example under this heading, or under the same rules.
    pub fn of(&self, caption: &Caption) -> Option<Arc<Example>> {
        let serves = |own: &Caption| own.group == caption.group || (own.rules.is_some() && own.rules == caption.rules);
        self.solved.iter().rev().find(|(own, _)| serves(own)).map(|(_, example)| Arc::clone(example))
    }
}

/// The board as it looks, with its digits of every colour as givens.
fn as_printed(sighting: &Sighting) -> Option<&Puzzle> {
    let plain = sighting.ways.iter().map(|way| &way.transcript).filter(|way| way.standing == Standing::Plain);
    plain.map(|way| &way.printed).find(|printed| printed.validate().is_ok())
}

fn completes(solution: &Digits, givens: &Digits) -> bool {
    (solution.rows(), solution.cols()) == (givens.rows(), givens.cols())
        && givens.iter().all(|(cell, symbol)| !symbol.is_filled() || solution.get(cell) == symbol)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::report::Placement;
    use crate::puzzle::transcript::Transcript;
    use crate::vision::Way;

    const EXAMPLE: [&str; 4] = ["1...", "..2.", ".3..", "...4"];
    const SOLUTION: [&str; 4] = ["1243", "3421", "4312", "2134"];
    const PUZZLE: [&str; 4] = ["2...", "..1.", ".3..", "...4"];

    /// The first rows of the example and the solution that each board of a page gets. Boards come with their group.
    fn attached(examples: &mut Examples, boards: &[([&str; 4], usize)]) -> Vec<Option<String>> {
        let sight = |&(rows, group): &([&str; 4], usize)| {
            let transcript = Transcript::exact(Puzzle::new(Digits::from_rows(&rows).unwrap()));
            let ways = vec![Way { transcript, corners: [[0.0; 2]; 4], placement: Placement::default() }];
            let caption = Caption { title: Some(group.to_string()), group, ..Caption::default() };
            (Sighting { ways, with_next: Vec::new(), group, if_unread: None }, caption)
        };
        let (mut sightings, captions): (Vec<_>, Vec<_>) = boards.iter().map(sight).unzip();
        examples.attach(&mut sightings, &captions, vec![None; boards.len()]);
        let tops =
            |example: &Example| format!("{} {}", example.printed.givens.to_rows()[0], example.solution.to_rows()[0]);
        sightings.iter().map(|sighting| sighting.ways[0].transcript.example.as_deref().map(tops)).collect()
    }

    #[test]
    fn an_example_serves_only_the_puzzles_under_its_heading() {
        let found = attached(&mut Examples::default(), &[(EXAMPLE, 1), (PUZZLE, 1), (SOLUTION, 1), (PUZZLE, 2)]);
        assert_eq!(found, [None, Some("1... 1243".into()), None, None]);
    }

    #[test]
    fn an_example_may_have_its_solution_on_the_next_page() {
        let mut examples = Examples::default();
        attached(&mut examples, &[(EXAMPLE, 1)]);
        assert_eq!(attached(&mut examples, &[(SOLUTION, 1), (PUZZLE, 1)]), [None, Some("1... 1243".into())]);
    }
}
