//! Proofreads an instruction booklet, which prints each example beside its solution.

use crate::puzzle::report::{Placement, PuzzleReport, Status};

/// A warning for each filled grid that differs from the solution of the puzzle before it, under the same heading.
pub(super) fn misprinted_solutions(puzzles: &[(PuzzleReport, Placement)], groups: &[usize]) -> Vec<String> {
    let compare = |index: usize| {
        let (example, printed) = (&puzzles[index - 1].0, &puzzles[index].0);
        let is_pair =
            groups[index - 1] == groups[index] && example.status == Status::Solved && printed.status == Status::Filled;
        let solution =
            example.solution.as_ref().filter(|solution| is_pair && solution.rows() == printed.puzzle.givens.rows())?;
        let differing = solution.differences(&printed.puzzle.givens);
        // A newspaper prints yesterday's solution under today's puzzle; that one differs nearly everywhere.
        let names: Vec<String> = differing.iter().map(ToString::to_string).collect();
        (1..solution.cells().count() / 2)
            .contains(&differing.len())
            .then(|| format!("grid {} differs from the solution of grid {index} in {}", index + 1, names.join(", ")))
    };
    (1..puzzles.len()).filter_map(compare).collect()
}
