//! A skyscraper clue as people work it out: how many digits would be seen with a candidate in its cell.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::names::{Voice, list};
use crate::puzzle::Constraint;
use crate::solver::clues::Clue;
use crate::solver::mask::{Mask, values};
use crate::solver::steps::position::{Effect, Position};

/// A longer line has too many sets of digits to try.
const MOST_CELLS: usize = 9;

impl Voice<'_> {
    /// The cells from the clue's side and its number, if the figure is a skyscraper clue with several open cells.
    pub(super) fn skyline(self, position: &Position, figure: usize) -> Option<(Vec<usize>, u32)> {
        let own = &self.0.figures[figure];
        let Some(&Clue::Rule(Constraint::Skyscraper { value, .. })) = own.clue() else { return None };
        let is_plain = self.0.puzzle.symbols.is_none() && own.cells.len() <= MOST_CELLS;
        (is_plain && position.open(&own.cells).len() > 1).then(|| (self.in_clue_order(figure), value))
    }

    /// For each candidate that goes, the view that comes closest to the clue.
    pub(super) fn views(self, position: &Position, effect: &Effect, figure: usize) -> Option<String> {
        let (line, wanted) = self.skyline(position, figure)?;
        let mut sentences = Vec::new();
        for &(cell, gone) in &effect.removes {
            let views_with = |digits: Mask| {
                views(line.iter().map(|&other| if other == cell { digits } else { position.masks[other] }))
            };
            let sides = |value: u32| {
                let counts = views_with(1 << value).into_keys().map(|count| count.cmp(&wanted));
                (counts.dedup().collect_vec(), 1 << value)
            };
            let alike = values(gone).map(sides).into_grouping_map().sum();
            for digits in alike.into_values().sorted() {
                let views = views_with(digits);
                (!views.contains_key(&wanted)).then_some(())?;
                let seen = |digits: Mask| match digits.count_ones() {
                    1 => format!("only the {} is seen", self.digits(digits, "and")),
                    _ => format!("{} are seen", self.digits(digits, "and")),
                };
                let finding = match (views.range(..wanted).next_back(), views.range(wanted..).next()) {
                    (None, None) => "the other cells cannot be filled without a repeat".into(),
                    (Some((count, &view)), None) => format!("the count is at most {count}, as when {}", seen(view)),
                    (None, Some((count, &view))) => format!("the count is at least {count}, as when {}", seen(view)),
                    _ => format!("the count can only be {}", list(views.keys(), "or")),
                };
                sentences.push(format!("With {} in {}, {finding}.", self.digits(digits, "or"), self.0.cell(cell)));
            }
        }
        Some(sentences.join(" "))
    }
}

/// Each number of digits that can be seen along cells with these candidates, with one such set of digits.
fn views(line: impl Iterator<Item = Mask>) -> BTreeMap<u32, Mask> {
    // By the digits that are used up, and the number of them that are seen.
    let mut begun: BTreeMap<(Mask, u32), Mask> = BTreeMap::from([((0, 0), 0)]);
    for candidates in line {
        let grown = begun.iter().flat_map(|(&(used, _), &seen)| {
            values(candidates & !used).map(move |value| {
                let seen = if 1 << value > used { seen | 1 << value } else { seen };
                ((used | 1 << value, seen.count_ones()), seen)
            })
        });
        begun = grown.collect();
    }
    begun.into_iter().map(|((_, count), seen)| (count, seen)).collect()
}
