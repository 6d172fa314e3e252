//! The small numbers in the corners of cells, told from the pencil marks that a solver writes beside them.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::families::weighed_by_family;
use super::likely_sums::LikelySums;
use super::strips::{self, StripReader};
use super::writing::{WORTH_READING, Writing, as_label, is_number, merged, shared_out};
use crate::Error;
use crate::puzzle::transcript::{Drawing, Mark, Site, Spot, is_printed, log_odds, pooled, probability};
use crate::vision::{Network, alphabet::ALPHABET, model};

/// How much less likely a small number in a pencilled cell is a sum, if it is in no corner of a cage.
const STRAY_SUM: f32 = 0.002;
/// The weight of a reading without its last digit, which may be the first pencil mark.
const RUN_ON: f32 = 0.1;
/// The `sums` model knows only what a 9x9 killer prints. It is asked if this share of the labels seem to be such sums.
const MOSTLY_SUMS: f32 = 0.6;

/// What the log odds of the other models and of `sums` count for: on whether there is a sum, and on which it is.
const PRESENCE_WEIGHTS: [f32; 2] = [0.5, 0.7];
const READING_WEIGHTS: [f32; 2] = [0.3, 0.8];

/// A cell's corner as it is read.
struct Corner {
    spot: Spot,
    /// The probability of no label, and the likeliest texts if there is one.
    absent: f32,
    readings: Vec<(String, f32)>,
}

pub(super) fn network() -> Network {
    strips::network(model!("sums"), &ALPHABET.sums)
}

pub(super) fn add_sums(
    drawing: &mut Drawing,
    Writing { sites, strings, .. }: &Writing<'_>,
    strips: &StripReader<'_>,
    network: &Network,
) -> Result<(), Error> {
    let absent = |spot| sites.at(spot, "sum").of("no");
    if !is_printed(drawing.spots().map(absent)) {
        return Ok(());
    }
    let has_cages = sites.has_cages(drawing);
    let sum = |text: &str| as_label(text).filter(|_| text.len() < 4 || drawing.pencilled.is_empty()).map(Mark::Text);
    let mut corners = Vec::new();
    for spot in drawing.spots() {
        let (mut absent, is_corner) = (absent(spot), sites.is_cage_corner(spot));
        let is_pencilled = drawing.pencilled.contains(&spot);
        if is_pencilled && has_cages && !is_corner {
            absent /= absent + (1.0 - absent) * STRAY_SUM;
        }
        if !is_corner && 1.0 - absent < WORTH_READING {
            continue;
        }
        let mut readings = strings.read("sum", spot)?;
        // Tiny sums escape `sites`, so in a cage's corner `strings` has a say too.
        if is_corner && absent > WORTH_READING {
            let blank: f32 = readings.iter().filter(|(text, _)| sum(text).is_none()).map(|(_, share)| share).sum();
            absent = absent * blank / (absent * blank + (1.0 - absent) * (1.0 - blank).max(1e-4));
        }
        if is_pencilled {
            readings = with_run_ons(readings, drawing.rows.max(drawing.cols));
        }
        corners.push(Corner { spot, absent, readings });
    }
    if drawing.is_played() && drawing.rows.max(drawing.cols) <= 9 && are_sums(&corners) {
        let logits =
            strips.read(network, &ALPHABET.sums, &corners.iter().map(|corner| corner.spot).collect::<Vec<_>>())?;
        let likely = LikelySums::new(drawing);
        corners.iter_mut().for_each(|corner| corner.weigh_in(&logits[&corner.spot], likely.at(corner.spot).as_deref()));
    }
    let guesses = |Corner { spot, absent, readings }| {
        (Site::Sum(spot), merged([vec![(None, absent)], shared_out(readings, 1.0 - absent, sum)]))
    };
    let sums = weighed_by_family(corners.into_iter().map(guesses).collect());
    sums.into_iter().for_each(|(site, guesses)| drawing.add(site, guesses));
    Ok(())
}

fn are_sums(corners: &[Corner]) -> bool {
    let labelled = corners.iter().filter(|corner| corner.absent < 0.5);
    let is_sum = |corner: &&Corner| {
        let likeliest = corner.readings.iter().max_by(|a, b| a.1.total_cmp(&b.1));
        likeliest.is_some_and(|(text, _)| text.is_empty() || text.parse().is_ok_and(|sum: u32| (1..=45).contains(&sum)))
    };
    labelled.clone().filter(is_sum).count() as f32 > MOSTLY_SUMS * labelled.count() as f32
}

impl Corner {
    /// Joins in the `sums` model's logits of no sum, and of each sum from 1. A text that it cannot read stays a rival.
    fn weigh_in(&mut self, logits: &[f32], expected: Option<&[f32]>) {
        let (some, before) = (pooled(logits[1..].iter().copied()), merged_texts(&self.readings));
        self.absent =
            probability(PRESENCE_WEIGHTS[0] * log_odds(self.absent) + PRESENCE_WEIGHTS[1] * (logits[0] - some));
        let joined =
            |earlier: f32, logit: f32| (READING_WEIGHTS[0] * (earlier + 0.002).ln() + READING_WEIGHTS[1] * logit).exp();
        let earlier = |text: &str| before.get(text).copied().unwrap_or(0.0);
        let prior = |sum: usize| expected.map_or(1.0, |shares| shares[sum] * shares.len() as f32);
        let sums = (1..)
            .zip(&logits[1..])
            .map(|(sum, logit)| (sum.to_string(), prior(sum) * joined(earlier(&sum.to_string()), logit - some)));
        let mut readings: BTreeMap<String, f32> = sums.collect();
        for (text, &share) in before.iter().filter(|(text, _)| !text.is_empty()) {
            readings.entry(text.clone()).or_insert(joined(share, -6.0) * share);
        }
        self.readings = readings.into_iter().collect();
    }
}

fn merged_texts(readings: &[(String, f32)]) -> BTreeMap<String, f32> {
    readings.iter().cloned().into_grouping_map().sum().into_iter().collect()
}

/// A number that is more than all the digits add up to has surely run on into a pencil mark, and any other may have.
fn with_run_ons(readings: Vec<(String, f32)>, size: usize) -> Vec<(String, f32)> {
    let mut all = Vec::new();
    for (mut text, share) in readings {
        while text.parse::<usize>().is_ok_and(|number| number > size * (size + 1) / 2) {
            text.pop();
        }
        if text.len() > 1 && is_number(&text) {
            all.push((text[..text.len() - 1].into(), share * RUN_ON));
        }
        all.push((text, share));
    }
    all
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pencil_mark_is_cut_from_the_end_of_a_sum() {
        let readings = with_run_ons(vec![("134".into(), 0.5), ("77".into(), 0.25)], 9);
        assert_eq!(readings, [("1".into(), 0.5 * RUN_ON), ("13".into(), 0.5), ("7".into(), 0.25)]);
    }
}
