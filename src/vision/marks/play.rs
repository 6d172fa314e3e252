//! What a player has left in each cell, from the opinions of both models: entries, pencil marks, or neither.

use itertools::Itertools;

use super::hands::{CloseLook, CloseLooks};
use super::{rectify::Rectified, sites::Sites, typed};
use crate::puzzle::transcript::{Drawing, Spot, is_printed, log_odds, probability};

/// A cell is plainly empty if it is no likelier than this to hold anything.
const TRACE: f32 = 0.02;
/// A board gets a close look from this probability of writing in some cell on.
const SIGN_OF_PLAY: f32 = 0.1;
/// The two models saw the same ink, so their log odds count for less together than they would apart.
const SITES_WEIGHT: f32 = 0.35;
const HANDS_WEIGHT: f32 = 0.8;
/// The log odds from which a pencil mark is surely there, or surely not.
const LEGIBLE: f32 = 1.5;

const DIGITS: [&str; 3] = ["printed", "written", "typed"];
const NO_DIGIT: [&str; 2] = ["blank", "struck"];

/// Both models' answers for the cells of one board. Where there was no close look, those of `sites` stand.
pub(super) struct Opinions<'a> {
    pub sites: &'a Sites,
    pub close: CloseLooks,
}

/// The cells that deserve a close look: none, unless something suggests a player.
pub(super) fn worth_a_look(drawing: &Drawing, sites: &Sites, flat: &Rectified) -> Vec<Spot> {
    let goes_beyond_nine = drawing.rows > 9 && drawing.rows == drawing.cols && drawing.absent.len() < drawing.rows;
    let cells = drawing.spots().filter(|&spot| drawing.has_cell(spot) && !drawing.is_hex && !goes_beyond_nine);
    let is_inked = |&spot: &Spot| {
        let nothing = [("digit", "blank"), ("pencil", "no"), ("label", "no"), ("stray", "no")];
        nothing.into_iter().any(|(head, class)| sites.at(spot, head).of(class) < 1.0 - TRACE)
    };
    let inked: Vec<Spot> = cells.filter(is_inked).collect();
    let digit = |spot: Spot| 1.0 - sites.at(spot, "digit").of("blank");
    let may_be_played = |&spot: &Spot| {
        (digit(spot) * sites.at(spot, "hand").of("written")).max(sites.at(spot, "pencil").of("yes")) > SIGN_OF_PLAY
    };
    let digits: Vec<Spot> = inked.iter().copied().filter(|&spot| digit(spot) > 0.5).collect();
    // The digits of a full board are never taken for typed, whatever their ink.
    let may_be_typed = drawing.play.may_be_on_screen && digits.len() < drawing.rows * drawing.cols;
    if inked.iter().any(may_be_played) || (may_be_typed && typed::differ(flat, &digits)) { inked } else { Vec::new() }
}

impl Opinions<'_> {
    fn joined(&self, spot: Spot, of_sites: f32, of_hands: impl Fn(&CloseLook) -> f32) -> f32 {
        self.close.get(&spot).map_or(of_sites, |close| SITES_WEIGHT * of_sites + HANDS_WEIGHT * of_hands(close))
    }

    /// The log odds that a digit here is handwritten.
    pub fn written(&self, spot: Spot) -> f32 {
        self.joined(spot, log_odds(self.sites.at(spot, "hand").of("written")), |close| {
            close.odds(&["written"], &["printed", "typed"])
        })
    }

    /// The log odds that a printed digit here was typed by a player.
    pub fn typed(&self, spot: Spot) -> f32 {
        self.close.get(&spot).map_or(f32::MIN, |close| close.odds(&["typed"], &["printed"]))
    }

    /// The probability of pencil marks.
    pub fn pencil(&self, spot: Spot) -> f32 {
        probability(self.joined(spot, log_odds(self.sites.at(spot, "pencil").of("yes")), |close| close.pencil))
    }

    /// The probability of a digit from 1 to 9, against no large character.
    pub fn has_digit(&self, spot: Spot) -> f32 {
        let digit = self.sites.at(spot, "digit");
        let some: f32 = self.by_sites(spot).iter().sum();
        probability(
            self.joined(spot, log_odds(some / (some + digit.of("blank"))), |close| close.odds(&DIGITS, &NO_DIGIT)),
        )
    }

    /// The probability that something is crossed out, and nothing stands in its place.
    pub fn struck(&self, spot: Spot) -> f32 {
        self.close
            .get(&spot)
            .map_or(0.0, |close| probability(close.odds(&["struck"], &["blank", "printed", "written", "typed"])))
    }

    fn by_sites(&self, spot: Spot) -> [f32; 9] {
        let digit = self.sites.at(spot, "digit");
        ["1", "2", "3", "4", "5", "6", "7", "8", "9"].map(|class| digit.of(class))
    }

    /// The shares of the digits from 1, if there is one. `sites` knows print best, and `hands` writing.
    pub fn digits(&self, spot: Spot, is_written: bool) -> [f32; 9] {
        let mut shares = self.by_sites(spot);
        if let Some(close) = self.close.get(&spot).filter(|_| is_written) {
            let highest = close.digits.into_iter().fold(f32::MIN, f32::max);
            let total: f32 = shares.iter().sum();
            shares = std::array::from_fn(|digit| {
                (SITES_WEIGHT * (shares[digit] / total).max(1e-4).ln() + HANDS_WEIGHT * (close.digits[digit] - highest))
                    .exp()
            });
        }
        let total = shares.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        shares.map(|share| share / total)
    }

    /// `hands` takes any small letter for a pencil mark, so in a single cell `sites` must be sure of it too.
    pub fn has_pencil_marks(&self, drawing: &Drawing) -> bool {
        let is_alone = drawing.spots().filter(|&spot| self.pencil(spot) > 0.5).count() < 2;
        is_printed(drawing.spots().map(|spot| 1.0 - self.pencil(spot)))
            && (!is_alone || is_printed(drawing.spots().map(|spot| self.sites.at(spot, "pencil").of("no"))))
    }

    /// A cell's pencil marks, if each of the nine is plainly there or plainly not.
    pub fn legible_marks(&self, spot: Spot) -> Option<Vec<u8>> {
        let close = self
            .close
            .get(&spot)
            .filter(|close| self.pencil(spot) > 0.5 && close.marks.iter().all(|odds| odds.abs() > LEGIBLE))?;
        Some((1..).zip(close.marks).filter(|&(_, odds)| odds > 0.0).map(|(digit, _)| digit).collect_vec())
            .filter(|marks| !marks.is_empty())
    }
}
