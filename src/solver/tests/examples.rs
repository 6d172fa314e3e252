//! Budgets, hopeless puzzles, large boards and the wording of conflicts.

use std::time::Instant;

use itertools::Itertools;
use serde_json::{Value, json};

use crate::{
    puzzle::{Cell, Constraint, Digits, Grid, Puzzle, Symbol},
    solver::{Budget, Deadline, Outcome, Search, check, conflict, solve},
};

fn nodes(limit: u64) -> Budget {
    Budget { nodes: Some(limit), ..Budget::default() }
}

fn puzzle(givens: &[&str], constraints: Value) -> Puzzle {
    Puzzle::from_value(&json!({"version": 1, "givens": givens, "constraints": constraints})).unwrap()
}

fn empty_9x9(constraints: Value) -> Puzzle {
    puzzle(&["........."; 9], constraints)
}

fn first_cells(count: usize) -> Vec<Cell> {
    Cell::default().block(9).take(count).collect()
}

fn explain(puzzle: &Puzzle) -> String {
    assert_eq!(solve(puzzle, Budget::default()).unwrap().outcome, Outcome::None);
    conflict(puzzle, Budget::default()).message
}

#[test]
fn a_spent_budget_gives_unknown() {
    for puzzle in [empty_9x9(json!([])), empty_9x9(json!([{"type": "anti_king"}]))] {
        assert_eq!(solve(&puzzle, nodes(3)).unwrap(), Search { outcome: Outcome::Unknown, nodes: 3, work: 3 });
        assert_eq!(
            solve(&puzzle, Budget { deadline: Deadline { at: Some(Instant::now()), stop: None }, ..Budget::default() })
                .unwrap()
                .outcome,
            Outcome::Unknown
        );
        assert!(
            matches!(solve(&puzzle, nodes(1000)).unwrap().outcome, Outcome::Many(first, second) if first != second)
        );
    }
}

#[test]
fn unsupported_constraints_are_ignored() {
    let puzzle = puzzle(&["1234", "3412", "2143", "...."], json!([{"type": "whisper"}, {"type": "unknown"}]));
    let solution = Digits::from_rows(&["1234", "3412", "2143", "4321"]).unwrap();
    assert_eq!(solve(&puzzle, nodes(0)).unwrap().outcome, Outcome::One(solution));
}

#[test]
fn hopeless_clues_fail_without_a_guess() {
    for constraint in [
        json!({"type": "cage", "cells": first_cells(2), "sum": 18}),
        json!({"type": "cage", "cells": first_cells(40), "sum": 200}),
        json!({"type": "cage", "cells": first_cells(3), "sum": u32::MAX}),
        json!({"type": "extra_region", "cells": first_cells(40)}),
        json!({"type": "renban", "cells": first_cells(40)}),
        json!({"type": "odd", "cells": first_cells(40)}),
        json!({"type": "odd", "cells": first_cells(6)}),
        json!({"type": "even", "cells": first_cells(5)}),
        json!({"type": "thermo", "cells": first_cells(10)}),
        json!({"type": "little_killer", "cells": first_cells(18), "sum": 89}),
        json!({"type": "arrow", "circle": first_cells(4), "path": ["r9c9"]}),
        json!({"type": "determinant", "at": "r1c1", "value": i32::MIN}),
        json!({"type": "equation", "cells": ["r1c1"], "pattern": "_=1=2"}),
        json!({"type": "skyscraper", "side": "top", "index": 1, "value": 99}),
        json!({"type": "sandwich", "side": "top", "index": 1, "value": 1}),
        json!({"type": "x_sum", "side": "top", "index": 1, "value": 46}),
        json!({"type": "outside", "side": "top", "index": 1, "digits": [16]}),
        json!({"type": "crossnumber", "shaded": [], "words": ["12"]}),
    ] {
        assert_eq!(solve(&empty_9x9(json!([constraint])), nodes(0)).unwrap().outcome, Outcome::None, "{constraint}");
    }
}

#[test]
fn an_equation_too_long_to_tabulate_still_holds() {
    let puzzle = empty_9x9(json!([{"type": "equation", "cells": first_cells(9), "pattern": "____*_=____"}]));
    assert!(matches!(solve(&puzzle, nodes(100_000)).unwrap().outcome, Outcome::Many(..)));
}

#[test]
fn empty_boards_of_every_size_have_many_solutions() {
    let mut samurai = Puzzle::new(Digits::new(21, 21));
    samurai.grids = [(0, 0), (0, 12), (6, 6), (12, 0), (12, 12)]
        .map(|(row, col)| Grid::with_boxes(Cell::new(row, col), 3, 3))
        .to_vec();
    for cell in
        Cell::default().block(21).filter(|&cell| samurai.grids.iter().all(|grid| grid.region_of(cell).is_none()))
    {
        samurai.givens.set(cell, Symbol::Hole);
    }
    let mut sixteen = Puzzle::new(Digits::new(16, 16));
    sixteen.constraints.push(Constraint::Cage { cells: vec![Cell::new(0, 0), Cell::new(0, 1)], sum: Some(31) });
    for puzzle in [4, 6, 8, 12].map(|size| Puzzle::new(Digits::new(size, size))).into_iter().chain([samurai, sixteen]) {
        puzzle.validate().unwrap();
        assert!(matches!(solve(&puzzle, nodes(5000)).unwrap().outcome, Outcome::Many(..)), "{:?}", puzzle.givens);
    }
}

