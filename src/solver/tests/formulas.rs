//! The search must find exactly the fillings on which a formula evaluates to true, and that must be what it means.

use std::collections::HashSet;

use fastrand::Rng;
use serde_json::{Value, json};

use super::counts::visited;
use super::random::fillings;
use super::random_formulas::Writer;
use crate::puzzle::{Cell, Digits, Puzzle};
use crate::solver::search::FIRST_RESTART;
use crate::solver::{Budget, Fault, Outcome, check, check_formulas, conflict, explore, solve};

const FILLED: [&str; 4] = ["1234", "3412", "2143", "4321"];

/// `GRIDLIFT_FUZZ_ROUNDS` asks for a longer run.
fn rounds(usual: u64) -> u64 {
    std::env::var("GRIDLIFT_FUZZ_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap())
}

fn with(base: &Value, rule: Value, uses: Value) -> Puzzle {
    let mut json = base.clone();
    json["rules"] = json!({"own": rule});
    let mut constraints = json["constraints"].as_array().cloned().unwrap_or_default();
    for mut clue in uses.as_array().unwrap().clone() {
        clue["type"] = json!("own");
        constraints.push(clue);
    }
    json["constraints"] = constraints.into();
    Puzzle::from_value(&json).unwrap_or_else(|error| panic!("{error}: {json}"))
}

/// Compares the search and the steps with the `fillings` that the checker accepts, and gives their number.
fn compare(puzzle: &Puzzle, fillings: &[Digits]) -> usize {
    let solutions = compare_search(puzzle, fillings);
    super::counts::assert_steps_suit(puzzle, &solutions);
    solutions.len()
}

fn compare_search(puzzle: &Puzzle, fillings: &[Digits]) -> HashSet<Digits> {
    let expected: HashSet<_> = fillings.iter().filter(|filling| check(puzzle, filling).is_ok()).cloned().collect();
    // Circuits give way to lists of fillings at a restart, which so small a search would not get to.
    for first_restart in [FIRST_RESTART, 1] {
        let found = visited(|meter, visit| {
            meter.first_restart = first_restart;
            explore(puzzle, meter, &mut Default::default(), visit).unwrap()
        });
        assert!(found == expected, "{} solutions, not {}, for {}", found.len(), expected.len(), puzzle.to_json());
    }
    expected
}

fn compare_random_formulas(base: Value, rounds: u64) {
    let board = Puzzle::from_value(&base).unwrap();
    let (fillings, mut telling) = (fillings(&board), 0);
    let lawful = compare(&board, &fillings);
    for seed in 0..rounds {
        let mut rng = Rng::with_seed(seed);
        let depth = rng.usize(1..=3);
        let mut rule = json!({"figure": "line", "holds": Writer::new(&mut rng).condition(depth)});
        let figure = |_| {
            let mut cells: Vec<Cell> = board.givens.cells().collect();
            rng.shuffle(&mut cells);
            cells.truncate(rng.usize(3..=8));
            cells.extend(rng.u8(..8).eq(&0).then_some(cells[0]));
            json!({"cells": cells, "label": rng.u8(..16).to_string()})
        };
        let uses: Value = (0..1 + seed % 2).map(figure).collect();
        if seed % 10 == 1 {
            rule["liars"] = json!(1);
        }
        let puzzle = with(&base, rule, uses);
        match check_formulas(&puzzle) {
            Ok(()) => {
                // Steps take far longer than the search on a board with many solutions.
                let count =
                    if seed % 7 == 1 { compare(&puzzle, &fillings) } else { compare_search(&puzzle, &fillings).len() };
                telling += u64::from((1..lawful).contains(&count));
            }
            Err(fault) => {
                assert!(["10^18", "divides by 0"].iter().any(|cause| fault.to_string().contains(cause)), "{fault}")
            }
        }
    }
    assert!(telling > rounds / 10, "only {telling} formulas kept some fillings and not all");
}

#[test]
fn random_formulas_on_a_4x4() {
    compare_random_formulas(json!({"version": 1, "givens": ["1...", "....", "....", "...."]}), rounds(200));
}

#[test]
fn random_formulas_on_a_6x6() {
    let givens = ["...4..", "....2.", "...6.5", "3.5...", ".....2", "5....."];
    compare_random_formulas(json!({"version": 1, "givens": givens}), rounds(120));
}

#[test]
fn random_formulas_with_other_symbols() {
    let stars = json!([{"type": "stars", "count": 1}]);
    compare_random_formulas(json!({"version": 1, "givens": vec!["...."; 4], "constraints": stars}), rounds(80));
    for (symbols, first) in [("0123", "0..."), ("1122", "1..."), ("12__", "1_.."), ("WORD", "R..."), ("259G", "G...")] {
        let base = json!({"version": 1, "symbols": symbols, "givens": [first, "....", "....", "...."]});
        compare_random_formulas(base, rounds(80));
    }
}

#[test]
fn liars_are_counted_also_when_there_are_too_many_choices_to_try() {
    let base = json!({"version": 1, "givens": vec!["...."; 4]});
    let all = fillings(&Puzzle::from_value(&base).unwrap());
    let uses: Value = Cell::default().block(4).map(|cell| json!({"cells": [cell]})).collect();
    let counts = [4, 8, 12].map(|liars| {
        let rule =
            json!({"figure": "cell", "holds": "cells[0] % 2 == cells[0].row % 2 or cells[0].col == 1", "liars": liars});
        compare(&with(&base, rule, uses.clone()), &all)
    });
    assert!(counts[0] > 0 && counts[1] > 0 && counts[2] == 0, "{counts:?}");
}

#[test]
fn a_false_given_is_found_and_replaced() {
    let base = json!({"version": 1, "givens": ["1234", "3412", "2143", "4322"]});
    let puzzle = with(&base, json!({"figure": "given", "holds": "cells[0] == value", "liars": 1}), json!([{}]));
    assert_eq!(solve(&puzzle, Budget::default()).unwrap().outcome, Outcome::One(Digits::from_rows(&FILLED).unwrap()));
}

/// Whether a formula holds for the line r1c1 to r1c4, r2c4 on [`FILLED`], both by the checker and by the search.
fn holds(formula: &str) -> Result<bool, String> {
    let figures = json!([
        {"figure": "shading", "cells": ["r1c2", "r1c3"]},
        {"figure": "cage", "cells": ["r1c1", "r2c1"]},
        {"figure": "edge", "cells": ["r1c1", "r1c2"]},
    ]);
    let uses = json!([{"cells": ["r1c1", "r1c2", "r1c3", "r1c4", "r2c4"], "label": "12-3 -4x", "colour": "red"}]);
    let rule = json!({"figure": "line", "holds": formula, "parameters": {"gap": 7}});
    let puzzle = with(&json!({"version": 1, "givens": FILLED, "figures": figures}), rule, uses);
    let is_solved = solve(&puzzle, Budget::default()).map_err(|fault| fault.to_string())?.outcome != Outcome::None;
    assert_eq!(is_solved, check(&puzzle, &puzzle.givens).is_ok(), "{formula}");
    Ok(is_solved)
}

#[test]
fn formulas_mean_what_they_mean_in_python() {
    for formula in [
        "cells == [1, 2, 3, 4, 2] and cells[-1] == 2 and cells[1:-1] == [2, 3, 4] and cells[::-2] == [2, 3, 1]",
        "cells[9:] == [] and cells[-9:2] == [1, 2] and cells[3:0:-1] == [4, 3, 2] and cells[:-9:-1] == cells[::-1]",
        "1 + 2 * 3 - 4 == 3 and -7 // 2 == -4 and -7 % 3 == 2 and 7 % -3 == -2 and - -cells[1] == +2",
        "(cells[0] - 8) // cells[1] == -4 and (cells[0] - 8) % cells[2] == 2",
        "1 < cells[1] <= 2 != 3 and not 3 < 2 < cells[99] and (True + True, False) == (2, 0)",
        "(1 if False else 2 if cells[0] else 3) == 2 and (0 or cells[3]) and not (cells[3] and 0)",
        "(0 or cells[3], cells[2] or 5, cells[0] and 7, 0 and 7, [] or [1], '' or 'a') == (4, 3, 7, 0, [1], 'a')",
        "label[:2] == '12' and 'x' in label and len(label) == 8 and colour + shape == \"red\" and 'a' < 'b'",
        "(value, numbers, digits, values) == (12, [12, 3, -4], [1, 2, 3, 4], [12]) and labels == [label]",
        "[(c.row, c.col, c.box, c.place, c.given) for c in cells[-1:]] == [(2, 4, 2, 'r2c4', 2)]",
        "(n, gap, rows[1], columns[1], boxes[2], figures) == (4, 7, [3, 4, 1, 2], [2, 4, 1, 3], [2, 1, 4, 3], [cells])",
        "[sum(cells), prod(cells), min(cells), max(cells), min([]), max(3, cells[3]), abs(1 - cells[3])] == [12, 48, 1, 4, 0, 4, 3]",
        "range(3) == [0, 1, 2] and range(5, 0, -2) == [5, 3, 1] and range(2, 2) == [] and zip(cells, 'ab') == [[1, 'a'], [2, 'b']]",
        "enumerate(cells[:1], 5) == [[5, 1]] and combinations(cells[:3], 2) == [[1, 2], [1, 3], [2, 3]]",
        "pairwise(cells[:3]) == [[1, 2], [2, 3]] and windows(cells, 5) == [cells] and windows(cells, 6) == []",
        "by_box(cells) == [[1, 2], [3, 4, 2]] and number(cells) == 12342 and variety(cells) == 4",
        "distinct(cells[:4]) and not distinct(cells) and distinct(c for c in cells if c != 2)",
        "nth(cells, cells[2]) == 3 and nth(cells, 0) == nth(cells, 6) == 0 and nth([c for c in cells if c % 2], 2) == 3",
        "[c for c in cells if c > 1] == [2, 3, 4, 2] and min(c for c in cells if c > 2) == 3 and 1 not in [c for c in cells if c > 1]",
        "near(cells[0], KING) == [2, 3, 4] and near(cells[0], KNIGHT) == [1, 1] and near(cells[4], [(1, -1)]) == [4]",
        "ray(cells[0], rows[1][1]) == [1, 4, 4, 1] and ray(cells[4], (1, 0)) == [2, 3, 1] and circle == [1]",
        "[sum(run) for run in runs([c * (c != 3) for c in cells])] == [3, 6] and runs([0, 1, 0]) == [[1]]",
        "[c.shaded for c in cells] == [0, 1, 1, 0, 0] and around(cells[0]) == [1, 3] and around(cells[1]) == []",
        "marked(cells[1], cells[0]) and not marked(cells[1], cells[2])",
        "[n for n in [9]] + [n] == [9, 4] and [a + c for (a, [c]), in [[(1, [2])]]] == [3]  # names come back",
    ] {
        assert_eq!(holds(formula), Ok(true), "{formula}");
        assert_eq!(holds(&format!("not ({formula}\n)")), Ok(false), "{formula}");
    }
}

#[test]
fn a_loop_holds_each_cell_once_and_goes_round() {
    let holds = "len(cells) == 6 == len(pairwise(cells)) == len(windows(cells, 3)) and len(by_box(cells)) == 2";
    let uses = json!([{"cells": ["r1c1", "r1c2", "r1c3", "r2c3", "r2c2", "r2c1", "r1c1"]}]);
    let puzzle = with(&json!({"version": 1, "givens": FILLED}), json!({"figure": "line", "holds": holds}), uses);
    assert_eq!(check(&puzzle, &puzzle.givens), Ok(()));
}

#[test]
fn unmarked_places_are_those_that_no_figure_takes() {
    let base = json!({"version": 1, "givens": vec!["...."; 4]});
    for (figure, cells, places) in [
        ("cell", json!(["r1c1"]), 15),
        ("shading", json!(["r1c1", "r1c2"]), 14),
        ("edge", json!(["r1c2", "r1c1"]), 23),
        ("corner", json!(["r1c1", "r1c2", "r2c1", "r2c2"]), 8),
        ("margin", json!(["r1c4", "r1c3", "r1c2", "r1c1"]), 15),
        ("pointer", json!(["r3c3", "r4c4"]), 83),
        ("line", json!(["r1c1", "r2c2", "r1c3"]), 16),
    ] {
        let rule = json!({"figure": figure, "holds": "True", "unmarked": "True"});
        let puzzle = with(&base, rule, json!([{"cells": cells}, {"exhaustive": true}]));
        assert_eq!(crate::solver::formula::demands(&puzzle, &[]).unwrap().each.len(), 1 + places, "{figure}");
    }
}

#[test]
fn a_formula_that_does_not_suit_its_figure_names_the_place_and_the_cause() {
    for (formula, message) in [
        ("cells[0] <\n cells[5]", "rules.own.holds: line 2, column 7: there is no item [5] among 5"),
        ("cells[cells[0]]", "column 6: a digit may not choose a place"),
        ("sum(cells) > label", "a number is needed here, not text"),
        ("cells[0] == label", "digits never equal text"),
        ("max(cells).row", "a cell is needed here, not a number"),
        ("[c for c in cells if c > 1][0]", "no fixed places"),
        ("sum(cells if cells[0] > 1 else [])", "not between lists"),
        ("all(a for a, b in windows(cells, 3))", "the loop names 2 parts, and an item has 3"),
        ("cells[0] % (value - 12)", "divides by 0"),
        ("number(cells + cells + cells + cells) > 0", "larger than 10^18"),
        ("len(range(1000000000000))", "3,000,000 steps"),
        ("len(combinations(range(200), 100))", "3,000,000 steps"),
        ("all(1 for a in range(999) for b in range(999) for c in range(999))", "3,000,000 steps"),
    ] {
        let error = holds(formula).unwrap_err();
        assert!(error.contains(message) && error.ends_with("for the line \"12-3 -4x\" at r1c1 (own)"), "{error}");
    }
}

#[test]
fn too_many_operations_on_digits_are_refused() {
    let holds = "all((cells[0] * k + cells[1]) % 1009 for k in range(20000))";
    let puzzle = with(
        &json!({"version": 1, "givens": vec!["........."; 9]}),
        json!({"figure": "none", "holds": holds}),
        json!([{}]),
    );
    assert!(matches!(check_formulas(&puzzle), Err(Fault::Formula(cause)) if cause.contains("500,000 operations")));
}

#[test]
fn a_conflict_names_the_clue_and_quotes_its_rule() {
    let rule = json!({"figure": "edge", "titles": ["Twins"], "text": "A dot joins digits {gap} apart.",
        "parameters": {"gap": 2}, "holds": "abs(cells[0] - cells[1]) == gap", "unmarked": "cells[0] != cells[1] + 1"});
    let base = json!({"version": 1, "givens": ["12..", "....", "....", "...."]});
    let marked = conflict(
        &with(&base, rule.clone(), json!([{"cells": ["r1c1", "r1c2"], "shape": "circle"}])),
        Budget::default(),
    );
    assert_eq!(marked.cells, [Cell::new(0, 0), Cell::new(0, 1)]);
    assert!(
        marked.message.contains("the circle between r1c1 and r1c2 (Twins) cannot hold together"),
        "{}",
        marked.message
    );
    assert!(marked.message.ends_with(". Twins: A dot joins digits 2 apart."), "{}", marked.message);

    let base = json!({"version": 1, "givens": ["21..", "....", "....", "...."]});
    let unmarked = conflict(&with(&base, rule, json!([{"exhaustive": true}])), Budget::default());
    assert!(unmarked.message.contains("the lack of a mark between r1c1 and r1c2 (Twins)"), "{}", unmarked.message);
}
