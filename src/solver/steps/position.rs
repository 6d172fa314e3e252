//! The candidates that are left, and what a move does to them.

use super::setting::Setting;
use crate::puzzle::{Cell, Symbol};
use crate::solver::mask::{Mask, is_fixed, values};

#[derive(Clone)]
pub(super) struct Position {
    pub masks: Vec<Mask>,
    /// Whether each cell's digit is written in, and so has left its peers. Holes count as placed.
    pub placed: Vec<bool>,
}

#[derive(Clone, Default)]
pub(super) struct Effect {
    /// Cells, and the candidates that each loses.
    pub removes: Vec<(usize, Mask)>,
    pub places: Option<(usize, u32)>,
    /// The position cannot be completed.
    pub is_dead_end: bool,
}

impl Effect {
    pub fn dead_end() -> Self {
        Self { is_dead_end: true, ..Self::default() }
    }

    /// Each cell and value that it removes.
    pub fn candidates(&self) -> impl Iterator<Item = (usize, u32)> {
        self.removes.iter().flat_map(|&(cell, gone)| values(gone).map(move |value| (cell, value)))
    }

    pub fn ends_the_way(&self) -> bool {
        self.places.is_some() || self.is_dead_end
    }
}

impl Position {
    /// With those of the symbols in place that are digits of the puzzle.
    pub fn start(setting: &Setting, written: impl IntoIterator<Item = (Cell, Symbol)>) -> Self {
        let mut position =
            Self { masks: setting.blank.clone(), placed: setting.blank.iter().map(|&mask| mask == 0).collect() };
        for (cell, symbol) in written.into_iter().filter(|(_, symbol)| symbol.is_filled()) {
            position.apply(&position.placing(setting, setting.number(cell), setting.puzzle.value_of(symbol).into()));
        }
        position
    }

    pub fn apply(&mut self, effect: &Effect) {
        effect.removes.iter().for_each(|&(cell, gone)| self.masks[cell] &= !gone);
        effect.places.inspect(|&(cell, _)| self.placed[cell] = true);
    }

    pub fn placing(&self, setting: &Setting, cell: usize, value: u32) -> Effect {
        let peers = setting.peers_of[cell].iter().map(|&peer| (peer, 1 << value & setting.unique));
        let removes = self.removing(peers.chain([(cell, !(1 << value))])).unwrap_or_default().removes;
        Effect { removes, places: Some((cell, value)), is_dead_end: false }
    }

    pub fn assuming(&self, setting: &Setting, cell: usize, value: u32) -> Self {
        let mut assumed = self.clone();
        assumed.apply(&self.placing(setting, cell, value));
        assumed
    }

    /// Nothing, if the candidates are all gone already.
    pub fn removing(&self, removes: impl IntoIterator<Item = (usize, Mask)>) -> Option<Effect> {
        let removes = removes.into_iter().map(|(cell, gone)| (cell, gone & self.masks[cell]));
        let removes: Vec<_> = removes.filter(|&(_, gone)| gone != 0).collect();
        (!removes.is_empty()).then(|| Effect { removes, ..Effect::default() })
    }

    /// Those of the cells that may hold the value.
    pub fn places(&self, cells: &[usize], value: u32) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| self.masks[cell] >> value & 1 == 1).collect()
    }

    /// The cells that lose a value if it must stand in one of `cells`.
    pub fn seeing_all(&self, setting: &Setting, cells: &[usize], value: u32) -> Vec<(usize, Mask)> {
        let places = self.places(cells, value);
        let Some(&first) = places.first().filter(|_| setting.unique >> value & 1 == 1) else { return Vec::new() };
        let sees_all = |&other: &usize| places.iter().all(|&place| setting.peers.must_differ(place, other));
        self.places(&setting.peers_of[first], value)
            .into_iter()
            .filter(sees_all)
            .map(|cell| (cell, 1 << value))
            .collect()
    }

    pub fn union(&self, cells: &[usize]) -> Mask {
        cells.iter().fold(0, |union, &cell| union | self.masks[cell])
    }

    /// Those of the cells that have a choice left.
    pub fn open(&self, cells: &[usize]) -> Vec<usize> {
        cells.iter().copied().filter(|&cell| !is_fixed(self.masks[cell])).collect()
    }
}
