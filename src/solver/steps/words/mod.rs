//! Turns moves into steps that a person can follow.

mod chains;
mod claims;
mod figures;
mod names;
mod patterns;
mod singles;

use std::collections::BTreeMap;

use itertools::Itertools;

pub(super) use self::names::Voice;
use super::moves::Move;
use super::position::{Effect, Position};
use super::scan::Level;
use super::setting::Setting;
use super::way::Way;
use super::Explanation;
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

    /// Makes the moves, and adds a step for each. One that leaves a cell a single digit places it too.
    pub fn tell(&mut self, way: &Way, position: &mut Position) {
        let setting = self.voice.0;
        for (index, (made, level)) in way.iter().enumerate() {
            let Some(effect) = made.effect(setting, position) else { continue };
            let before = position.clone();
            position.apply(&effect);
            let mut step = self.step(made, *level, &before, &effect);
            if let [(Move::OnlyDigit { cell }, _)] = way[index + 1..]
                && effect.removes.iter().any(|&(changed, _)| changed == cell)
                && is_fixed(position.masks[cell])
            {
                let value = position.masks[cell].trailing_zeros();
                position.apply(&position.placing(setting, cell, value));
                step.places.insert(setting.cell(cell), self.voice.symbol(value).to_char());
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
            Move::Chain { .. } => voice.chain(before, made),
        };
        // What a placed digit takes from its peers goes without saying.
        let removes = merged(effect.removes.iter().filter(|_| effect.places.is_none()));
        if !removes.is_empty() {
            text = format!("{text} So {}.", voice.outcome(before, &removes));
        }
        let spelt = |(cell, mask): (usize, Mask)| (setting.cell(cell), values(mask).map(|value| voice.symbol(value).to_char()).collect());
        let shown = cells.iter().chain(removes.keys()).filter(|&&cell| level != Level::Singles && !before.placed[cell]);
        Step {
            technique: if level == Level::Trials { "trial" } else { technique },
            difficulty: level.difficulty(),
            places: effect.places.map(|(cell, value)| (setting.cell(cell), voice.symbol(value).to_char())).into_iter().collect(),
            candidates: shown.map(|&cell| spelt((cell, before.masks[cell]))).collect(),
            removes: removes.into_iter().map(spelt).collect(),
            cells: cells.into_iter().sorted().dedup().map(|cell| setting.cell(cell)).collect(),
            text,
        }
    }

    pub fn finish(self) -> Explanation {
        let hardest = self.steps.iter().enumerate().rev().max_by_key(|(_, (_, level))| *level);
        let rating = hardest.map(|(index, (step, _))| Rating { difficulty: step.difficulty, technique: step.technique, step: index + 1 });
        Explanation { steps: self.steps.into_iter().map(|(step, _)| step).collect(), rating }
    }
}

fn merged<'a>(removes: impl Iterator<Item = &'a (usize, Mask)>) -> BTreeMap<usize, Mask> {
    let mut merged = BTreeMap::new();
    removes.for_each(|&(cell, gone)| *merged.entry(cell).or_default() |= gone);
    merged
}
