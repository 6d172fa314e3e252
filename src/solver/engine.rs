//! Propagation to a fixed point.

use super::{
    Deadline,
    mask::{Mask, STAR, is_fixed},
    peers::Peers,
    primitives::{Cost, Primitive},
    store::Store,
};

const RUNS_PER_CLOCK_READING: u32 = 16;

pub(super) struct Engine {
    pub store: Store,
    /// Past it, every propagation fails.
    pub deadline: Option<Deadline>,
    /// The same for the store's effort.
    pub most_effort: u64,
    runs: u32,
    peers: Peers,
    primitives: Vec<Box<dyn Primitive>>,
    /// A bit for each primitive that has to run.
    due: Vec<u64>,
    /// For each cell, a row as long as `due` of the primitives that look at it.
    watchers: Vec<u64>,
}

impl Engine {
    pub fn new(masks: Vec<Mask>, peers: Peers, primitives: Vec<Box<dyn Primitive>>) -> Self {
        let words = primitives.len().div_ceil(64);
        let (mut due, mut watchers) = (vec![0; words], vec![0; masks.len() * words]);
        for (index, primitive) in primitives.iter().enumerate() {
            let (word, bit) = (index / 64, 1 << (index % 64));
            primitive.cells().iter().for_each(|&cell| watchers[cell * words + word] |= bit);
            due[word] |= bit;
        }
        Self {
            store: Store::new(masks),
            deadline: None,
            most_effort: u64::MAX,
            runs: 0,
            peers,
            primitives,
            due,
            watchers,
        }
    }

    /// How many primitives look at `cell`.
    pub fn watcher_count(&self, cell: usize) -> u32 {
        self.watchers[cell * self.due.len()..][..self.due.len()].iter().map(|word| word.count_ones()).sum()
    }

    pub fn has_circuits(&self) -> bool {
        self.primitives.iter().any(|primitive| primitive.cost() == Cost::Circuit)
    }

    /// Replaces the circuits that have up to about `most` fillings by lists of those, from then on. False on a
    /// contradiction.
    pub fn list_fillings(&mut self, most: usize) -> bool {
        for index in 0..self.primitives.len() {
            if let Some(listed) = self.primitives[index].listed(&mut self.store, &self.peers, most) {
                self.primitives[index] = listed;
                self.due[index / 64] |= 1 << (index % 64);
                // What this one prunes shortens the next lists.
                if self.propagate().is_err() {
                    return false;
                }
            }
            if self.is_spent() || self.deadline.as_ref().is_some_and(Deadline::is_past) {
                return false;
            }
        }
        true
    }

    /// Narrows until nothing changes. On a contradiction, gives the cells of the primitive that ran last.
    ///
    /// It sweeps through the primitives in turn, which reruns far fewer than going back to the cheapest would.
    pub fn propagate(&mut self) -> Result<(), &[usize]> {
        let mut last = None;
        while self.take_changes() {
            let Some(index) = last.and_then(|last| self.first_due(last + 1)).or_else(|| self.first_due(0)) else {
                return Ok(());
            };
            self.due[index / 64] &= !(1 << (index % 64));
            last = Some(index);
            if self.is_late() || self.primitives[index].narrow(&mut self.store, &self.peers).is_err() {
                break;
            }
        }
        self.due.fill(0);
        Err(last.map_or(&[], |last| self.primitives[last].cells()))
    }

    #[inline]
    fn is_late(&mut self) -> bool {
        let Some(deadline) = &self.deadline else { return false };
        let is_late = self.runs.is_multiple_of(RUNS_PER_CLOCK_READING) && deadline.is_past();
        self.runs = self.runs.wrapping_add(u32::from(!is_late));
        is_late || self.is_spent()
    }

    pub fn is_spent(&self) -> bool {
        self.store.effort > self.most_effort
    }

    /// Clears each newly fixed digit from its peers, and wakes the watchers. False if a cell is empty.
    #[inline]
    fn take_changes(&mut self) -> bool {
        while let Some(cell) = self.store.take_change() {
            let mask = self.store[cell];
            if is_fixed(mask) && mask != STAR {
                if mask == 0 {
                    return false;
                }
                self.store.remove_from_common_peers(&self.peers, &[cell], mask.trailing_zeros());
            }
            let watchers = &self.watchers[cell * self.due.len()..];
            self.due.iter_mut().zip(watchers).for_each(|(due, watchers)| *due |= watchers);
        }
        true
    }

    #[inline]
    fn first_due(&self, from: usize) -> Option<usize> {
        let mut wanted = !0 << (from % 64);
        for word in from / 64..self.due.len() {
            let due = self.due[word] & wanted;
            if due != 0 {
                return Some(word * 64 + due.trailing_zeros() as usize);
            }
            wanted = !0;
        }
        None
    }
}
