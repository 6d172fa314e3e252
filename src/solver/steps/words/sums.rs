//! The arithmetic of a figure that is a sum: its equation, and why a digit in one cell leaves it none to solve.

use itertools::Itertools;

use super::names::{Voice, capital, list};
use crate::solver::mask::{Mask, is_fixed, values};
use crate::solver::steps::position::{Effect, Position};

/// Weighted cells and their total.
pub(super) type Sum = (Vec<(usize, i64)>, i64);

/// "a + b = c + 3", with `name` for each cell and `gap` around each sign.
pub(super) fn equation(terms: &[(usize, i64)], total: i64, gap: &str, name: impl Fn(usize) -> String) -> String {
    let has_side = |sign: i64| terms.iter().any(|(_, weight)| weight * sign > 0);
    let sign = if !has_side(1) || (total < 0 && has_side(-1)) { -1 } else { 1 };
    let side = |sign: i64| {
        let own = terms.iter().filter(move |(_, weight)| weight * sign > 0);
        own.map(
            |&(cell, weight)| if weight.abs() == 1 { name(cell) } else { format!("{}×{}", weight.abs(), name(cell)) },
        )
    };
    let (number, plus) = ((total != 0 || !has_side(-sign)).then(|| (total * sign).to_string()), format!("{gap}+{gap}"));
    format!("{}{gap}={gap}{}", side(sign).join(&plus), side(-sign).chain(number).join(&plus))
}

impl Voice<'_> {
    pub(super) fn equation(self, terms: &[(usize, i64)], total: i64) -> String {
        equation(terms, total, " ", |cell| self.0.cell(cell).to_string())
    }

    /// The equation of the open cells, once the others are put in.
    pub(super) fn remainder(self, masks: &[Mask], (terms, total): &Sum) -> String {
        let (fixed, open): (Vec<_>, Vec<_>) = terms.iter().partition(|&&(cell, _)| is_fixed(masks[cell]));
        let known: i64 = fixed.iter().map(|&(cell, weight)| weight * i64::from(masks[cell].trailing_zeros())).sum();
        self.equation(&open, total - known)
    }

    /// Why each candidate goes: it is too high or too low, or the other cells cannot make up the rest.
    pub(super) fn shortfalls(self, position: &Position, effect: &Effect, sum: &Sum) -> Vec<String> {
        let (mut sentences, mut needs) = (Vec::new(), Vec::new());
        for &(cell, gone) in &effect.removes {
            let mut beyond: Vec<(bool, u32, String)> = Vec::new();
            for value in values(gone) {
                let assumed = position.assuming(self.0, cell, value);
                match self.bound(position, &assumed.masks, sum, (cell, value)) {
                    Some((is_high, reach)) => beyond.push((is_high, value, reach)),
                    None => {
                        let mut masks = position.masks.clone();
                        masks[cell] = 1 << value;
                        let (digit, rest) = (self.a_digit(value), self.remainder(&masks, sum));
                        needs.push(format!("{digit} in {} would need {rest}", self.0.cell(cell)));
                    }
                }
            }
            for (is_high, group) in &beyond.into_iter().sorted().chunk_by(|own| own.0) {
                let group = group.collect_vec();
                let (_, closest, reach) = &group[if is_high { 0 } else { group.len() - 1 }];
                let (way, further) = if is_high { ("high", " or more") } else { ("low", " or less") };
                let (digit, further) = (self.digit(*closest), if group.len() > 1 { further } else { "" });
                let name = self.0.cell(cell);
                sentences.push(format!(
                    "{digit}{further} is too {way} for {name}: with {digit} there and no repeats, {reach}."
                ));
            }
        }
        if !needs.is_empty() {
            let verdict = if needs.len() == 1 { "do not allow that" } else { "allow none of that" };
            sentences.push(format!("{}. The candidates left {verdict}.", capital(&needs.join("; "))));
        }
        sentences
    }

    /// Whether a value is too high or too low for its cell, and what several other cells come to that shows it.
    fn bound(
        self,
        before: &Position,
        masks: &[Mask],
        sum: &Sum,
        (cell, value): (usize, u32),
    ) -> Option<(bool, String)> {
        let (terms, total) = Some(sum).filter(|(terms, _)| terms.iter().all(|(_, weight)| weight.abs() == 1))?;
        let own = terms.iter().find(|term| term.0 == cell)?.1;
        let side = |sign: i64| {
            terms.iter().filter(|term| term.0 != cell && term.1 == sign * own).map(|term| term.0).collect_vec()
        };
        let (beside, across) = (side(1), side(-1));
        (before.open(&beside).len() + before.open(&across).len() > 1).then_some(())?;
        let extreme = |cells: &[usize], sign| self.least(masks, cells, sign).map(|least| least * sign);
        let wanted = total * own - i64::from(value);
        let is_high = extreme(&beside, 1)? - extreme(&across, -1)? > wanted;
        (is_high || extreme(&beside, -1)? - extreme(&across, 1)? < wanted).then_some(())?;
        let reach = |cells: &[usize], is_least: bool| {
            let verb = if cells.len() == 1 { "be" } else { "come to" };
            let (bound, sum) =
                if is_least { ("at least ", extreme(cells, 1)?) } else { ("at most ", extreme(cells, -1)?) };
            let bound = if before.open(cells).is_empty() { "" } else { bound };
            (!cells.is_empty()).then(|| format!("{} would {verb} {bound}{sum}", self.cells(cells, "and")))
        };
        let reaches = list(reach(&beside, is_high).into_iter().chain(reach(&across, !is_high)), "while");
        Some((is_high, if across.is_empty() { format!("{reaches}, not {wanted}") } else { reaches }))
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
