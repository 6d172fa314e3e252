//! Many puzzles on one board, and the bound on the work of formulas.

use crate::puzzle::rule::RuleFile;
use crate::puzzle::{Puzzle, Symbol};
use crate::solver::{Budget, Memory, Outcome, solve, solve_again};

fn example(name: &str) -> Puzzle {
    RuleFile::built_in(name).unwrap().example(&[]).unwrap().unwrap().0
}

#[test]
fn what_is_remembered_changes_no_outcome() {
    let mut memory = Memory::default();
    let budget = || Budget { nodes: Some(300), ..Budget::default() };
    for name in RuleFile::built_in_names().step_by(7) {
        let whole = example(name);
        let (mut fewer_clues, mut fewer_givens) = (whole.clone(), whole.clone());
        fewer_clues.constraints.pop();
        let given = whole.givens.iter().find(|(_, symbol)| symbol.is_filled());
        given.into_iter().for_each(|(cell, _)| fewer_givens.givens.set(cell, Symbol::Empty));
        for puzzle in [&whole, &fewer_clues, &fewer_givens].into_iter().filter(|own| own.validate().is_ok()) {
            let outcomes = [solve(puzzle, budget()), solve_again(puzzle, budget(), &mut memory)];
            match outcomes.map(|search| search.map_or(Outcome::None, |search| search.outcome)) {
                [Outcome::Unknown, _] | [_, Outcome::Unknown] | [Outcome::Many(..), Outcome::Many(..)] => {}
                [afresh, again] => assert_eq!(afresh, again, "{name}"),
            }
        }
    }
}

#[test]
fn a_formula_is_lowered_once() {
    let (puzzle, mut memory) = (example("full_rank"), Memory::default());
    let [first, second] = [(); 2].map(|()| solve_again(&puzzle, Budget::default(), &mut memory).unwrap());
    assert!(second.outcome == first.outcome && second.work < first.work);
}

#[test]
fn a_search_that_runs_out_of_work_proves_nothing() {
    for name in ["hidden_clone", "frameless", "full_rank"] {
        let within = |work| solve(&example(name), Budget { on_formulas: work, ..Budget::default() }).unwrap();
        let whole = within(None);
        assert_eq!(within(Some(0)).outcome, Outcome::Unknown, "{name}");
        for tenths in 1..=12 {
            let outcome = within(Some(whole.work * tenths / 10)).outcome;
            assert!(outcome == Outcome::Unknown || outcome == whole.outcome, "{name}");
        }
    }
}
