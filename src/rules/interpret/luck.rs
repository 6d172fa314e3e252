//! Whether a meaning may have left one solution by luck. Among hundreds of kinds, some will.

use itertools::Itertools;

use super::candidates::Candidate;
use super::proposals::Proposal;
use super::tester::Tester;
use crate::Error;
use crate::puzzle::{Cell, Constraint, Figure, Puzzle, Sort};
use crate::rules::kinds::Meaning;
use crate::solver::Outcome;

/// A meaning is tried on so many decoys, and is lucky if more than so many have one solution too.
const DECOYS: u64 = 60;
const MOST_LUCKY: usize = 1;
const NODES: u64 = 500;
/// Decoys of a costly formula end early: past the first amount of the solver's work if so many were tried and none was
/// lucky, and past the second with nothing proven.
const AMPLE_WORK: u64 = 6_000;
const FEWEST_DECOYS: usize = 20;
const MOST_WORK: u64 = 40_000;

/// What became of a meaning's decoys, which several steps ask for.
pub(super) struct Proof {
    /// The puzzle without the meaning, and what that adds to it.
    rest: Puzzle,
    added: Vec<Constraint>,
    holds: bool,
}

/// Whether the puzzle needs the meaning, and the same rule on figures that are put down at random very seldom
/// leaves exactly one solution.
pub(super) fn is_proven(
    sheet: &Puzzle,
    candidate: &Candidate,
    Proposal { meaning, .. }: &Proposal,
    tester: &mut Tester<'_>,
) -> Result<bool, Error> {
    let is_it = |other: &Proposal| (other.meaning.kind, &other.meaning.claims) == (meaning.kind, &meaning.claims);
    let rest = candidate.without(sheet, is_it);
    if let Some(proof) = tester.proofs.iter().find(|own| own.added == meaning.constraints && own.rest == rest.puzzle) {
        return Ok(proof.holds);
    }
    let holds = prove(sheet, &rest, meaning, tester)?;
    tester.proofs.push(Proof { rest: rest.puzzle, added: meaning.constraints.clone(), holds });
    Ok(holds)
}

fn prove(sheet: &Puzzle, rest: &Candidate, meaning: &Meaning, tester: &mut Tester<'_>) -> Result<bool, Error> {
    if matches!(tester.solve_decoy(&rest.puzzle, NODES)?.0, Outcome::One(_)) {
        return Ok(false);
    }
    // A rule of the whole grid has no figures to move, and is far too strict to hold by luck.
    let Some(kind) = meaning.kind.filter(|_| !meaning.claims.is_empty()) else { return Ok(true) };
    let (mut tried, mut lucky, mut spent) = (0, 0, 0);
    for seed in 0..DECOYS {
        let mut decoy = sheet.without_figures();
        decoy.figures = scattered(sheet, &meaning.claims, &mut fastrand::Rng::with_seed(seed));
        // A diagonal has nowhere else to go.
        if decoy.figures.iter().map(|own| &own.cells).eq(meaning.claims.iter().map(|&own| &sheet.figures[own].cells)) {
            continue;
        }
        let alike = kind.meanings(&decoy).into_iter().filter(|other| other.is_exhaustive() == meaning.is_exhaustive());
        if let Some(other) = alike.filter(|other| !other.claims.is_empty()).max_by_key(|other| other.claims.len()) {
            let puzzle = rest.with(sheet, Meaning { claims: Vec::new(), ..other }).puzzle;
            let (outcome, work) = tester.solve_decoy(&puzzle, NODES)?;
            // One that its formulas cut short shows nothing.
            tried += usize::from(outcome != Outcome::Unknown || work < 2 * NODES);
            (lucky, spent) = (lucky + usize::from(matches!(outcome, Outcome::One(_))), spent + work);
        }
        if lucky == 0 && tried >= FEWEST_DECOYS && spent > AMPLE_WORK {
            break;
        } else if lucky > MOST_LUCKY || spent > MOST_WORK {
            return Ok(false);
        }
    }
    Ok(true)
}

/// The figures at these places, each moved elsewhere on the board. Clues in the margin go to other rows and columns.
fn scattered(sheet: &Puzzle, places: &[usize], dice: &mut fastrand::Rng) -> Vec<Figure> {
    let (rows, cols) = (sheet.givens.rows(), sheet.givens.cols());
    let mut moved = |figure: &Figure| {
        let mut figure = Figure { decoration: false, ..figure.clone() };
        let (first, step) = (*figure.cells.first()?, figure.step_inwards());
        let anywhere = Cell::new(dice.usize(..rows), dice.usize(..cols));
        if matches!(figure.sort, Sort::Margin | Sort::Pointer) {
            let is_from_side = [0, cols - 1].contains(&first.col) && step.1 != 0;
            let start = match (figure.sort, is_from_side) {
                (Sort::Pointer, _) => anywhere,
                (_, true) => Cell::new(anywhere.row, first.col),
                (_, false) => Cell::new(first.row, anywhere.col),
            };
            figure.cells = start.ray(step, rows, cols);
            return Some(figure);
        }
        let mut shift = |at: fn(&Cell) -> usize, size: usize| {
            let (low, high) = figure.cells.iter().chain(&figure.circle).map(at).minmax().into_option()?;
            Some(dice.usize(..size.checked_sub(high - low).filter(|&room| room > 0)?) as isize - low as isize)
        };
        let (down, right) = (shift(|cell| cell.row, rows)?, shift(|cell| cell.col, cols)?);
        for cell in figure.cells.iter_mut().chain(&mut figure.circle) {
            *cell = cell.offset(down, right)?;
        }
        Some(figure)
    };
    let figures = places.iter().map(|&place| &sheet.figures[place]);
    figures.map(|figure| moved(figure).unwrap_or_else(|| figure.clone())).collect()
}
