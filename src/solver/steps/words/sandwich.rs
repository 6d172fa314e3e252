//! A sandwich sum as people work it out: where the two ends can stand, and what can lie between them.

use itertools::Itertools;

use super::lists::set;
use super::names::{Voice, list};
use crate::puzzle::Constraint;
use crate::solver::clues::Clue;
use crate::solver::mask::Mask;
use crate::solver::steps::position::Position;

/// A longer line has too many sets of digits to try.
const MOST_CELLS: usize = 9;

impl Voice<'_> {
    /// The cases that are left, if the figure is a sandwich and they have at most so many sets of digits.
    pub(super) fn sandwich(self, position: &Position, figure: usize, most: usize) -> Option<String> {
        let own = &self.0.figures[figure];
        let Some(&Clue::Rule(Constraint::Sandwich { value: sum, .. })) = own.clue() else { return None };
        let (line, highest) = (&own.cells, own.cells.len() as u32);
        (self.0.puzzle.symbols.is_none() && line.len() <= MOST_CELLS).then_some(())?;
        let makes_sum = |digits: &Vec<u32>| i64::from(digits.iter().sum::<u32>()) == i64::from(sum);
        let all_sets = (2..highest).powerset().filter(makes_sum).collect_vec();
        let (mut cases, mut count) = (Vec::new(), 0);
        for (first, last) in (0..line.len()).tuple_combinations() {
            let between = &line[first + 1..last];
            let fits = |[low, high]: [usize; 2], digits: &[u32]| {
                let (mut masks, inside) = (position.masks.clone(), digits.iter().map(|value| 1 << value).sum::<Mask>());
                between.iter().for_each(|&cell| masks[cell] &= inside);
                (masks[low], masks[high]) = (masks[low] & 1 << 1, masks[high] & 1 << highest);
                digits.len() == between.len() && self.0.can_fill(figure, &masks)
            };
            let ways = [[line[first], line[last]], [line[last], line[first]]];
            let [one_way, other_way] =
                ways.map(|ends| all_sets.iter().filter(|digits| fits(ends, digits)).collect_vec());
            let is_either_way = one_way == other_way;
            for (ends, sets) in ways.into_iter().zip([one_way, other_way]).take(if is_either_way { 1 } else { 2 }) {
                count += sets.len();
                let [low, high] = ends.map(|cell| self.0.cell(cell));
                let ends = match is_either_way {
                    true => format!("1 and {highest} in {low} and {high} either way round"),
                    false => format!("1 in {low} and {highest} in {high}"),
                };
                let filling = list(sets.iter().map(|digits| set(self, digits)), "or");
                let filling = if between.is_empty() { "nothing" } else { &filling };
                cases.extend((!sets.is_empty()).then(|| format!("{ends}, around {filling}")));
            }
        }
        let lengths = list(all_sets.iter().map(Vec::len).dedup(), "or");
        (1..=most).contains(&count).then(|| {
            let takes = format!("It takes {lengths} {}.", if lengths == "1" { "digit" } else { "digits" });
            format!("{takes} With the candidates left, it can only have {}.", cases.join("; or "))
        })
    }
}
