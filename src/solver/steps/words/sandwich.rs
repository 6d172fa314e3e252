//! A sandwich sum as people work it out: where the two ends can stand, and what can lie between them.

use itertools::Itertools;

use super::lists::set;
use super::names::{Voice, list};
use crate::puzzle::Constraint;
use crate::solver::clues::Clue;
use crate::solver::mask::{Mask, digits_to, subsets_with_sum, values};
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
        let middle = digits_to(highest - 1) & !digits_to(1);
        let mut all_sets = subsets_with_sum(middle, None, sum.into());
        all_sets.sort_by_cached_key(|&digits| (digits.count_ones(), values(digits).collect_vec()));
        let (mut cases, mut spoilt, mut count) = (Vec::new(), Vec::new(), 0);
        for (first, last) in (0..line.len()).tuple_combinations() {
            let (between, outside) = (&line[first + 1..last], [&line[..first], &line[last + 1..]].concat());
            let is_open_to =
                |[low, high]: [usize; 2]| position.masks[low] >> 1 & position.masks[high] >> highest & 1 == 1;
            let ends = match [[line[first], line[last]], [line[last], line[first]]]
                .into_iter()
                .filter(|&ends| is_open_to(ends))
                .map(|ends| ends.map(|cell| self.0.cell(cell)))
                .collect_vec()[..]
            {
                [[low, high]] => format!("1 in {low} and {highest} in {high}"),
                [[low, high], _] => format!("1 and {highest} in {low} and {high} either way round"),
                _ => continue,
            };
            let inside = all_sets.iter().copied().filter(|&digits| can_share(position, between, digits));
            let (fitting, failing): (Vec<_>, Vec<_>) =
                inside.partition(|digits| can_share(position, &outside, middle & !digits));
            let spelt = |&digits: &Mask| set(self, &values(digits).collect_vec());
            let around = |sets: &[Mask]| match between {
                [] => format!("{ends}, side by side"),
                _ => format!("{ends}, around {}", list(sets.iter().map(spelt), "or")),
            };
            count += fitting.len() + failing.len();
            cases.extend((!fitting.is_empty()).then(|| around(&fitting)));
            spoilt.extend(failing.into_iter().map(|digits| {
                let (left, cells) = (self.digits(middle & !digits, "and"), self.cells(&outside, "and"));
                format!(" It cannot have {}: that leaves {left} for {cells}, which will not fit.", around(&[digits]))
            }));
        }
        let lengths = list(all_sets.iter().map(|digits| digits.count_ones()).dedup(), "or");
        (!cases.is_empty() && count <= most).then(|| {
            let takes = format!("It takes {lengths} {}.", if lengths == "1" { "digit" } else { "digits" });
            format!("{takes} With the candidates left, it can only have {}.{}", cases.join("; or "), spoilt.concat())
        })
    }
}

/// Whether each of the cells can take one of the digits, and none is left over.
fn can_share(position: &Position, cells: &[usize], digits: Mask) -> bool {
    let Some((&cell, others)) = cells.split_first() else { return digits == 0 };
    cells.len() == digits.count_ones() as usize
        && values(position.masks[cell] & digits).any(|value| can_share(position, others, digits & !(1 << value)))
}
