//! Turns the model's steps into text. Between characters, and between two that are alike, it gives a blank.

use std::collections::BTreeMap;

use super::{Readings, spelling};
use crate::vision::alphabet::ALPHABET;

/// How many readings of one word are kept.
const BEAM: usize = 6;
/// In prose only the best reading is wanted, so a character less likely than this at a step is not followed.
const RIVAL: f32 = 0.05;
/// In a number, the solver may want a far less likely digit.
const UNLIKELY: f32 = 1e-4;

/// The steps on each side of a seam over which two tiles are compared.
const SEAM: usize = 2;
/// What it costs to move a seam by a step towards a tile's end, where letters are cut.
const OFF_CENTRE: f32 = 0.1;

/// The probabilities of each character and, last, of the blank, at each step along a line.
#[derive(Default)]
pub(super) struct Steps(Vec<Vec<f32>>);

impl Steps {
    pub fn push(&mut self, logits: &[f32]) {
        let most = logits.iter().copied().fold(f32::MIN, f32::max);
        let mut odds: Vec<f32> = logits.iter().map(|logit| (logit - most).exp()).collect();
        let total: f32 = odds.iter().sum();
        odds.iter_mut().for_each(|value| *value /= total);
        self.0.push(odds);
    }

    /// Goes on with the steps of a tile that starts at step `start`, within these. The two may place a letter a step
    /// apart, so they are joined where they agree best, lest it be doubled or lost.
    pub fn splice(&mut self, next: Self, start: usize) {
        let shared = self.0.len().saturating_sub(start).min(next.0.len());
        let difference =
            |at: usize| self.0[start + at].iter().zip(&next.0[at]).map(|(a, b)| (a - b).abs()).sum::<f32>();
        let cost = |&seam: &usize| {
            let around = seam.saturating_sub(SEAM)..shared.min(seam + SEAM);
            around.map(difference).sum::<f32>() + OFF_CENTRE * seam.abs_diff(shared / 2) as f32
        };
        let seams = SEAM..=shared.saturating_sub(SEAM);
        let seam = seams.min_by(|a, b| cost(a).total_cmp(&cost(b))).unwrap_or(0);
        self.0.truncate(start + seam);
        self.0.extend(next.0.into_iter().skip(seam));
    }

    /// The likeliest text, and the mean probability of its characters.
    pub fn text(&self) -> (String, f32) {
        let characters = characters(&self.0);
        let sureness =
            characters.iter().map(|(_, probability)| probability).sum::<f32>() / characters.len().max(1) as f32;
        let words = self.0.split(|step| best(step).0 == Some(' '));
        let weight = |(text, probability): &(String, f32)| probability * spelling::plausibility(text);
        let likeliest = |readings: Readings| readings.into_iter().max_by(|a, b| weight(a).total_cmp(&weight(b)));
        let words = words.filter_map(|word| likeliest(strings(word, |c, probability| c != ' ' && probability > RIVAL)));
        (words.map(|(text, _)| text).filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" "), sureness)
    }

    /// The readings of each word that is mostly digits, and two or more of them.
    pub fn numbers(&self) -> Vec<Readings> {
        let is_number = |word: &&[Vec<f32>]| {
            let characters = characters(word);
            let digits = characters.iter().filter(|(character, _)| character.is_ascii_digit()).count();
            digits >= 2 && digits * 2 > characters.len()
        };
        self.0
            .split(|step| matches!(best(step).0, Some(' ' | ',' | ';')))
            .filter(is_number)
            .map(|word| strings(word, |c, probability| c.is_ascii_digit() && probability > UNLIKELY))
            .collect()
    }
}

fn best(step: &[f32]) -> (Option<char>, f32) {
    let (class, &probability) = step.iter().enumerate().max_by(|a, b| a.1.total_cmp(b.1)).unwrap_or((0, &0.0));
    (ALPHABET.lines.characters.as_bytes().get(class).copied().map(char::from), probability)
}

fn characters(steps: &[Vec<f32>]) -> Vec<(char, f32)> {
    let bests: Vec<_> = steps.iter().map(|step| best(step)).collect();
    let surest = |run: &[(Option<char>, f32)]| Some((run[0].0?, run.iter().map(|step| step.1).fold(0.0, f32::max)));
    bests.chunk_by(|a, b| a.0 == b.0).filter_map(surest).collect()
}

/// A beam search, which unlike the best character of each step does not double a letter that straddles two of them.
/// Each string has two probabilities: of ending in a blank, and in its last character.
fn strings(steps: &[Vec<f32>], is_allowed: fn(char, f32) -> bool) -> Readings {
    let mut beam = vec![(String::new(), [1.0, 0.0])];
    for step in steps {
        let classes = || ALPHABET.lines.characters.chars().zip(step.iter().copied());
        let allowed: Vec<_> =
            classes().filter(|&(character, probability)| is_allowed(character, probability)).collect();
        let is_ink =
            |&(character, probability): &(char, f32)| character.is_alphanumeric() || is_allowed(character, probability);
        let blank = 1.0 - classes().filter(is_ink).map(|(_, probability)| probability).sum::<f32>();
        let mut next: BTreeMap<String, [f32; 2]> = BTreeMap::new();
        for (text, [ended, running]) in beam {
            for &(character, probability) in &allowed {
                let is_repeat = text.ends_with(character);
                next.entry(format!("{text}{character}")).or_default()[1] +=
                    probability * if is_repeat { ended } else { ended + running };
                if is_repeat {
                    next.entry(text.clone()).or_default()[1] += probability * running;
                }
            }
            next.entry(text).or_default()[0] += blank.max(UNLIKELY) * (ended + running);
        }
        beam = next.into_iter().collect();
        beam.sort_by(|a, b| (b.1[0] + b.1[1]).total_cmp(&(a.1[0] + a.1[1])));
        beam.truncate(BEAM);
    }
    let total: f32 = beam.iter().flat_map(|(_, ends)| ends).sum::<f32>().max(f32::MIN_POSITIVE);
    beam.into_iter().map(|(text, [ended, running])| (text, (ended + running) / total)).collect()
}