#[test]
fn the_checker_names_what_is_broken() {
    let puzzle =
        puzzle(&["1...", "....", "....", "...."], json!([{"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 4}]));
    let message = |rows: [&str; 4]| check(&puzzle, &Digits::from_rows(&rows).unwrap()).unwrap_err().message;
    assert_eq!(message(["2134", "3412", "1243", "4321"]), "r1c1 should be 1");
    assert_eq!(message(["1234", "3412", "2143", "432."]), "r4c4 is not filled");
    assert_eq!(message(["1234", "3412", "2143", "4312"]), "1 is repeated in column 3, at r2c3 and r4c3");
    assert_eq!(message(["1234", "3412", "2143", "4321"]), "the digits break the 4 cage at r1c1");
}

#[test]
fn a_repeated_given_is_named_alone() {
    let puzzle = puzzle(&["1..1", "..2.", ".3..", "...."], json!([]));
    assert_eq!(explain(&puzzle), "1 is repeated in row 1, at r1c1 and r1c4");
    assert_eq!(conflict(&puzzle, nodes(0)).cells, [Cell::new(0, 0), Cell::new(0, 3)]);
}

#[test]
fn every_clash_is_named() {
    let givens = [
        "11.......",
        ".........",
        "........2",
        "1........",
        ".........",
        "........2",
        "......8..",
        "..5......",
        ".........",
    ];
    let constraints = json!([
        {"type": "cage", "cells": ["r7c7", "r7c8"], "sum": 5},
        {"type": "even", "cells": ["r8c3"]},
        {"type": "cage", "cells": ["r5c4", "r5c5"], "sum": 17},
        {"type": "cage", "cells": ["r6c4", "r6c5"], "sum": 17},
    ]);
    let puzzle = puzzle(&givens, constraints);
    let message = explain(&puzzle);
    let clashes =
        ["1 is repeated in row 1", "1 is repeated in column 1", "2 is repeated", "8 in r7c7", "5 in r8c3", "r6c4"];
    assert!(
        message.split("; ").count() == clashes.len() && clashes.iter().all(|part| message.contains(part)),
        "{message}"
    );
    assert_eq!(conflict(&puzzle, Budget::default()).cells.len(), 12);
}

#[test]
fn one_rule_may_clash_twice_and_a_long_list_is_cut_short() {
    let knights = puzzle(
        &[
            "..1......",
            "....1....",
            ".........",
            ".........",
            ".........",
            ".........",
            "..2......",
            "....2....",
            ".........",
        ],
        json!([{"type": "anti_knight"}]),
    );
    let message = explain(&knights);
    assert!(["r1c3", "r2c5", "r7c3", "r8c5"].iter().all(|cell| message.contains(cell)), "{message}");
    let ones = puzzle(&["111111111"; 9], json!([]));
    assert!(explain(&ones).ends_with("; and at least 15 more"));
    assert_eq!(conflict(&ones, Budget::default()).cells.len(), 81);
}

#[test]
fn a_conflict_leaves_out_the_clues_that_it_can_spare() {
    let cages = json!([
        {"type": "cage", "cells": ["r4c1", "r4c2"], "sum": 7},
        {"type": "cage", "cells": ["r1c1", "r1c2"], "sum": 3},
    ]);
    let puzzle = puzzle(&["...1", "....", "..4.", "...."], cages);
    assert_eq!(explain(&puzzle), "the 1 in r1c4 and the 3 cage at r1c1 cannot hold together");
    assert_eq!(conflict(&puzzle, Budget::default()).cells, [Cell::new(0, 0), Cell::new(0, 1), Cell::new(0, 3)]);
}

#[test]
fn a_conflict_can_be_a_missing_dot() {
    // Every pair has its dot but one, so that nothing else clashes.
    let solution = Digits::from_rows(&["1243", "3421", "2134", "4312"]).unwrap();
    let value = |cell| solution.get(cell).to_char() as i32;
    let neighbours = Cell::default()
        .block(4)
        .collect_vec()
        .into_iter()
        .tuple_combinations()
        .filter(|(a, b)| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1);
    let mut pairs = neighbours.filter(|&(a, b)| (value(a) - value(b)).abs() == 1).collect_vec();
    pairs.pop();
    let puzzle =
        puzzle(&["....", "....", "....", "..12"], json!([{"type": "consecutive", "pairs": pairs, "exhaustive": true}]));
    assert_eq!(
        explain(&puzzle),
        "the 1 in r4c3, the 2 in r4c4 and the lack of a mark between r4c3 and r4c4 cannot hold together; without the \
        lack of a mark between r4c3 and r4c4 the puzzle can be solved"
    );
}

#[test]
fn a_solution_that_the_checker_rejects_is_an_error() {
    let puzzle = puzzle(&["1234", "3412", "2143", "...."], json!([]));
    let [right, wrong] = ["4321", "4312"].map(|last| Digits::from_rows(&["1234", "3412", "2143", last]).unwrap());
    assert!(crate::solver::verify(&puzzle, &Outcome::One(right.clone())).is_ok());
    for outcome in [Outcome::One(wrong.clone()), Outcome::Many(right, wrong)] {
        assert!(crate::solver::verify(&puzzle, &outcome).unwrap_err().to_string().contains("r4c"));
    }
}
