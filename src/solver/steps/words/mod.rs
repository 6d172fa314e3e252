//! Turns moves into steps that a person can follow.

mod chains;
mod claims;
mod figures;
mod lists;
mod names;
mod needs;
mod patterns;
mod sandwich;
mod singles;
mod skyline;
mod sums;
mod thermometer;

use std::collections::BTreeMap;

use itertools::Itertools;

pub(super) use self::names::Voice;
use super::Explanation;
use super::moves::Move;
use super::position::{Effect, Position};
use super::scan::Level;
use super::setting::{Setting, Source};
use super::way::{self, Way};
use crate::puzzle::step::{Rating, Step};
use crate::solver::mask::{Mask, is_fixed, values};

/// A move in words, up to its conclusion.
struct Argument {
    technique: &'static str,
    cells: Vec<usize>,
    text: String,
}

pub(super) struct Narrator<'a> {
    voice: Voice<'a>,
    steps: Vec<(Step, Level)>,
    /// The number of the step that removed each cell's value.
    removed_by: BTreeMap<(usize, u32), usize>,
}

impl<'a> Narrator<'a> {
    pub fn new(setting: &'a Setting<'a>) -> Self {
        Self { voice: Voice(setting), steps: Vec::new(), removed_by: BTreeMap::new() }
    }

    /// Makes the moves, and adds a step for each. The one that settles the way's cell places its digit too, and in a
    /// whole walk those of the other cells that it settles.
    pub fn tell(&mut self, way: &Way, position: &mut Position, is_whole_walk: bool) {
        let setting = self.voice.0;
        let mut rest = &way[..];
        while let Some((made, level)) = rest.split_off_first() {
            let Some(mut effect) = made.effect(setting, position) else { continue };
            // A step concludes only what it has argued.
            if matches!(*made, Move::Figures(figures) if self.voice.at_one_go(position, &effect, figures).is_none()) {
                effect = way::least_effect(setting, position, &effect, rest);
                if effect.removes.is_empty() {
                    continue;
                }
            }
            while let [(next, _), later @ ..] = rest
                && self.voice.run_alike(position, [made, next])
            {
                effect.removes.extend(next.effect(setting, position).unwrap_or_default().removes);
                rest = later;
            }
            let before = position.clone();
            position.apply(&effect);
            let mut step = self.step(made, *level, &before, &effect);
            let settled = effect
                .removes
                .iter()
                .map(|&(cell, _)| cell)
                .filter(|&cell| is_fixed(position.masks[cell]))
                .collect_vec();
            if let [(Move::OnlyDigit { cell: next }, _)] = *rest
                && settled.contains(&next)
            {
                for cell in settled.into_iter().filter(|&cell| cell == next || is_whole_walk) {
                    // In a puzzle with no solution, a cell can be left with nothing.
                    let Some(value) = values(position.masks[cell]).next() else { continue };
                    position.apply(&position.placing(setting, cell, value));
                    step.places.insert(setting.cell(cell), self.voice.symbol(value).to_char());
                }
            }
            for &(cell, gone) in effect.removes.iter().filter(|_| effect.places.is_none()) {
                self.removed_by.extend(values(gone).map(|value| ((cell, value), self.steps.len() + 1)));
            }
            self.steps.push((step, *level));
        }
    }

    fn step(&self, made: &Move, level: Level, before: &Position, effect: &Effect) -> Step {
        let (voice, setting) = (self.voice, self.voice.0);
        let Argument { technique, cells, mut text } = match *made {
            Move::OnlyPlace { house, value } => voice.only_place(before, &self.removed_by, house, value),
            Move::OnlyDigit { cell } => voice.only_digit(before, &self.removed_by, cell),
            Move::Trial { cell, value } => voice.trial(before, cell, value),
            Move::Pointing { house, value } => voice.pointing(before, effect, house, value),
            Move::Naked { ref cells } => voice.naked(before, effect, cells),
            Move::Hidden { house, digits } => voice.hidden(before, house, digits),
            Move::Fish { value, ref bases, ref covers } => voice.fish(before, value, bases, covers),
            Move::Wing { cells, value } => voice.wing(before, effect, cells, value),
            Move::Figures(figures) => voice.figures(before, effect, figures),
            Move::Holds { figure, value, ref cells } => voice.holds(before, effect, figure, value, cells),
            Move::Chain { .. } => voice.chain(before, effect, made),
        };
        // What a placed digit takes from its peers goes without saying.
        let removes = merged(effect.removes.iter().filter(|_| effect.places.is_none()));
        if !removes.is_empty() {
            let is_narrowed =
                matches!(made, Move::Figures(_) | Move::Hidden { .. }) && !voice.only_forbids(before, made, &removes);
            text = format!("{text} So {}.", voice.outcome(before, &removes, is_narrowed));
        }
        let spelt = |(cell, mask): (usize, Mask)| {
            (setting.cell(cell), values(mask).map(|value| voice.symbol(value).to_char()).collect())
        };
        let shown = cells.iter().chain(removes.keys()).filter(|&&cell| level != Level::Singles && !before.placed[cell]);
        Step {
            technique: if level == Level::Trials { "trial" } else { technique },
            difficulty: level.difficulty(),
            places: effect
                .places
                .map(|(cell, value)| (setting.cell(cell), voice.symbol(value).to_char()))
                .into_iter()
                .collect(),
            candidates: shown.map(|&cell| spelt((cell, before.masks[cell]))).collect(),
            removes: removes.into_iter().map(spelt).collect(),
            cells: cells.into_iter().sorted().dedup().map(|cell| setting.cell(cell)).collect(),
            area: houses(setting, made)
                .into_iter()
                .flat_map(|house| &setting.houses[house].cells)
                .sorted()
                .dedup()
                .map(|&cell| setting.cell(cell))
                .collect(),
            text,
        }
    }

    pub fn finish(self) -> Explanation {
        let hardest = self.steps.iter().enumerate().rev().max_by_key(|(_, (_, level))| *level);
        // A trial for want of time says nothing about the puzzle.
        let hardest = hardest.filter(|(_, (_, level))| *level != Level::Trials || !self.voice.0.is_late());
        let rating = hardest.map(|(index, (step, _))| Rating {
            difficulty: step.difficulty,
            technique: step.technique,
            step: index + 1,
        });
        Explanation { steps: self.steps.into_iter().map(|(step, _)| step).collect(), rating }
    }
}

/// The houses that a move speaks of, beyond the cells that it rests on.
fn houses(setting: &Setting, made: &Move) -> Vec<usize> {
    let of_figure = |figure: &usize| match &setting.figures[*figure].source {
        Source::Leftover { houses: (houses, _), .. } => houses.clone(),
        &Source::House(house) => vec![house],
        _ => Vec::new(),
    };
    match made {
        Move::OnlyPlace { house, .. } | Move::Pointing { house, .. } | Move::Hidden { house, .. } => vec![*house],
        Move::Fish { bases, .. } => bases.clone(),
        Move::Figures(figures) | Move::Chain { within: Some(figures), .. } => {
            figures.iter().flat_map(of_figure).collect()
        }
        Move::Holds { figure, .. } => of_figure(figure),
        _ => Vec::new(),
    }
}

fn merged<'a>(removes: impl Iterator<Item = &'a (usize, Mask)>) -> BTreeMap<usize, Mask> {
    let mut merged = BTreeMap::new();
    removes.for_each(|&(cell, gone)| *merged.entry(cell).or_default() |= gone);
    merged
}
