//! Which sums the cages of a 9x9 killer are likely to have, from their sizes and the digits on the board. Where a
//! player's pen has run over a sum, their own digits say much about it.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::puzzle::Symbol;
use crate::puzzle::transcript::{Drawing, Mark, Site, Spot};

/// How far to go by all that the board's digits imply, by the digits that a cage's cells hold or see, and by its size.
const TRUST: [f32; 3] = [0.5, 0.4, 0.08];
/// What is left, for a cage or a label that is not what it seems.
const ANY_SUM: f32 = 0.02;
const LARGEST: usize = 45;
const ALL_DIGITS: u16 = 0b11_1111_1110;

/// The digits that each cell may hold, as bits.
type Candidates = BTreeMap<Spot, u16>;

pub(super) struct LikelySums<'a> {
    drawing: &'a Drawing,
    /// In the order of `TRUST`.
    views: [Candidates; 3],
}

impl<'a> LikelySums<'a> {
    pub fn new(drawing: &'a Drawing) -> Self {
        let own = |spot| match drawing.marks.get(&Site::Digit(spot)) {
            Some(Mark::Given(Symbol::Digit(digit)) | Mark::Entry(Symbol::Digit(digit))) => 1 << digit,
            _ => ALL_DIGITS,
        };
        let seen = narrowed(&drawing.spots().map(|spot| (spot, own(spot))).collect());
        let mut implied = seen.clone();
        loop {
            let next = with_singles(narrowed(&implied));
            if std::mem::replace(&mut implied, next) == implied {
                break;
            }
        }
        Self { drawing, views: [implied, seen, drawing.spots().map(|spot| (spot, ALL_DIGITS)).collect()] }
    }

    /// The probability of each sum from 0 for the cage that starts in a cell. `None` if no outline closes round it.
    pub fn at(&self, corner: Spot) -> Option<Vec<f32>> {
        let cage = cage_of(self.drawing, corner).filter(|_| (self.drawing.rows, self.drawing.cols) == (9, 9))?;
        let mut shares = vec![ANY_SUM / LARGEST as f32; LARGEST + 1];
        for (candidates, trust) in self.views.iter().zip(TRUST) {
            // By the digits that they use up.
            let mut fillings = BTreeMap::from([(0_u16, 1.0_f32)]);
            for spot in &cage {
                let grown = fillings.iter().flat_map(|(&used, &count)| {
                    digits(candidates[spot] & !used).map(move |digit| (used | 1 << digit, count))
                });
                fillings = grown.into_grouping_map().sum().into_iter().collect();
            }
            let total: f32 = fillings.values().sum();
            fillings.into_iter().for_each(|(used, count)| shares[digits(used).sum::<usize>()] += trust * count / total);
        }
        Some(shares)
    }
}

fn digits(mask: u16) -> impl Iterator<Item = usize> {
    (1..=9).filter(move |digit| mask >> digit & 1 == 1)
}

fn houses(spot: Spot) -> [i32; 3] {
    [spot.row, 9 + spot.col, 18 + spot.row / 3 * 3 + spot.col / 3]
}

/// Each open cell without the digits that it sees, unless that leaves none.
fn narrowed(candidates: &Candidates) -> Candidates {
    let placed = candidates.iter().filter(|(_, mask)| mask.is_power_of_two());
    let in_houses = placed.flat_map(|(&spot, &mask)| houses(spot).map(|house| (house, mask)));
    let taken = in_houses.into_grouping_map().reduce(|all, _, mask| all | mask);
    let left =
        |spot, mask| houses(spot).iter().filter_map(|house| taken.get(house)).fold(mask, |left, gone| left & !gone);
    candidates
        .iter()
        .map(|(&spot, &mask)| (spot, Some(left(spot, mask)).filter(|&left| left != 0).unwrap_or(mask)))
        .collect()
}

/// Each digit in its only place in a house.
fn with_singles(mut candidates: Candidates) -> Candidates {
    for (house, digit) in (0..27).cartesian_product(1..=9) {
        let places =
            candidates.iter_mut().filter(|(spot, mask)| **mask >> digit & 1 == 1 && houses(**spot).contains(&house));
        if let Ok((_, mask)) = places.exactly_one() {
            *mask = 1 << digit;
        }
    }
    candidates
}

fn cage_of(drawing: &Drawing, corner: Spot) -> Option<Vec<Spot>> {
    let (mut cage, mut next) = (vec![corner], 0);
    while let Some(&spot) = cage.get(next) {
        for other in [spot.step(0, 1), spot.step(1, 0), spot.step(0, -1), spot.step(-1, 0)] {
            let is_parted = drawing.marks.contains_key(&Site::Outline([spot.min(other), spot.max(other)]));
            if drawing.has_cell(other) && !is_parted && !cage.contains(&other) {
                cage.push(other);
            }
        }
        next += 1;
    }
    (cage.len() <= 9 && cage.iter().min() == Some(&corner)).then_some(cage)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::transcript::yes_or_no;

    #[test]
    fn a_cage_is_expected_to_suit_the_digits_in_it_and_around_it() {
        let (mut drawing, at) = (Drawing::new(9, 9), Spot::new);
        for pair in [[at(0, 1), at(0, 2)], [at(0, 0), at(1, 0)], [at(0, 1), at(1, 1)]] {
            drawing.add(Site::Outline(pair), yes_or_no(9.0));
        }
        for (spot, digit) in [(at(0, 0), 9), (at(5, 1), 4)] {
            drawing.add(Site::Digit(spot), vec![(Some(Mark::Entry(Symbol::Digit(digit))), 1.0)]);
        }
        let likely = LikelySums::new(&drawing);
        let shares = likely.at(at(0, 0)).unwrap();
        assert!(shares[12] > 5.0 * shares[13] && shares[13] > 5.0 * shares[18] && shares[18] > 0.0);
        assert_eq!(likely.at(at(0, 1)), None);
    }
}
