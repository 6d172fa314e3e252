//! The argument from the least and the most that each cell of a thermometer can hold.

use itertools::Itertools;

use super::names::{Voice, list};
use crate::solver::clues::Clue;
use crate::solver::mask::Mask;
use crate::solver::steps::position::{Effect, Position};

impl Voice<'_> {
    /// The lowest and the highest digits that a thermometer can have, from its bulb.
    pub(super) fn rise(self, position: &Position, effect: &Effect, figure: usize) -> Option<String> {
        let own = Some(&self.0.figures[figure]).filter(|own| own.is_thermometer())?;
        let Some(Clue::Formula(demand)) = own.clue() else { return None };
        let allowed = self.0.allowed([figure; 2], &position.masks)?;
        let left = |cell| allowed.iter().find(|&&(other, _)| other == cell).map_or(1, |&(_, kept)| kept);
        let along = |end: fn(Mask) -> u32| {
            demand.source.cells().into_iter().map(|cell| self.digit(end(left(self.0.number(cell))))).join("-")
        };
        let is_too = |low: bool| {
            effect.removes.iter().any(|&(cell, gone)| {
                if low { gone.trailing_zeros() < left(cell).trailing_zeros() } else { gone > left(cell) }
            })
        };
        let lowest = is_too(true).then(|| format!("at least {}", along(Mask::trailing_zeros)));
        let highest = is_too(false).then(|| format!("at most {}", along(Mask::ilog2)));
        Some(list(lowest.into_iter().chain(highest), "and"))
            .filter(|ends| !ends.is_empty())
            .map(|ends| format!("it reads {ends} from the bulb"))
    }
}
