//! A puzzle in the solver's terms: numbered cells, their candidates, and primitives over them.

use itertools::Itertools;

use super::{
    implied,
    mask::{MAX_DIGIT, Mask, STAR, VALUES, digits_to, domain_of, is_fixed, subsets_with_sum, values},
    peers::Peers,
    primitives::{Combination, Count, Distinct, Equation, Pairs, Primitive, Relation, Sum},
};
use crate::puzzle::{Cell, Digits, Puzzle, Symbol, Symbols};

/// The most steps to spend on tabulating one equation, and all of them. The others wait for the search.
const STEPS_PER_EQUATION: usize = 20_000;
const STEPS_FOR_ALL_EQUATIONS: usize = 1_000_000;

/// Cells and what they add up to.
#[derive(Clone)]
pub(super) struct Total {
    pub cells: Vec<usize>,
    pub sum: i64,
}

/// Cells are numbered in reading order, holes included. One constant for each value follows them.
pub(super) struct Model {
    /// The board with nothing but its holes.
    pub board: Digits,
    pub masks: Vec<Mask>,
    pub peers: Peers,
    /// Every value that any cell can take.
    pub domain: Mask,
    /// How often a house may hold the value 0.
    pub stars: usize,
    /// The puzzle's own, if it has any.
    pub symbols: Option<Symbols>,
    /// Sets of houses that do not overlap: the rows, the columns and the regions of each grid.
    pub partitions: Vec<Vec<Total>>,
    /// Houses outside those sets, such as diagonals.
    pub extra_houses: Vec<Total>,
    pub cages: Vec<Total>,
    primitives: Vec<Box<dyn Primitive>>,
    // These are finished last, when all peers and candidates are known.
    links: Vec<(usize, usize, Relation)>,
    sums: Vec<(Vec<(usize, i64)>, i64)>,
    equations: Vec<Equation>,
}

impl Model {
    /// The cells of the puzzle's grids, with no rules and no givens.
    pub fn new(puzzle: &Puzzle) -> Self {
        let (rows, cols) = (puzzle.givens.rows(), puzzle.givens.cols());
        let mut masks = vec![!0; rows * cols];
        let mut domain = 0;
        for grid in &puzzle.grids {
            let values = domain_of(&puzzle.symbols_of(grid));
            grid.cells().for_each(|(cell, _)| masks[cell.row * cols + cell.col] &= values);
            domain |= values;
        }
        let mut board = Digits::new(rows, cols);
        for (cell, _) in puzzle.givens.iter().filter(|&(_, symbol)| symbol == Symbol::Hole) {
            board.set(cell, Symbol::Hole);
            masks[cell.row * cols + cell.col] = STAR;
        }
        masks.extend((0..VALUES).map(|value| 1 << value));
        Self {
            board,
            peers: Peers::new(masks.len()),
            masks,
            domain,
            stars: puzzle.symbols_of(puzzle.grid()).counts()[0].into(),
            symbols: puzzle.symbols,
            partitions: Vec::new(),
            extra_houses: Vec::new(),
            cages: Vec::new(),
            primitives: Vec::new(),
            links: Vec::new(),
            sums: Vec::new(),
            equations: Vec::new(),
        }
    }

    pub fn number(&self, cell: Cell) -> usize {
        cell.row * self.board.cols() + cell.col
    }

    pub fn numbers(&self, cells: &[Cell]) -> Vec<usize> {
        cells.iter().map(|&cell| self.number(cell)).collect()
    }

    /// A cell off the board that always holds `value`.
    pub fn constant(&self, value: u32) -> usize {
        self.masks.len() - VALUES + value as usize
    }

    pub fn add(&mut self, primitive: impl Primitive + 'static) {
        self.primitives.push(Box::new(primitive));
    }

    pub fn restrict(&mut self, cell: Cell, allowed: Mask) {
        let number = self.number(cell);
        self.masks[number] &= allowed;
    }

    pub fn make_unsolvable(&mut self) {
        self.masks[0] = 0;
    }

