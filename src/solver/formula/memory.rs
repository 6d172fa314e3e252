//! What formulas were lowered to, for a search that puts many puzzles on one board to the solver.

use foldhash::HashMap;

use super::graph::Cost;
use super::lower::Part;
use super::sites::Site;
use crate::puzzle::formula::{Attribute, Formula, Function, Name};
use crate::puzzle::rule::Subject;
use crate::puzzle::{Cell, Clue, Grid, Puzzle};
use crate::solver::mask::Mask;

/// In gates. Past it, all is forgotten.
const MOST_KEPT: usize = 300_000;

#[derive(Default)]
pub(crate) struct Memory {
    grids: Vec<Grid>,
    domain: Mask,
    by_cells: HashMap<Vec<Cell>, Vec<Lowered>>,
    size: usize,
}

pub(super) struct Lowered {
    clue: Clue,
    is_marked: bool,
    pub parts: Vec<Part>,
    pub cost: Cost,
}

impl Memory {
    /// Forgets what may not hold for this puzzle.
    pub(super) fn turn_to(&mut self, puzzle: &Puzzle, domain: Mask) {
        if self.grids != puzzle.grids || self.domain != domain || self.size > MOST_KEPT {
            *self = Self { grids: puzzle.grids.clone(), domain, ..Self::default() };
        }
    }

    pub(super) fn recall(&self, site: &Site) -> Option<&Lowered> {
        self.by_cells.get(&*site.cells)?.iter().find(|own| own.is_marked == site.is_marked && own.clue == *site.clue)
    }

    pub(super) fn keep(&mut self, formula: &Formula, site: &Site, parts: &[Part], cost: Cost) {
        if site.clue.rule.subject() != Subject::Given && !looks_beyond_its_figure(formula) {
            let lowered = Lowered { clue: site.clue.clone(), is_marked: site.is_marked, parts: parts.into(), cost };
            self.by_cells.entry(site.cells.to_vec()).or_default().push(lowered);
            self.size += cost.gates + 1;
        }
    }
}

/// Whether it asks about the givens or the other figures, which differ from one puzzle to the next.
fn looks_beyond_its_figure(formula: &Formula) -> bool {
    [Name::Figures, Name::Labels, Name::Values].into_iter().any(|name| formula.reads(name))
        || [Attribute::Given, Attribute::Shaded].into_iter().any(|attribute| formula.asks(attribute))
        || [Function::Around, Function::Marked].into_iter().any(|function| formula.calls(function))
}
