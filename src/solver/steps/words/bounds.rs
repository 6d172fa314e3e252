//! Arguments from the least and the most that cells can hold: on a thermometer, and in a sum.

use itertools::Itertools;

use super::names::{Voice, list};
use crate::solver::clues::Clue;
use crate::solver::mask::{Mask, is_fixed, values};
use crate::solver::steps::position::{Effect, Position};
use crate::solver::steps::setting::Figure;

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

    /// For each cell of a sum that changes, what the others come to, if that explains it.
    pub(super) fn bounds(self, position: &Position, effect: &Effect, figure: &Figure) -> Option<String> {
        let (terms, total) =
            figure.sum.as_ref().filter(|(terms, _)| terms.iter().all(|(_, weight)| weight.abs() == 1))?;
        let mut findings = Vec::new();
        for &(cell, gone) in &effect.removes {
            let own = terms.iter().find(|term| term.0 == cell)?.1;
            let side = |sign: i64| {
                terms.iter().filter(|term| term.0 != cell && term.1 == sign * own).map(|term| term.0).collect_vec()
            };
            let (beside, across) = (side(1), side(-1));
            for value in values(gone) {
                let mut masks = position.masks.clone();
                self.0.peers_of[cell].iter().for_each(|&peer| masks[peer] &= !(1 << value & self.0.unique));
                let extreme = |cells: &[usize], sign| self.least(&masks, cells, sign).map(|least| least * sign);
                let wanted = total * own - i64::from(value);
                let is_high = extreme(&beside, 1)? - extreme(&across, -1)? > wanted;
                (is_high || extreme(&beside, -1)? - extreme(&across, 1)? < wanted).then_some(())?;
                let reach = |cells: &[usize], is_least: bool| {
                    let verb = if cells.len() == 1 { "is" } else { "come to" };
                    let (bound, sum) =
                        (if is_least { "at least" } else { "at most" }, extreme(cells, if is_least { 1 } else { -1 })?);
                    let is_known = cells.iter().all(|&cell| is_fixed(position.masks[cell]));
                    let amount = if is_known { sum.to_string() } else { format!("{bound} {sum}") };
                    (!cells.is_empty()).then(|| format!("{} {verb} {amount}", self.cells(cells, "and")))
                };
                let reaches = list(reach(&beside, is_high).into_iter().chain(reach(&across, !is_high)), "while");
                let distance = if is_high { value } else { u32::MAX - value };
                findings.push((
                    (cell, is_high),
                    distance,
                    format!(
                        "{} in {} is too {}, since {reaches}",
                        self.a_digit(value),
                        self.0.cell(cell),
                        if is_high { "high" } else { "low" }
                    ),
                ));
            }
        }
        let closest = findings.into_iter().sorted().dedup_by(|a, b| a.0 == b.0).map(|(.., text)| text).collect_vec();
        Some(match &closest[..] {
            [first, _, _, ..] => format!("{first}; the other cells are bounded in the same way"),
            _ => closest.join("; "),
        })
    }

    /// The least that `sign` times the cells' sum can be, with peers kept apart.
    fn least(self, masks: &[Mask], cells: &[usize], sign: i64) -> Option<i64> {
        const MOST_CELLS: usize = 6;
        let [cell, ref rest @ ..] = *cells else { return Some(0) };
        let with = |value: u32| {
            let mut masks = masks.to_vec();
            rest.iter()
                .filter(|&&other| self.0.peers.must_differ(cell, other))
                .for_each(|&other| masks[other] &= !(1 << value & self.0.unique));
            Some(sign * i64::from(value) + self.least(&masks, rest, sign)?)
        };
        let rivals = rest.iter().filter(|&&other| self.0.peers.must_differ(cell, other)).count();
        let likeliest = values(masks[cell]).sorted_by_key(|&value| sign * i64::from(value)).take(rivals + 1);
        (rivals < MOST_CELLS && cells.len() <= 2 * MOST_CELLS).then(|| likeliest.filter_map(with).min())?
    }
}
