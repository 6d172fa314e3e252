//! The readings of a drawing, from the likeliest on.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::puzzle::transcript::Rival;

/// Sets of rivals that replace first readings, in rising order of their summed cost.
pub(super) struct Variations<'a, I> {
    /// Cheapest first. They are drawn from `further` as the sets reach them.
    rivals: Vec<&'a Rival>,
    further: I,
    /// A cost's bits order as the cost does, since it is not negative.
    queue: BinaryHeap<Reverse<(u32, Vec<usize>)>>,
}

impl<'a, I: Iterator<Item = &'a Rival>> Variations<'a, I> {
    pub fn new(rivals: I) -> Self {
        let mut variations = Self { rivals: Vec::new(), further: rivals, queue: BinaryHeap::new() };
        variations.offer(vec![0]);
        variations
    }

    fn offer(&mut self, set: Vec<usize>) {
        if set.contains(&self.rivals.len()) {
            self.rivals.extend(self.further.next());
        }
        if set.iter().all(|&index| index < self.rivals.len()) {
            let cost: f32 = set.iter().map(|&index| self.rivals[index].cost).sum();
            self.queue.push(Reverse((cost.abs().to_bits(), set)));
        }
    }
}

impl<'a, I: Iterator<Item = &'a Rival>> Iterator for Variations<'a, I> {
    type Item = (f32, Vec<&'a Rival>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let Reverse((cost, set)) = self.queue.pop()?;
            let (&last, earlier) = set.split_last()?;
            let clashes = earlier.iter().any(|&index| self.rivals[index].site == self.rivals[last].site);
            // Each set has two successors, so that every set comes exactly once.
            self.offer([earlier, &[last + 1]].concat());
            if !clashes {
                self.offer([&set[..], &[last + 1]].concat());
                return Some((f32::from_bits(cost), set.iter().map(|&index| self.rivals[index]).collect()));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::transcript::{Site, Spot};

    #[test]
    fn come_cheapest_first_and_change_a_site_once() {
        let rival = |col, cost| Rival { site: Site::Digit(Spot::new(0, col)), mark: None, cost };
        let rivals = [rival(0, 1.0), rival(0, 2.0), rival(1, 4.0)];
        assert_eq!(Variations::new(rivals.iter()).map(|(cost, _)| cost).collect::<Vec<_>>(), [1.0, 2.0, 4.0, 5.0, 6.0]);
    }
}
