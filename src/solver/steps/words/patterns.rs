//! The patterns of a classic: pointing, subsets, fish and wings.

use itertools::Itertools;

use super::Argument;
use super::names::{Voice, capital};
use crate::solver::mask::Mask;
use crate::solver::steps::position::{Effect, Position};

impl Voice<'_> {
    pub(super) fn pointing(self, position: &Position, effect: &Effect, house: usize, value: u32) -> Argument {
        let cells = position.places(&self.0.houses[house].cells, value);
        let (name, digit, places) = (capital(&self.house(house)), self.digit(value), self.cells(&cells, "or"));
        let text = format!("{name} must have its {digit} in {places}. {}", self.seen(&cells, effect, value));
        Argument { technique: "pointing", cells, text }
    }

    /// What follows for the cells that see all of a value's `places`.
    pub(super) fn seen(self, places: &[usize], effect: &Effect, value: u32) -> String {
        let all = effect.removes.iter().map(|(cell, _)| cell).chain(places);
        match self
            .0
            .houses
            .iter()
            .position(|house| house.is_plain && all.clone().all(|cell| house.cells.contains(cell)))
        {
            Some(house) => format!("That leaves no {} for the rest of {}.", self.digit(value), self.house(house)),
            None => {
                let each = if places.len() == 2 { "both" } else { "them all" };
                format!("No cell that sees {each} can be {}{}.", self.digit(value), self.sight(places, &effect.removes))
            }
        }
    }

    pub(super) fn naked(self, position: &Position, effect: &Effect, cells: &[usize]) -> Argument {
        let technique = ["naked pair", "naked triple", "naked quad"][cells.len() - 2];
        let (names, digits) = (self.cells(cells, "and"), self.digits(position.union(cells), "and"));
        let sight = self.sight(cells, &effect.removes);
        let text = format!(
            "{names} see each other and have only {digits} left, so they use those up for every cell that sees them{sight}."
        );
        Argument { technique, cells: cells.into(), text }
    }

    pub(super) fn hidden(self, position: &Position, house: usize, digits: Mask) -> Argument {
        let cells =
            self.0.houses[house].cells.iter().copied().filter(|&cell| position.masks[cell] & digits != 0).collect_vec();
        let technique = ["hidden pair", "hidden triple", "hidden quad"][cells.len() - 2];
        let (name, digits, places) = (self.house(house), self.digits(digits, "and"), self.cells(&cells, "and"));
        let text = format!("In {name}, {digits} fit only in {places}, which leaves no room there for other digits.");
        Argument { technique, cells, text }
    }

    pub(super) fn fish(self, position: &Position, value: u32, bases: &[usize], covers: &[usize]) -> Argument {
        let cells = bases.iter().flat_map(|&base| position.places(&self.0.houses[base].cells, value)).collect();
        let (digit, names, across) = (self.digit(value), self.houses(bases), self.houses(covers));
        let text = format!(
            "In {names}, {digit} fits only in {across}. Each of those gets its {digit} there, and has none elsewhere."
        );
        Argument { technique: ["X-wing", "swordfish", "jellyfish"][bases.len() - 2], cells, text }
    }

    pub(super) fn wing(self, position: &Position, effect: &Effect, cells: [usize; 3], value: u32) -> Argument {
        let [pivot, wings @ ..] = cells;
        let (digit, holders) = (self.digit(value), position.places(&cells, value));
        let cases = wings.map(|wing| {
            format!(
                "If it is {}, {} is {digit}.",
                self.digits(position.masks[wing] & !(1 << value), "or"),
                self.0.cell(wing)
            )
        });
        let text = format!(
            "{} is {}. {} In every case there is {} in {}. {}",
            self.0.cell(pivot),
            self.digits(position.masks[pivot], "or"),
            cases.join(" "),
            self.a_digit(value),
            self.cells(&holders, "or"),
            self.seen(&holders, effect, value)
        );
        Argument { technique: if holders.contains(&pivot) { "XYZ-wing" } else { "XY-wing" }, cells: cells.into(), text }
    }
}
