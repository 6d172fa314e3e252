//! Depth-first search over what propagation leaves open.

use std::ops::ControlFlow;

use super::{
    Meter, Visitor,
    engine::Engine,
    mask::{Mask, STAR, is_fixed, lowest_bit, values},
    model::Model,
    store::Snapshots,
};
use crate::puzzle::{Digits, Symbol, Symbols};

/// The first guesses are made knowing least, so the search starts again with what it has learnt,
/// after this many guesses and then ever more rarely.
pub(super) const FIRST_RESTART: u64 = 256;
const RESTART_FACTOR: u64 = 4;
/// Enough for the 9! orders of a house.
const MOST_FILLINGS: usize = 400_000;

/// Visits the solutions. It breaks if the visitor or the meter does.
pub(super) fn explore(mut model: Model, meter: &mut Meter, visit: Visitor) -> ControlFlow<()> {
    model.remove_naked_subsets();
    if model.masks.contains(&0) {
        return ControlFlow::Continue(());
    }
    let primitives = model.take_primitives();
    let mut engine = Engine::new(model.masks, model.peers, primitives);
    engine.most_effort = meter.effort_left();
    let board = |masks: &[Mask]| solution(&model.board, model.symbols.as_ref(), masks);
    let flow = branch(&mut engine, meter, &mut |masks| visit(board(masks)));
    meter.effort += engine.store.effort;
    // A propagation that runs out of effort ends as if in a contradiction, so an end after that proves nothing.
    if engine.is_spent() { ControlFlow::Break(()) } else { flow }
}

fn branch(
    engine: &mut Engine,
    meter: &mut Meter,
    visit: &mut dyn FnMut(&[Mask]) -> ControlFlow<()>,
) -> ControlFlow<()> {
    let has_circuits = engine.has_circuits();
    // One formula can take long to propagate, so the clock must be read there too.
    engine.deadline = has_circuits.then(|| meter.budget.deadline.clone());
    // Nor does an end after the time has run out.
    let finish = |meter: &Meter| if has_circuits { meter.watch_clock() } else { ControlFlow::Continue(()) };
    if engine.propagate().is_err() {
        return finish(meter);
    }
    let mut scores = Scores::new(engine);
    let mut snapshots = Snapshots::default();
    // The guesses that led here, each with a snapshot from just before it.
    let mut guesses: Vec<(usize, Mask)> = Vec::new();
    let (start, mut next_restart) = (meter.nodes, meter.first_restart);
    loop {
        if meter.nodes - start >= next_restart && !guesses.is_empty() {
            next_restart *= RESTART_FACTOR;
            guesses.clear();
            engine.store.restore(&mut snapshots, 0);
            if has_circuits && !strengthen(engine, &mut scores, meter)? {
                return finish(meter);
            }
        }
        if let Some(cell) = scores.choose(engine.store.masks()) {
            meter.spend()?;
            let value = lowest_bit(engine.store[cell]);
            engine.store.save(&mut snapshots);
            guesses.push((cell, value));
            if try_keeping(engine, &mut scores, cell, value) {
                continue;
            }
        } else {
            visit(engine.store.masks())?;
        }
        loop {
            let Some((cell, value)) = guesses.pop() else { return finish(meter) };
            engine.store.restore(&mut snapshots, guesses.len());
            if try_keeping(engine, &mut scores, cell, !value) {
                break;
            }
        }
    }
}

/// Makes up for what circuits overlook, at a cost that an easy puzzle should not pay. False if no solution is left.
fn strengthen(engine: &mut Engine, scores: &mut Scores, meter: &mut Meter) -> ControlFlow<(), bool> {
    let is_open = [64, 8, 1].into_iter().all(|share| engine.list_fillings(MOST_FILLINGS / share));
    if is_open && engine.has_circuits() { shave(engine, scores, meter) } else { ControlFlow::Continue(is_open) }
}

/// Removes each candidate that leads straight to a contradiction. False if that leaves no solution.
fn shave(engine: &mut Engine, scores: &mut Scores, meter: &mut Meter) -> ControlFlow<(), bool> {
    let (mut snapshots, mut has_changed) = (Snapshots::default(), true);
    while std::mem::take(&mut has_changed) {
        for cell in 0..engine.store.masks().len() {
            for value in values(engine.store[cell]).map(|value| 1 << value) {
                if is_fixed(engine.store[cell]) || engine.store[cell] & value == 0 {
                    continue;
                }
                meter.watch_clock()?;
                engine.store.save(&mut snapshots);
                let fails = !try_keeping(engine, scores, cell, value);
                engine.store.restore(&mut snapshots, 0);
                if fails && !try_keeping(engine, scores, cell, !value) {
                    return ControlFlow::Continue(false);
                }
                has_changed |= fails;
            }
        }
    }
    ControlFlow::Continue(true)
}

/// Narrows a cell and propagates. False on a contradiction.
fn try_keeping(engine: &mut Engine, scores: &mut Scores, cell: usize, allowed: Mask) -> bool {
    engine.store.keep(cell, allowed);
    engine.propagate().map_err(|culprits| scores.blame(cell, culprits)).is_ok()
}

/// How often each cell has had a part in a recent contradiction.
struct Scores {
    by_cell: Vec<f32>,
    /// What the next contradiction counts for. Raising it makes the earlier ones fade.
    weight: f32,
}

impl Scores {
    /// Each primitive on a cell counts for this many contradictions at the start.
    const HEAD_START: f32 = 3.0;
    const GROWTH: f32 = 1.001;
    const RESCALE_ABOVE: f32 = 1e15;

    fn new(engine: &Engine) -> Self {
        let cells = 0..engine.store.masks().len();
        Self { by_cell: cells.map(|cell| Self::HEAD_START * engine.watcher_count(cell) as f32).collect(), weight: 1.0 }
    }

    fn blame(&mut self, guessed: usize, culprits: &[usize]) {
        self.by_cell[guessed] += self.weight;
        culprits.iter().for_each(|&cell| self.by_cell[cell] += self.weight / culprits.len() as f32);
        self.weight *= Self::GROWTH;
        if self.weight > Self::RESCALE_ABOVE {
            self.by_cell.iter_mut().for_each(|score| *score = (*score / self.weight).max(1.0 / Self::RESCALE_ABOVE));
            self.weight = 1.0;
        }
    }

    /// The open cell with the highest score for the cube of its number of candidates.
    fn choose(&self, masks: &[Mask]) -> Option<usize> {
        let (mut best, mut best_urgency) = (None, -1.0);
        for (cell, (&mask, &score)) in masks.iter().zip(&self.by_cell).enumerate() {
            let urgency = if is_fixed(mask) { -1.0 } else { score / mask.count_ones().pow(3) as f32 };
            if urgency > best_urgency {
                (best, best_urgency) = (Some(cell), urgency);
            }
        }
        best
    }
}

fn solution(board: &Digits, symbols: Option<&Symbols>, masks: &[Mask]) -> Digits {
    let mut solution = board.clone();
    for ((cell, symbol), &mask) in board.iter().zip(masks) {
        if symbol != Symbol::Hole {
            let value = mask.trailing_zeros() as u8;
            let usual = if mask == STAR { Symbol::Star } else { Symbol::Digit(value) };
            solution.set(cell, symbols.map_or(usual, |symbols| symbols.symbol(value)));
        }
    }
    solution
}
