//! The candidates of every cell, and which of them have changed.

use std::ops::Index;

use super::{
    mask::{Mask, VALUES, ones, values},
    peers::Peers,
};

/// Narrowing needs no branch: a cell that loses its last candidate is noticed when its change is taken.
pub(super) struct Store {
    masks: Vec<Mask>,
    /// Each cell's candidates when its last change was taken.
    settled: Vec<Mask>,
    /// `settled` turned on its side: for every 64 cells and each value, the cells that have it.
    places: Vec<[u64; VALUES]>,
    /// A stack with room for every candidate to be removed on its own.
    changes: Vec<u16>,
    change_count: usize,
    /// What the costly primitives have done, in gates that were worked out or the like.
    pub effort: u64,
}

/// Saved states of one store, the latest last.
#[derive(Default)]
pub(super) struct Snapshots {
    masks: Vec<Mask>,
    places: Vec<[u64; VALUES]>,
}

impl Store {
    /// A store in which every cell counts as changed.
    pub fn new(masks: Vec<Mask>) -> Self {
        let cells = masks.len();
        let mut changes: Vec<u16> = (0..cells as u16).collect();
        changes.resize(cells * (VALUES + 1) + 1, 0);
        let mut places = vec![[0; VALUES]; cells.div_ceil(64)];
        for (cell, &mask) in masks.iter().enumerate() {
            values(mask).for_each(|value| places[cell / 64][value as usize] |= 1 << (cell % 64));
        }
        // No mask holds the bit beyond the values, so each cell differs from its settled state.
        let settled = masks.iter().map(|mask| mask | 1 << VALUES).collect();
        Self { masks, settled, places, changes, change_count: cells, effort: 0 }
    }

    pub fn masks(&self) -> &[Mask] {
        &self.masks
    }

    /// Removes every candidate of `cell` that is not `allowed`.
    #[inline]
    pub fn keep(&mut self, cell: usize, allowed: Mask) {
        let old = self.masks[cell];
        self.masks[cell] = old & allowed;
        self.changes[self.change_count] = cell as u16;
        self.change_count += usize::from(old & !allowed != 0);
    }

    /// Removes `digit` from each cell that is a peer of all of `cells`, which must not be empty.
    #[inline]
    pub fn remove_from_common_peers(&mut self, peers: &Peers, cells: &[usize], digit: u32) {
        for word in 0..self.places.len() {
            let holders = self.places[word][digit as usize];
            let seen = cells.iter().fold(holders, |seen, &cell| seen & peers.word(cell, word));
            self.places[word][digit as usize] = holders ^ seen;
            ones(seen).for_each(|bit| self.keep(word * 64 + bit, !(1 << digit)));
        }
    }

    /// A cell whose candidates have changed since it was last taken.
    #[inline]
    pub fn take_change(&mut self) -> Option<usize> {
        loop {
            self.change_count = self.change_count.checked_sub(1)?;
            let cell = usize::from(self.changes[self.change_count]);
            let lost = self.settled[cell] ^ self.masks[cell];
            if lost != 0 {
                self.settled[cell] = self.masks[cell];
                let places = &mut self.places[cell / 64];
                values(lost & !(1 << VALUES)).for_each(|value| places[value as usize] &= !(1 << (cell % 64)));
                return Some(cell);
            }
        }
    }

    /// Saves a state that has no changes waiting.
    pub fn save(&self, snapshots: &mut Snapshots) {
        snapshots.masks.extend_from_slice(&self.masks);
        snapshots.places.extend_from_slice(&self.places);
    }

    /// Goes back to the state that has `depth` earlier ones, and forgets it and all later ones.
    pub fn restore(&mut self, snapshots: &mut Snapshots, depth: usize) {
        let (cells, words) = (self.masks.len(), self.places.len());
        self.masks.copy_from_slice(&snapshots.masks[depth * cells..][..cells]);
        self.settled.copy_from_slice(&self.masks);
        self.places.copy_from_slice(&snapshots.places[depth * words..][..words]);
        snapshots.masks.truncate(depth * cells);
        snapshots.places.truncate(depth * words);
        self.change_count = 0;
    }
}

impl Index<usize> for Store {
    type Output = Mask;

    fn index(&self, cell: usize) -> &Mask {
        &self.masks[cell]
    }
}