    /// The cells hold the stars of a house, and each digit from 1 up once.
    pub fn house(&mut self, cells: Vec<usize>) -> Total {
        let highest = cells.len() - self.stars;
        if self.stars > 0 {
            self.add(Count { cells: cells.clone(), value: STAR, least: self.stars, most: self.stars });
        }
        self.peers.join(&cells);
        self.add(Distinct { cells: cells.clone(), required: digits_to(highest as u32) });

        Total { cells, sum: (highest * (highest + 1) / 2) as i64 }
    }

    /// A row, column or region that is no plain [`Model::house`]. If it has fewer cells than a row it holds no symbol
    /// more often than it is listed, and if it has more, none less often.
    pub fn odd_house(&mut self, cells: Vec<usize>, symbols: &Symbols, row_length: usize) {
        let is_large = cells.len() > row_length;
        // With more symbols than a row has cells, any of them may be left out.
        let is_full = cells.len() >= symbols.total();
        let counts = symbols.counts().map(usize::from);
        if !is_large && counts[1..].iter().all(|&count| count <= 1) {
            self.peers.join(&cells);
            self.add(Distinct { cells: cells.clone(), required: if is_full { domain_of(symbols) & !STAR } else { 0 } });
        }
        for value in values(domain_of(symbols)) {
            let count = counts[value as usize];
            let (least, most) = (if is_full { count } else { 0 }, if is_large { usize::MAX } else { count });
            self.add(Count { cells: cells.clone(), value: 1 << value, least, most });
        }
    }

    /// No digit repeats among the cells, though stars and blanks may.
    pub fn join(&mut self, cells: &[usize]) {
        self.peers.join(cells);
        if self.symbols.is_some_and(|symbols| symbols.has_zero()) {
            self.add(Count { cells: cells.to_vec(), value: STAR, least: 0, most: 1 });
        }
    }

    /// No value repeats among the cells, not even that of a star.
    pub fn all_different(&mut self, cells: Vec<usize>) {
        if self.stars > 0 {
            self.add(Count { cells: cells.clone(), value: STAR, least: 0, most: 1 });
        }
        self.distinct(cells);
    }

    /// Like [`Model::join`], and prunes by counting too.
    pub fn distinct(&mut self, cells: Vec<usize>) {
        if self.domain == digits_to(cells.len().min(VALUES) as u32) {
            let house = self.house(cells);
            return self.extra_houses.push(house);
        }
        self.join(&cells);
        if cells.len() > 2 {
            self.add(Distinct { cells, required: 0 });
        }
    }

    /// The cells hold exactly the digits of one of the sets. The puzzle must have no stars.
    pub fn combination(&mut self, cells: Vec<usize>, sets: Vec<Mask>) {
        if sets.is_empty() {
            return self.make_unsolvable();
        }
        self.peers.join(&cells);
        self.add(Combination::new(cells, &sets));
    }

    /// Distinct digits with a known sum.
    pub fn cage(&mut self, cells: Vec<usize>, sum: i64) {
        self.join(&cells);
        self.sum(cells.iter().map(|&cell| (cell, 1)).collect(), sum);
        self.cages.push(Total { cells, sum });
    }

    /// The cells times their weights add up to `total`. A cell may come more than once.
    pub fn sum(&mut self, mut terms: Vec<(usize, i64)>, total: i64) {
        terms.sort_unstable();
        terms.dedup_by(|later, earlier| {
            let is_repeat = later.0 == earlier.0;
            earlier.1 += if is_repeat { later.1 } else { 0 };
            is_repeat
        });
        terms.retain(|&(_, weight)| weight != 0);
        self.sums.push((terms, total));
    }

    /// `holds` is true of the values of each pair.
    pub fn relate(&mut self, pairs: impl IntoIterator<Item = [Cell; 2]>, holds: impl Fn(u32, u32) -> bool) {
        let forward = Relation::new(self.domain, &holds);
        let relations = [forward, Relation::new(self.domain, |a, b| holds(b, a))];
        pairs.into_iter().for_each(|pair| self.link(pair.map(|cell| self.number(cell)), &relations));
    }

