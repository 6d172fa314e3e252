//! All that is left for a figure, where that is little enough to list.

use itertools::Itertools;

use super::names::{Voice, list};
use super::needs::SMALL_FIGURE;
use super::sums::equation;
use crate::puzzle::Constraint;
use crate::solver::clues::Clue;
use crate::solver::mask::Mask;
use crate::solver::steps::position::Position;
use crate::solver::steps::probe::Figures;

/// What to write for each cell of a formula.
type Naming<'a> = &'a dyn Fn(usize) -> String;

/// "{1,2,4}".
pub(super) fn set(voice: Voice, digits: &[u32]) -> String {
    format!("{{{}}}", digits.iter().map(|&value| voice.digit(value)).join(","))
}

impl Voice<'_> {
    /// The fillings in order, or else the sets of digits.
    pub(super) fn choices(self, position: &Position, figures: Figures) -> Option<String> {
        self.fillings(position, figures).or_else(|| Some(self.combinations(position, figures)?.0))
    }

    /// The sets of digits that cells which see each other can hold, and all the digits in those.
    pub(super) fn combinations(self, position: &Position, figures: Figures) -> Option<(String, Mask)> {
        let open = self.shown(position, figures);
        let sets = self.0.are_all_peers(&open).then(|| self.0.few_sets(figures, &position.masks, &open))??;
        let is_shorter = self.0.few_fillings(figures, &position.masks, &open).is_none_or(|all| all.len() > sets.len());
        let spelt = list(sets.iter().map(|digits| set(self, digits)), "or");
        let used = sets.iter().flatten().fold(0, |used, value| used | 1 << value);
        is_shorter.then(|| (format!("{} can only hold {spelt}", self.cells(&open, "and")), used))
    }

    pub(super) fn fillings(self, position: &Position, figures: Figures) -> Option<String> {
        self.fillings_of(position, figures, &self.shown(position, figures))
    }

    /// Those of the cells that matter, in a figure such as an outside clue whose others can hold anything.
    pub(super) fn some_fillings(
        self,
        position: &Position,
        figure: usize,
        matters: impl Fn(usize) -> bool,
    ) -> Option<String> {
        let own = &self.0.figures[figure];
        let open = self.shown(position, [figure; 2]).into_iter().filter(|&cell| matters(cell)).collect_vec();
        let has_spare_cells = own.sum.is_none() && own.cells.len() > SMALL_FIGURE;
        (has_spare_cells && open.len() > 1).then(|| self.fillings_of(position, [figure; 2], &open))?
    }

    fn fillings_of(self, position: &Position, figures @ [first, second]: Figures, open: &[usize]) -> Option<String> {
        let fillings = self.0.few_fillings(figures, &position.masks, open)?;
        let has_two_sides = |terms: &[(usize, i64)]| !terms.iter().map(|(_, weight)| weight.signum()).all_equal();
        let own = &self.0.figures[first];
        let spelt = |formula: &dyn Fn(Naming) -> String| {
            let each = fillings.iter().map(|filling| {
                let value = |cell: usize| open.iter().position(|&other| other == cell).map(|place| filling[place]);
                formula(&|cell| value(cell).unwrap_or(position.masks[cell].trailing_zeros()).to_string())
            });
            list(each, "or")
        };
        Some(match (&own.sum, own.clue(), &own.cells[..]) {
            (Some((terms, total)), ..) if first == second && has_two_sides(terms) => {
                let spelt = spelt(&|name| equation(terms, *total, "", name));
                format!("{} can only be {spelt}", self.equation(terms, *total))
            }
            (_, Some(Clue::Rule(Constraint::Determinant { .. })), &[a, b, c, d]) if first == second => {
                let formula = |name: Naming| format!("{}×{} − {}×{}", name(a), name(d), name(b), name(c));
                format!("{} can only be {}", formula(&|cell| self.0.cell(cell).to_string()), spelt(&formula))
            }
            _ => {
                let spelt = fillings.iter().map(|filling| filling.iter().map(|&value| self.digit(value)).join("-"));
                let order = if open.len() > 1 { ", in that order," } else { "" };
                format!("{}{order} can only be {}", self.cells(open, "and"), list(spelt, "or"))
            }
        })
    }

    /// The open cells, in their order along a line. Those of a house are left out.
    fn shown(self, position: &Position, figures @ [first, second]: Figures) -> Vec<usize> {
        if first == second {
            return position.open(&self.in_clue_order(first));
        }
        position.open(&self.0.cells_of(if second < self.0.houses.len() { [first; 2] } else { figures }))
    }

    /// A figure's cells as its clue lists them: along a line, or inwards from the margin.
    pub(super) fn in_clue_order(self, figure: usize) -> Vec<usize> {
        let own = &self.0.figures[figure];
        let along = own.clue().map(|clue| clue.cells(self.0.puzzle)).unwrap_or_default();
        let place = |&cell: &usize| along.iter().position(|&other| other == self.0.cell(cell));
        own.cells.iter().copied().sorted_by_key(place).collect()
    }
}
