//! What digits, cells, houses and candidates are called.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::puzzle::Symbol;
use crate::solver::mask::{Mask, is_fixed, values};
use crate::solver::steps::position::Position;
use crate::solver::steps::setting::{House, HouseKind, Setting};

#[derive(Clone, Copy)]
pub(in crate::solver::steps) struct Voice<'a>(pub &'a Setting<'a>);

/// "a", "a or b", "a, b or c".
pub(super) fn list(items: impl IntoIterator<Item = impl ToString>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {conjunction} {last}", items.join(", ")) }
}

/// Like [`list`], for clauses that have commas of their own.
pub(super) fn clauses(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<String> = items.into_iter().collect();
    let comma = if items.len() > 2 && items.iter().any(|item| item.contains(',')) { "; " } else { ", " };
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{}{comma}and {last}", items.join(comma)) }
}

/// For the start of a sentence. A cell's name stays as it is.
pub(super) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    match letters.next() {
        Some(first) if !letters.as_str().starts_with(|next: char| next.is_ascii_digit()) => {
            first.to_uppercase().chain(letters).collect()
        }
        _ => text.into(),
    }
}

impl Voice<'_> {
    pub fn symbol(self, value: u32) -> Symbol {
        self.0.puzzle.symbols_of(self.0.puzzle.grid()).symbol(value as u8)
    }

    pub fn digit(self, value: u32) -> String {
        match self.symbol(value) {
            Symbol::Star => "star".into(),
            Symbol::Blank => "blank".into(),
            symbol => self.0.puzzle.printed(symbol),
        }
    }

    /// "a 7", "an 8".
    pub fn a_digit(self, value: u32) -> String {
        let digit = self.digit(value);
        let has_vowel = digit == "11" || (digit.len() == 1 && "8AEFHILMNORSX".contains(&digit));
        format!("{} {digit}", if has_vowel { "an" } else { "a" })
    }

    pub fn digits(self, mask: Mask, conjunction: &str) -> String {
        list(values(mask).map(|value| self.digit(value)), conjunction)
    }

    pub fn cells(self, cells: &[usize], conjunction: &str) -> String {
        list(cells.iter().map(|&cell| self.0.cell(cell)), conjunction)
    }

    pub fn house(self, house: usize) -> String {
        let (puzzle, House { kind, grid, cells, .. }) = (self.0.puzzle, &self.0.houses[house]);
        let first = self.0.cell(cells[0]);
        let of_grid = if puzzle.grids.len() > 1 { format!(" of the grid at {}", grid.at) } else { String::new() };
        match kind {
            HouseKind::Row => format!("row {}{of_grid}", first.row + 1),
            HouseKind::Column => format!("column {}{of_grid}", first.col + 1),
            HouseKind::Region if puzzle.has_usual_grid() && cells.len() == 9 => {
                let (band, stack) =
                    (["top", "middle", "bottom"][first.row / 3], ["left", "middle", "right"][first.col / 3]);
                if band == stack { "the centre box".into() } else { format!("the {band} {stack} box") }
            }
            HouseKind::Region => format!("the {} at {first}", if puzzle.has_usual_grid() { "box" } else { "region" }),
            HouseKind::Of(clue) if clue.cells(puzzle).len() == cells.len() => clue.to_string(),
            HouseKind::Of(clue) => {
                format!("the group of {} under {clue}", self.cells(&[cells[0], cells[cells.len() - 1]], "to"))
            }
        }
    }

    /// "rows 1 and 2", or each by its name.
    pub fn houses(self, houses: &[usize]) -> String {
        let names: Vec<String> = houses.iter().map(|&house| self.house(house)).collect();
        let numbered = |word: &str| {
            let numbers: Option<Vec<_>> =
                names.iter().map(|name| name.strip_prefix(word)?.trim().parse::<usize>().ok()).collect();
            numbers.filter(|numbers| numbers.len() > 1).map(|numbers| format!("{word}s {}", list(numbers, "and")))
        };
        numbered("row").or_else(|| numbered("column")).unwrap_or_else(|| list(&names, "and"))
    }

    /// Cells that had `before` and have `after`: "is 1 or 2", "are not 5", whichever is shorter.
    fn state(self, count: usize, before: Mask, after: Mask) -> (Mask, String) {
        let (verb, gone) = (if count == 1 { "is" } else { "are" }, before & !after);
        let width = after.count_ones();
        let is_run = width > 3
            && (after >> after.trailing_zeros()) + 1 == 1 << width
            && self.0.puzzle.symbols.is_none()
            && after & 1 == 0;
        if is_run && gone.count_ones() > 2 {
            (after, format!("{verb} from {} to {}", after.trailing_zeros(), after.ilog2()))
        } else if is_fixed(after) || width <= gone.count_ones() {
            (after, format!("{verb} {}", self.digits(after, "or")))
        } else {
            (!gone, format!("cannot be {}", self.digits(gone, "or")))
        }
    }

    /// One clause for each set of cells of which the same is said. Each comes with its candidates before and after.
    pub fn states(self, cells: impl IntoIterator<Item = (usize, Mask, Mask)>) -> Vec<String> {
        let mut alike: Vec<(Mask, Vec<usize>, (Mask, Mask))> = Vec::new();
        for (cell, before, after) in cells {
            let said = self.state(1, before, after).0;
            match alike.iter_mut().find(|(other, ..)| *other == said) {
                Some((_, cells, _)) => cells.push(cell),
                None => alike.push((said, vec![cell], (before, after))),
            }
        }
        let clause = |(_, cells, (before, after)): (Mask, Vec<usize>, _)| {
            format!("{} {}", self.cells(&cells, "and"), self.state(cells.len(), before, after).1)
        };
        alike.into_iter().map(clause).collect()
    }

    /// What is known once these candidates are removed. Unless the argument has `narrowed` the cells to what is left,
    /// it says what goes, and only then which cells are settled by that.
    pub fn outcome(self, before: &Position, removes: &BTreeMap<usize, Mask>, is_narrowed: bool) -> String {
        let changes = removes.iter().map(|(&cell, gone)| (cell, before.masks[cell], before.masks[cell] & !gone));
        if is_narrowed {
            return clauses(self.states(changes));
        }
        let alike = removes.iter().map(|(&cell, &gone)| (gone, cell)).into_group_map().into_iter().sorted();
        let gone = clauses(
            alike.map(|(gone, cells)| format!("{} cannot be {}", self.cells(&cells, "and"), self.digits(gone, "or"))),
        );
        let settled = changes.filter(|&(.., after)| is_fixed(after));
        let settled = list(
            settled.map(|(cell, _, after)| format!("{} for {}", self.digits(after, "or"), self.0.cell(cell))),
            "and",
        );
        if settled.is_empty() { gone } else { format!("{gone}. That leaves {settled}") }
    }

    /// Names the rules beyond rows, columns and regions by which the cells that change see `sources`.
    pub fn sight(self, sources: &[usize], changed: &[(usize, Mask)]) -> String {
        let pairs = changed.iter().cartesian_product(sources);
        let clues = pairs.filter_map(|(&(cell, _), &source)| self.0.parting_clue(cell, source));
        let names = list(clues.map(ToString::to_string).unique(), "and");
        if names.is_empty() { names } else { format!(", counting {names}") }
    }

    /// Why two peers cannot both hold a value.
    pub fn repeat(self, cell: usize, twin: usize, value: u32) -> String {
        let (digit, other) = (self.a_digit(value), self.0.cell(twin));
        match self.0.houses.iter().position(|house| house.cells.contains(&cell) && house.cells.contains(&twin)) {
            Some(house) => format!("{} has {digit} in {other} too.", capital(&self.house(house))),
            None => {
                let rule = self.0.parting_clue(cell, twin).map_or("a rule".into(), ToString::to_string);
                format!("There is {digit} in {other} too, which {rule} forbids.")
            }
        }
    }
}