    /// Takes the relation from each cell to the other.
    pub fn link(&mut self, [a, b]: [usize; 2], [forward, backward]: &[Relation; 2]) {
        self.links.extend([(a, b, forward.clone()), (b, a, backward.clone())]);
    }

    /// What [`Model::link`] has been given.
    pub fn links(&self) -> impl Iterator<Item = ([usize; 2], [Relation; 2])> {
        self.links.iter().tuples().map(|(there, back)| ([there.0, there.1], [there.2.clone(), back.2.clone()]))
    }

    /// The weighted cells and the total of the one sum that it has been given.
    pub fn only_sum(&self) -> Option<&(Vec<(usize, i64)>, i64)> {
        self.sums.iter().exactly_one().ok()
    }

    pub fn equation(&mut self, equation: Equation) {
        self.equations.push(equation);
    }

    pub fn with_implied_sums(mut self) -> Self {
        let sums: Vec<_> = implied::sums(&self).into_iter().map(|sum| (sum.terms, sum.total)).collect();
        sums.into_iter().for_each(|(terms, total)| self.sum(terms, total));
        self
    }

    /// If so many cells of a house share as few candidates, no other cell can have those. Parity shading
    /// needs this: a search would take long to see that six odd cells do not fit in a row.
    pub fn remove_naked_subsets(&mut self) {
        for Total { cells, .. } in self.partitions.iter().flatten().chain(&self.extra_houses) {
            for &cell in cells {
                let subset = self.masks[cell];
                if is_fixed(subset) || subset == self.domain || subset & STAR != 0 {
                    continue;
                }
                let mut room = subset.count_ones() as usize;
                if cells.iter().filter(|&&other| self.masks[other] & !subset == 0).count() < room {
                    continue;
                }
                for &other in cells {
                    if room > 0 && self.masks[other] & !subset == 0 {
                        room -= 1;
                    } else {
                        self.masks[other] &= !subset;
                    }
                }
            }
        }
    }

    /// Finishes the primitives and hands them over, cheapest first.
    pub fn take_primitives(&mut self) -> Vec<Box<dyn Primitive>> {
        let mut links = std::mem::take(&mut self.links);
        links.sort_by_key(|&(cell, ..)| cell);
        for links in links.chunk_by(|a, b| a.0 == b.0) {
            let cell = links[0].0;
            let link = |(_, other, relation): &(_, _, Relation)| {
                (*other, relation.clone(), self.peers.must_differ(cell, *other))
            };
            self.add(Pairs { cell: [cell], links: links.iter().map(link).collect() });
        }

        let mut sums = std::mem::take(&mut self.sums);
        sums.sort_unstable_by(|a, b| (a.0.len(), a).cmp(&(b.0.len(), b)));
        sums.dedup();
        for (terms, total) in sums {
            let sum = Sum::new(&terms, total, |a, b| self.stars == 0 && self.peers.must_differ(a, b));
            match sum.as_cage().filter(|_| self.stars == 0) {
                Some(_) if terms.len() > MAX_DIGIT as usize => self.make_unsolvable(),
                Some(total) => {
                    self.combination(sum.cells().to_vec(), subsets_with_sum(self.domain, Some(terms.len()), total))
                }
                None => self.add(sum),
            }
        }

        let mut steps_left = STEPS_FOR_ALL_EQUATIONS;
        for equation in std::mem::take(&mut self.equations) {
            let allowance = if equation.cells.is_empty() { 0 } else { steps_left.min(STEPS_PER_EQUATION) };
            let mut steps = allowance;
            match equation.tabulate(&self.masks, &self.peers, &mut steps) {
                Some(table) => self.add(table),
                None => self.add(equation),
            }
            steps_left -= allowance - steps;
        }

        self.primitives.sort_by_key(|primitive| primitive.cost());
        std::mem::take(&mut self.primitives)
    }
}
