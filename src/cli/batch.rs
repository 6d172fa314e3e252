//! Shares the cores out among the inputs.

use std::num::NonZero;
use std::ops::ControlFlow;
use std::thread;

use crate::inputs::Input;
use crate::parallel;

/// How far each core may run ahead of a slow input.
const INPUTS_AHEAD: f32 = 8.0;

fn cores() -> NonZero<usize> {
    thread::available_parallelism().unwrap_or(NonZero::<usize>::MIN)
}

/// For the pages or the puzzles within each of these inputs.
pub fn threads_within(inputs: &[Input]) -> NonZero<usize> {
    cores().div_ceil(NonZero::new(inputs.len()).unwrap_or(NonZero::<usize>::MIN))
}

/// Runs `work` on every input, and gives `finish` each result in the inputs' order until it breaks.
pub fn in_order<R: Send>(
    inputs: &[Input],
    work: impl Fn(&Input) -> R + Sync,
    finish: impl FnMut(R) -> ControlFlow<()>,
) {
    let jobs = inputs.iter().map(|input| (input, INPUTS_AHEAD.recip()));
    parallel::in_order(cores().get().min(inputs.len()), jobs, work, finish);
}
