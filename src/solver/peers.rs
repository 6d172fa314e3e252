//! Which cells may not hold the same digit. Stars are exempt.

/// A symmetric relation between cells, in which no cell is its own peer.
#[derive(Clone)]
pub(super) struct Peers {
    /// The words in each cell's row of bits.
    words: usize,
    bits: Vec<u64>,
}

impl Peers {
    pub fn new(cells: usize) -> Self {
        let words = cells.div_ceil(64);
        Self { words, bits: vec![0; cells * words] }
    }

    /// Makes all these cells peers of each other.
    pub fn join(&mut self, cells: &[usize]) {
        let Self { words, bits } = self;
        for word in 0..*words {
            let members = cells.iter().fold(0, |members, &cell| members | u64::from(cell / 64 == word) << (cell % 64));
            if members != 0 {
                cells.iter().for_each(|&cell| bits[cell * *words + word] |= members);
            }
        }
        cells.iter().for_each(|&cell| bits[cell * *words + cell / 64] &= !(1 << (cell % 64)));
    }

    /// Whether `other` has every pair that these have.
    pub fn is_within(&self, other: &Self) -> bool {
        self.bits.iter().zip(&other.bits).all(|(own, other)| own & !other == 0)
    }

    pub fn must_differ(&self, a: usize, b: usize) -> bool {
        self.word(a, b / 64) >> (b % 64) & 1 == 1
    }

    /// The peers of `cell` among the 64 cells from `64 * word` on.
    #[inline]
    pub fn word(&self, cell: usize, word: usize) -> u64 {
        self.bits[cell * self.words + word]
    }
}
