//! What a figure rules out, or two together, with as much of the working as fits in a sentence.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Argument;
use super::names::{Voice, capital, clauses, list};
use crate::puzzle::Constraint;
use crate::solver::clues::Clue;
use crate::solver::mask::{Mask, is_fixed, values};
use crate::solver::steps::chain;
use crate::solver::steps::moves::Move;
use crate::solver::steps::position::{Effect, Position};
use crate::solver::steps::probe::Figures;
use crate::solver::steps::setting::{Figure, Source};

/// The most fillings or combinations that a step lists, and the most premises that it names.
const MOST_LISTED: usize = 8;
const MOST_PREMISES: usize = 4;
/// The rounds of an example of why two figures rule a candidate out.
const EXAMPLE_DEPTH: usize = 5;

impl Voice<'_> {
    pub(super) fn figures(self, position: &Position, effect: &Effect, figures @ [first, second]: Figures) -> Argument {
        let (own, cells) = (&self.0.figures[first], self.0.cells_of(figures));
        let follows = |masks: &[Mask]| {
            let allowed = self.0.allowed(figures, masks).unwrap_or_default();
            effect.removes.iter().all(|&(cell, gone)| allowed.iter().any(|&(other, kept)| other == cell && kept & gone == 0))
        };
        let bare = self.bare(position, &cells, follows);
        let claims = figures.map(|figure| self.claim(&self.0.figures[figure])).into_iter().dedup().join(" ");
        let (technique, working) = if first == second {
            (technique(own), self.working(position, &bare, effect, first))
        } else {
            ("overlap", self.together(position, &bare, effect, figures))
        };
        let is_small = cells.len() <= 2 * self.0.puzzle.grid().size();
        let matters = |&cell: &usize| is_small || bare.masks[cell] != self.0.blank[cell] || effect.removes.iter().any(|gone| gone.0 == cell);
        Argument { technique, cells: cells.into_iter().filter(matters).collect(), text: format!("{claims} {working}").trim_end().into() }
    }

    pub(super) fn holds(self, position: &Position, effect: &Effect, figure: usize, value: u32, cells: &[usize]) -> Argument {
        let (own, places) = (&self.0.figures[figure], position.places(cells, value));
        let listed = self.listing(position, [figure; 2], &position.open(&own.cells), None);
        let listed = listed.map_or("However it is filled,".into(), |listed| format!("With the candidates left, {listed}. In every case"));
        let (digit, names) = (self.a_digit(value), self.cells(&places, "or"));
        let text = format!("{} {listed} there is {digit} in {names}. {}", self.claim(own), self.seen(&places, effect));
        Argument { technique: "required digit", cells: own.cells.clone(), text }
    }

    /// The position with every cell blank whose candidates the conclusion can do without.
    fn bare(self, position: &Position, cells: &[usize], follows: impl Fn(&[Mask]) -> bool) -> Position {
        let mut bare = position.clone();
        for &cell in cells.iter().sorted_by_key(|&&cell| position.masks[cell].count_ones()).rev().take_while(|_| !self.0.is_late()) {
            bare.masks[cell] = self.0.blank[cell];
            if !follows(&bare.masks) {
                bare.masks[cell] = position.masks[cell];
            }
        }
        bare
    }

    /// "As r1c1 is 5, ", or nothing if no candidate matters; `None` if there is too much to say.
    fn premises(self, bare: &Position, cells: &[usize]) -> Option<String> {
        let narrowed = cells.iter().filter(|&&cell| bare.masks[cell] != self.0.blank[cell]);
        let states = self.states(narrowed.map(|&cell| (cell, self.0.blank[cell], bare.masks[cell])));
        let open = bare.open(cells).into_iter().filter(|&cell| bare.masks[cell] != self.0.blank[cell]).count();
        (open <= MOST_PREMISES).then(|| clauses(states))
    }

    fn working(self, position: &Position, bare: &Position, effect: &Effect, figure: usize) -> String {
        let own = &self.0.figures[figure];
        let premises = self.premises(bare, &own.cells);
        let given = |finding: String| match premises.as_deref() {
            Some("") => format!("{}.", capital(&finding)),
            Some(premises) => format!("As {premises}, {finding}."),
            None => format!("With the candidates left, {finding}."),
        };
        let open = bare.open(&own.cells);
        let here = premises.as_ref().filter(|premises| !premises.is_empty()).map(|premises| format!("Here {premises}."));
        if open.len() <= 1 {
            return here.unwrap_or_default();
        }
        if own.is_thermometer() {
            return self.rise(bare, effect, figure).map_or_else(|| here.unwrap_or_default(), given);
        }
        if let Some(listed) = self.listing(bare, [figure; 2], &open, Some(effect)) {
            return given(listed);
        }
        if let Some(bounds) = self.bounds(bare, effect, own) {
            return given(bounds);
        }
        if let [a, b] = open[..] {
            let partner = |&(cell, gone): &(usize, Mask)| {
                let (other, mine) = (self.0.cell(if cell == a { b } else { a }), self.0.cell(cell));
                format!("no digit in {other} goes with {} in {mine}", self.digits(gone, "or"))
            };
            return given(clauses(effect.removes.iter().map(partner)));
        }
        match self.listing(position, [figure; 2], &position.open(&own.cells), Some(effect)) {
            Some(listed) => format!("With the candidates left, {listed}."),
            None => given(self.projection(bare, effect, [figure; 2])),
        }
    }

    fn together(self, position: &Position, bare: &Position, effect: &Effect, figures: Figures) -> String {
        let cells = self.0.cells_of(figures);
        let marks = figures.map(|figure| if figure < self.0.houses.len() { figures[0] } else { figure });
        let listed = self.listing(position, figures, &position.open(&self.0.cells_of(marks)), None);
        let finding = listed.unwrap_or_else(|| self.projection(bare, effect, figures));
        let admits = |link: &Move| match *link {
            Move::OnlyDigit { cell } => cells.contains(&cell),
            Move::OnlyPlace { house: figure, .. } | Move::Figures([figure, _]) => figures.contains(&figure),
            _ => false,
        };
        let gone = effect.removes.iter().flat_map(|&(cell, gone)| values(gone).map(move |value| (cell, value))).collect_vec();
        let examples = gone.iter().filter_map(|&candidate| chain::refute(self.0, position, candidate, EXAMPLE_DEPTH, admits));
        match examples.map(|example| self.what_if(position, &example)).min_by_key(String::len) {
            Some(example) if gone.len() == 1 => example,
            Some(example) => format!("{example} In the same way, with both in mind, {finding}."),
            None => format!("With both in mind, and the candidates left, {finding}."),
        }
    }

    /// The sets of digits that `open` can hold, if they explain the effect, or else their fillings, if there are few.
    fn listing(self, position: &Position, figures: Figures, open: &[usize], effect: Option<&Effect>) -> Option<String> {
        let fillings = self.0.fillings(figures, &position.masks, open).filter(|fillings| !fillings.is_empty())?;
        let sets: BTreeSet<Vec<u32>> = fillings.iter().map(|filling| filling.iter().copied().sorted().collect()).collect();
        let used = sets.iter().flatten().fold(0, |used, value| used | 1 << value);
        let explain = effect.is_none_or(|effect| effect.removes.iter().all(|(_, gone)| gone & used == 0));
        let spelt = |digits: &Vec<u32>, between| digits.iter().map(|&value| self.digit(value)).join(between);
        let names = self.cells(open, "and");
        let is_set = self.0.are_all_peers(open) && sets.len() < fillings.len() && sets.len() <= MOST_LISTED;
        let in_any_order = || format!("{names} can only hold {}", list(sets.iter().map(|set| format!("{{{}}}", spelt(set, ","))), "or"));
        if is_set && explain && (effect.is_some() || figures[0] == figures[1]) {
            Some(in_any_order())
        } else if fillings.len() <= MOST_LISTED {
            Some(format!("{names} can only be {}, in that order", list(fillings.iter().map(|filling| spelt(filling, "-")), "or")))
        } else {
            is_set.then(in_any_order)
        }
    }

    /// For a figure with too many fillings to list: those of the cells that change, or else only that some fail.
    fn projection(self, position: &Position, effect: &Effect, figures: Figures) -> String {
        let changed = effect.removes.iter().map(|&(cell, _)| cell).collect_vec();
        let listed = (changed.len() > 1).then(|| self.listing(position, figures, &changed, Some(effect))).flatten();
        listed.unwrap_or_else(|| match effect.removes[..] {
            [(cell, gone)] => format!("the other cells cannot be filled if {} is {}", self.0.cell(cell), self.digits(gone, "or")),
            _ => "some candidates leave no way to fill the other cells".into(),
        })
    }

    /// The lowest and the highest digits that a thermometer can have, from its bulb.
    fn rise(self, position: &Position, effect: &Effect, figure: usize) -> Option<String> {
        let Some(Clue::Formula(demand)) = self.0.figures[figure].clue() else { return None };
        let allowed = self.0.allowed([figure; 2], &position.masks)?;
        let left = |cell| allowed.iter().find(|&&(other, _)| other == cell).map_or(1, |&(_, kept)| kept);
        let along = |end: fn(Mask) -> u32| demand.source.cells().into_iter().map(|cell| self.digit(end(left(self.0.number(cell))))).join("-");
        let is_too = |low: bool| effect.removes.iter().any(|&(cell, gone)| if low { gone.trailing_zeros() < left(cell).trailing_zeros() } else { gone > left(cell) });
        let lowest = is_too(true).then(|| format!("at least {}", along(Mask::trailing_zeros)));
        let highest = is_too(false).then(|| format!("at most {}", along(Mask::ilog2)));
        Some(list(lowest.into_iter().chain(highest), "and")).filter(|ends| !ends.is_empty()).map(|ends| format!("it reads {ends} from the bulb"))
    }

    /// For each cell of a sum that changes, what the others come to, if that explains it.
    fn bounds(self, position: &Position, effect: &Effect, figure: &Figure) -> Option<String> {
        let (terms, total) = figure.sum.as_ref().filter(|(terms, _)| terms.iter().all(|(_, weight)| weight.abs() == 1))?;
        let mut findings = Vec::new();
        for &(cell, gone) in &effect.removes {
            let own = terms.iter().find(|term| term.0 == cell)?.1;
            let side = |sign: i64| terms.iter().filter(|term| term.0 != cell && term.1 == sign * own).map(|term| term.0).collect_vec();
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
                    let (bound, sum) = (if is_least { "at least" } else { "at most" }, extreme(cells, if is_least { 1 } else { -1 })?);
                    let is_known = cells.iter().all(|&cell| is_fixed(position.masks[cell]));
                    let amount = if is_known { sum.to_string() } else { format!("{bound} {sum}") };
                    (!cells.is_empty()).then(|| format!("{} {verb} {amount}", self.cells(cells, "and")))
                };
                let reaches = list(reach(&beside, is_high).into_iter().chain(reach(&across, !is_high)), "while");
                let distance = if is_high { value } else { u32::MAX - value };
                findings.push(((cell, is_high), distance, format!("{} in {} is too {}, since {reaches}", self.a_digit(value), self.0.cell(cell), if is_high { "high" } else { "low" })));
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
            rest.iter().filter(|&&other| self.0.peers.must_differ(cell, other)).for_each(|&other| masks[other] &= !(1 << value & self.0.unique));
            Some(sign * i64::from(value) + self.least(&masks, rest, sign)?)
        };
        let rivals = rest.iter().filter(|&&other| self.0.peers.must_differ(cell, other)).count();
        let likeliest = values(masks[cell]).sorted_by_key(|&value| sign * i64::from(value)).take(rivals + 1);
        (rivals < MOST_CELLS && cells.len() <= 2 * MOST_CELLS).then(|| likeliest.filter_map(with).min())?
    }
}

fn technique(figure: &Figure) -> &'static str {
    use Constraint::*;
    match (&figure.source, figure.clue()) {
        (Source::Leftover { .. }, _) => "45 rule",
        _ if figure.is_thermometer() => "thermometer bounds",
        (_, Some(Clue::Rule(Cage { .. }))) => "cage combination",
        (_, Some(Clue::Rule(Arrow { .. }))) => "arrow bounds",
        (_, Some(Clue::Rule(Kropki { .. } | Consecutive { .. }) | Clue::NoMark(Kropki { .. } | Consecutive { .. }, _))) => "dot bounds",
        _ => "rule",
    }
}
