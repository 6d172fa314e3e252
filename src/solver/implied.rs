//! Innies and outies: sums that follow from the cages and the known total of some houses.

use smallvec::SmallVec;

use super::model::{Model, Total};

/// Longer sums than this cost more than they prune.
const MAX_CELLS: usize = 8;

/// Weighted cells and their total.
pub(super) struct Implied<'a> {
    pub terms: Vec<(usize, i64)>,
    pub total: i64,
    /// The houses of which they are left over.
    pub houses: &'a [Total],
    /// The sums of the cages that were subtracted.
    pub cages: SmallVec<[i64; 16]>,
}

/// The short sums left over from every run of neighbouring rows, columns or regions.
pub(super) fn sums(model: &Model) -> Vec<Implied<'_>> {
    let mut found = Vec::new();
    if model.cages.is_empty() {
        return found;
    }
    let cages = Cages::new(model);
    let starts = model.partitions.iter().flat_map(|houses| (0..houses.len()).map(|start| &houses[start..]));
    for run in starts.chain(model.extra_houses.chunks(1)) {
        let mut area = Area::new(&cages);
        for (last, house) in run.iter().enumerate() {
            area.add(house);
            let worthwhile =
                SUBTRACTIONS.into_iter().filter(|&subtraction| area.leftover_count(subtraction) <= MAX_CELLS);
            found.extend(worthwhile.filter_map(|subtraction| area.leftovers(subtraction, &run[..=last])));
        }
    }
    found
}

/// Cages that do not overlap.
struct Cages<'a> {
    list: Vec<&'a Total>,
    owners: Vec<Option<usize>>,
}

impl<'a> Cages<'a> {
    fn new(model: &'a Model) -> Self {
        let (mut list, mut owners) = (Vec::new(), vec![None; model.masks.len()]);
        for cage in &model.cages {
            if cage.cells.iter().all(|&cell| owners[cell].is_none()) {
                cage.cells.iter().for_each(|&cell| owners[cell] = Some(list.len()));
                list.push(cage);
            }
        }
        Self { list, owners }
    }
}

/// Which cages to subtract from an area.
#[derive(Clone, Copy)]
enum Subtraction {
    Enclosed,
    MostlyInside,
    Overlapping,
}

const SUBTRACTIONS: [Subtraction; 3] = [Subtraction::Enclosed, Subtraction::MostlyInside, Subtraction::Overlapping];

impl Subtraction {
    fn takes(self, cells_inside: usize, cells_outside: usize) -> bool {
        match self {
            Self::Enclosed => cells_outside == 0,
            Self::MostlyInside => cells_inside > cells_outside,
            Self::Overlapping => cells_inside > 0,
        }
    }
}

/// Some houses that do not overlap.
struct Area<'a> {
    cages: &'a Cages<'a>,
    cells: Vec<usize>,
    sum: i64,
    uncaged: usize,
    /// For each cage, how many of its cells are inside and how many outside.
    splits: Vec<(usize, usize)>,
}

impl<'a> Area<'a> {
    fn new(cages: &'a Cages) -> Self {
        let splits = cages.list.iter().map(|cage| (0, cage.cells.len())).collect();
        Self { cages, cells: Vec::with_capacity(cages.owners.len()), sum: 0, uncaged: 0, splits }
    }

    fn add(&mut self, house: &Total) {
        self.sum += house.sum;
        self.cells.extend(&house.cells);
        for &cell in &house.cells {
            match self.cages.owners[cell] {
                Some(cage) => self.splits[cage] = (self.splits[cage].0 + 1, self.splits[cage].1 - 1),
                None => self.uncaged += 1,
            }
        }
    }

    fn leftover_count(&self, subtraction: Subtraction) -> usize {
        let left =
            |&(inside, outside): &(usize, usize)| if subtraction.takes(inside, outside) { outside } else { inside };
        self.uncaged + self.splits.iter().map(left).sum::<usize>()
    }

    /// The cells that are left inside, less those that stick out; nothing if no cage is subtracted.
    fn leftovers<'b>(&self, subtraction: Subtraction, houses: &'b [Total]) -> Option<Implied<'b>> {
        let is_taken = |cage: usize| subtraction.takes(self.splits[cage].0, self.splits[cage].1);
        let mut taken = (0..self.splits.len()).filter(|&cage| is_taken(cage)).peekable();
        taken.peek()?;
        let innies = self.cells.iter().filter(|&&cell| !self.cages.owners[cell].is_some_and(is_taken));
        let (mut terms, mut cages) = (Vec::with_capacity(MAX_CELLS), SmallVec::new());
        terms.extend(innies.map(|&cell| (cell, 1)));
        for index in taken {
            let cage = self.cages.list[index];
            cages.push(cage.sum);
            let outies = cage.cells.iter().filter(|cell| !self.cells.contains(cell)).take(self.splits[index].1);
            terms.extend(outies.map(|&cell| (cell, -1)));
        }
        // An area and the rest of its grid give the same sum with opposite signs.
        let sign = terms.iter().min().map_or(1, |&(_, weight)| weight);
        terms.iter_mut().for_each(|(_, weight)| *weight *= sign);
        Some(Implied { terms, total: (self.sum - cages.iter().sum::<i64>()) * sign, houses, cages })
    }
}
