//! Every filling that a condition allows, as bits. It prunes all that can be pruned, and is costly to make.

use smallvec::SmallVec;

use super::netlist::{LANES, Lane, Lanes};
use super::{Cost, Narrowed, Netlist, Primitive};
use crate::solver::{
    mask::{Mask, STAR, is_fixed, values},
    peers::Peers,
    store::Store,
};

/// A condition that allows more fillings than this prunes too little to pay for going through them.
const MOST_KEPT: usize = 100_000;

pub(super) struct Fillings {
    cells: Vec<usize>,
    /// The candidates from which they were listed.
    masks: Vec<Mask>,
    /// One more than the highest value.
    radix: usize,
    /// For each 64 fillings, each cell and each value, the fillings that have it.
    bits: Vec<u64>,
    count: usize,
}

/// Gathers fillings that suit the peers, until there are enough to try together.
struct Lister<'a> {
    netlist: &'a Netlist,
    /// For each cell, which of the later ones must differ from it.
    later_peers: Vec<u32>,
    filling: Vec<Lane>,
    waiting: Vec<Lanes>,
    used: usize,
    results: Vec<Lanes>,
    /// How many more may be tried.
    allowance: usize,
    kept: Fillings,
}

type Masks = [Mask; Fillings::MOST_CELLS];
type Columns = SmallVec<[usize; 128]>;

impl Fillings {
    const MOST_CELLS: usize = 16;

    /// Nothing, if that would mean trying more than about `most` fillings, or if too many are allowed.
    pub fn list(netlist: &Netlist, cells: &[usize], store: &mut Store, peers: &Peers, most: usize) -> Option<Self> {
        if cells.len() > Self::MOST_CELLS || !netlist.fits_lanes || estimate(cells, store, peers) > most as f64 {
            return None;
        }
        let masks: Vec<Mask> = cells.iter().map(|&cell| store[cell]).collect();
        let later_peers = |place: usize| {
            let differ = |&other: &usize| peers.must_differ(cells[place], cells[other]);
            (place + 1..cells.len()).filter(differ).fold(0, |later, other| later | 1 << other)
        };
        let mut start = [0; Self::MOST_CELLS];
        start[..cells.len()].copy_from_slice(&masks);
        let radix = masks.iter().max()?.ilog2() as usize + 1;
        let mut lister = Lister {
            netlist,
            later_peers: (0..cells.len()).map(later_peers).collect(),
            filling: vec![0; cells.len()],
            waiting: vec![[0; LANES]; cells.len()],
            used: 0,
            results: Vec::new(),
            allowance: 8 * most,
            kept: Self { cells: cells.into(), masks, radix, bits: Vec::new(), count: 0 },
        };
        let is_whole = lister.fill(0, &start).and_then(|()| lister.try_waiting());
        store.effort += ((8 * most - lister.allowance) * (1 + netlist.len() / 32)) as u64;
        is_whole.map(|()| lister.kept)
    }

    fn push(&mut self, filling: impl Iterator<Item = Lane>) {
        let (width, bit) = (self.cells.len() * self.radix, 1 << (self.count % 64));
        let start = self.count / 64 * width;
        self.bits.resize(start + width, 0);
        filling.enumerate().for_each(|(place, value)| self.bits[start + place * self.radix + value as usize] |= bit);
        self.count += 1;
    }
}

/// About how many fillings suit the candidates and the peers. It is exact for the open cells of an empty house.
fn estimate(cells: &[usize], store: &Store, peers: &Peers) -> f64 {
    let open: SmallVec<[usize; 16]> = cells.iter().copied().filter(|&cell| !is_fixed(store[cell])).collect();
    let digits = f64::from(open.iter().fold(0, |all, &cell| all | store[cell]).count_ones());
    let choices = |(place, &cell): (usize, &usize)| {
        let taken = open[..place].iter().filter(|&&other| peers.must_differ(cell, other)).count() as f64;
        f64::from(store[cell].count_ones()) * (digits - taken).max(1.0) / digits
    };
    open.iter().enumerate().map(choices).product()
}

impl Lister<'_> {
    fn fill(&mut self, place: usize, masks: &Masks) -> Option<()> {
        for value in values(masks[place]) {
            self.allowance = self.allowance.checked_sub(1)?;
            self.filling[place] = value as Lane;
            if place + 1 < self.filling.len() {
                let (taken, peers) = (1 << value & !STAR, self.later_peers[place]);
                let left = |other: usize| masks[other] & !if peers >> other & 1 == 1 { taken } else { 0 };
                self.fill(place + 1, &std::array::from_fn(left))?;
                continue;
            }
            self.waiting.iter_mut().zip(&self.filling).for_each(|(lanes, &value)| lanes[self.used] = value);
            self.used += 1;
            if self.used == LANES {
                self.try_waiting()?;
            }
        }
        Some(())
    }

    fn try_waiting(&mut self) -> Option<()> {
        let used = std::mem::take(&mut self.used);
        if used > 0 {
            let truths = self.netlist.evaluate_lanes(&self.waiting, &mut self.results);
            for lane in (0..used).filter(|&lane| truths[lane] != 0) {
                self.kept.push(self.waiting.iter().map(|lanes| lanes[lane]));
            }
        }
        (self.kept.count <= MOST_KEPT).then_some(())
    }
}

impl Primitive for Fillings {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn narrow(&self, store: &mut Store, _: &Peers) -> Narrowed {
        let (mut gone, mut unproven) = (Columns::new(), Columns::new());
        for (place, (&cell, &listed)) in self.cells.iter().zip(&self.masks).enumerate() {
            let column = |value: u32| place * self.radix + value as usize;
            gone.extend(values(listed & !store[cell]).map(column));
            unproven.extend(values(store[cell]).map(column));
        }
        for columns in self.bits.chunks_exact(self.cells.len() * self.radix) {
            store.effort += 1;
            let without = |live: u64, group: &[usize]| {
                Some(group.iter().fold(live, |live, &column| live & !columns[column])).filter(|&live| live != 0)
            };
            if let Some(live) = gone.chunks(8).try_fold(u64::MAX, without) {
                unproven.retain(|column| columns[*column] & live == 0);
                if unproven.is_empty() {
                    break;
                }
            }
        }
        unproven
            .into_iter()
            .for_each(|column| store.keep(self.cells[column / self.radix], !(1 << (column % self.radix))));
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::Enumeration
    }
}
