//! What a figure rules out, or two together, with as much of the working as a person can check.

use std::collections::{BTreeMap, BTreeSet};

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

/// The most fillings or combinations that a step lists.
const MOST_LISTED: usize = 8;
/// The most cells whose candidates it recites, and the most candidates that it argues against one by one.
const MOST_RECITED: usize = 3;
/// The rounds of an example of why two figures rule a candidate out.
const EXAMPLE_DEPTH: usize = 5;

impl Voice<'_> {
    pub(super) fn figures(self, position: &Position, effect: &Effect, figures @ [first, second]: Figures) -> Argument {
        let cells = self.0.cells_of(figures);
        let bare = self.bare(position, &cells, |masks| self.rules_out(figures, masks, &effect.removes));
        let (technique, text) = if first == second {
            let own = &self.0.figures[first];
            (technique(own), format!("{} {}", self.claim(own), self.working(position, &bare, effect, first)))
        } else {
            ("overlap", format!("{} {}", self.claims(figures), self.together(position, effect, figures)))
        };
        // Of a rule over much of the board, only some cells play a part.
        let is_small = cells.len() <= 2 * self.0.puzzle.grid().size();
        let changes = |cell: usize| effect.removes.iter().any(|gone| gone.0 == cell);
        let cells =
            cells.into_iter().filter(|&cell| is_small || bare.masks[cell] != self.0.blank[cell] || changes(cell));
        Argument { technique, cells: cells.collect(), text: text.trim_end().into() }
    }

    pub(super) fn holds(
        self,
        position: &Position,
        effect: &Effect,
        figure: usize,
        value: u32,
        cells: &[usize],
    ) -> Argument {
        let (own, places) = (&self.0.figures[figure], position.places(cells, value));
        let must = |masks: &[Mask]| {
            let mut without = masks.to_vec();
            places.iter().for_each(|&cell| without[cell] &= !(1 << value));
            !self.0.can_fill(figure, &without)
        };
        let others = own.cells.iter().copied().filter(|cell| !places.contains(cell)).collect_vec();
        let mut unplaced = self.0.blank.clone();
        others.iter().for_each(|&cell| unplaced[cell] &= !(1 << value) | position.masks[cell]);
        let (open, digit, names) = (position.open(&own.cells), self.a_digit(value), self.cells(&places, "or"));
        let listed = self
            .combinations(position, [figure; 2], &open)
            .map(|(said, _)| said)
            .or_else(|| self.fillings(position, [figure; 2], &open));
        let finding = match listed {
            _ if must(&unplaced) && others.is_empty() => format!("It always has {digit}, in {names}"),
            _ if must(&unplaced) => format!("It needs {digit} in {names}, as its other cells cannot make up for that"),
            Some(listed) => format!("With the candidates left, {listed}. In every case there is {digit} in {names}"),
            None => format!("With the candidates left, it cannot be filled without {digit} in {names}"),
        };
        let text = format!("{} {finding}. {}", self.claim(own), self.seen(&places, effect, value));
        Argument { technique: "required digit", cells: own.cells.clone(), text }
    }

    /// Whether a figure only takes a few candidates away, and it is other steps and digits that leave so little.
    pub(super) fn only_forbids(self, position: &Position, made: &Move, removes: &BTreeMap<usize, Mask>) -> bool {
        let (&Move::Figures(figures), Ok((&cell, &gone))) = (made, removes.iter().exactly_one()) else { return false };
        let mut blank = position.masks.clone();
        blank[cell] = self.0.blank[cell];
        let lost = (cell, self.0.blank[cell] & !(position.masks[cell] & !gone));
        position.open(&self.0.cells_of(figures)).len() == 1
            && gone.count_ones() <= 5
            && !self.rules_out(figures, &blank, &[lost])
    }

    fn rules_out(self, figures: Figures, masks: &[Mask], removes: &[(usize, Mask)]) -> bool {
        let Some(allowed) = self.0.allowed(figures, masks) else { return true };
        removes.iter().all(|&(cell, gone)| allowed.iter().any(|&(other, kept)| other == cell && kept & gone == 0))
    }

    /// The position with each of `cells` blank whose candidates the conclusion can do without.
    pub(super) fn bare(self, position: &Position, cells: &[usize], follows: impl Fn(&[Mask]) -> bool) -> Position {
        let mut bare = position.clone();
        let fullest_first = cells.iter().sorted_by_key(|&&cell| position.masks[cell].count_ones()).rev();
        for &cell in fullest_first.take_while(|_| !self.0.is_late()) {
            bare.masks[cell] = self.0.blank[cell];
            if !follows(&bare.masks) {
                bare.masks[cell] = position.masks[cell];
            }
        }
        bare
    }

    /// What is known of those cells that are not blank.
    pub(super) fn recital(self, position: &Position, cells: &[usize]) -> String {
        let narrowed = cells.iter().filter(|&&cell| position.masks[cell] != self.0.blank[cell]);
        clauses(self.states(narrowed.map(|&cell| (cell, self.0.blank[cell], position.masks[cell]))))
    }

    /// A finding as a sentence, after the candidates that it depends on.
    fn given(self, position: &Position, cells: &[usize], finding: &str) -> String {
        let recited = position.open(cells).into_iter().filter(|&cell| position.masks[cell] != self.0.blank[cell]);
        match self.recital(position, cells) {
            known if known.is_empty() => format!("{}.", capital(finding)),
            _ if recited.count() > MOST_RECITED => format!("With the candidates left, {finding}."),
            known => format!("Here {known}. {}.", capital(finding)),
        }
    }

    /// The plainest argument that shows all of the effect, or else some of it.
    fn working(self, position: &Position, bare: &Position, effect: &Effect, figure: usize) -> String {
        let (own, figures) = (&self.0.figures[figure], [figure; 2]);
        let (open, count) = (position.open(&own.cells), effect.candidates().count());
        let known = self.recital(bare, &own.cells);
        if bare.open(&own.cells).len() <= 1 || open.len() <= 1 {
            return if known.is_empty() { known } else { format!("Here {known}.") };
        }
        let by_sets = |position: &Position| {
            let (said, used) = self.combinations(position, figures, &position.open(&own.cells))?;
            effect.removes.iter().all(|(_, gone)| gone & used == 0).then(|| self.given(position, &own.cells, &said))
        };
        let is_general = bare.open(&own.cells).iter().all(|&cell| bare.masks[cell] == self.0.blank[cell]);
        let needs = || self.needs(position, effect, figure);
        let by_bounds = || self.bounds(position, effect, own).map(|said| format!("{}.", capital(&said)));
        self.rise(bare, effect, figure)
            .map(|said| self.given(bare, &own.cells, &said))
            .or_else(|| by_sets(bare).filter(|_| is_general && (count > 2 || known.is_empty() || own.sum.is_some())))
            .or_else(|| (count <= MOST_RECITED).then(|| needs().filter(|(_, is_all)| *is_all).map(|(said, _)| said))?)
            .or_else(|| by_sets(position))
            .or_else(|| self.fillings(position, figures, &open).map(|said| self.given(position, &own.cells, &said)))
            .or_else(by_bounds)
            .or_else(|| {
                needs()
                    .map(|(said, is_all)| if is_all { said } else { format!("{said} Other candidates fail likewise.") })
            })
            .unwrap_or_else(|| self.given(bare, &own.cells, &self.failures(effect)))
    }

    /// What each of the first few candidates would need, and cannot have; and whether that covers them all.
    fn needs(self, position: &Position, effect: &Effect, figure: usize) -> Option<(String, bool)> {
        let own = &self.0.figures[figure].cells;
        let mut reasons: Vec<((usize, String), Mask)> = Vec::new();
        let mut covered = 0;
        for (cell, value) in effect.candidates().take_while(|_| !self.0.is_late()) {
            let others = own.iter().copied().filter(|&other| other != cell).collect_vec();
            let Some(reason) = self.need(position, figure, &others, (cell, value)).map(|said| (cell, said)) else {
                continue;
            };
            let has_room = reasons.len() < MOST_RECITED;
            match reasons.iter_mut().find(|(other, _)| *other == reason) {
                Some((_, digits)) => *digits |= 1 << value,
                None if has_room => reasons.push((reason, 1 << value)),
                None => break,
            }
            covered += 1;
        }
        let sentence = |((cell, reason), digits): &((usize, String), Mask)| {
            let digits =
                if is_fixed(*digits) { self.a_digit(digits.trailing_zeros()) } else { self.digits(*digits, "or") };
            format!("{} in {} {reason}.", capital(&digits), self.0.cell(*cell))
        };
        (covered > 0).then(|| (reasons.iter().map(sentence).join(" "), covered == effect.candidates().count()))
    }

    /// "would need 2 or 4 in r1c1, which is ruled out": the fewest missing candidates of which it takes one.
    fn need(self, position: &Position, figure: usize, others: &[usize], (cell, value): (usize, u32)) -> Option<String> {
        let mut assumed = position.clone();
        assumed.masks[cell] = 1 << value;
        let fails = |masks: &[Mask]| !self.0.can_fill(figure, masks);
        let mut bare = self.bare(&assumed, others, fails);
        let (fixed, open): (Vec<usize>, Vec<usize>) = others
            .iter()
            .filter(|&&other| bare.masks[other] != self.0.blank[other])
            .partition(|&&other| is_fixed(bare.masks[other]));
        for (other, missing) in open
            .iter()
            .flat_map(|&other| values(self.0.blank[other] & !position.masks[other]).map(move |value| (other, value)))
        {
            bare.masks[other] |= 1 << missing;
            if !fails(&bare.masks) {
                bare.masks[other] &= !(1 << missing);
            }
        }
        let wanted = open.iter().map(|&other| (self.0.blank[other] & !bare.masks[other], other)).into_group_map();
        let wanted = wanted
            .into_iter()
            .sorted()
            .map(|(digits, cells)| format!("{} in {}", self.digits(digits, "or"), self.cells(&cells, "or")))
            .collect_vec();
        let beside = list(
            fixed.iter().map(|&other| {
                format!("the {} in {}", self.digit(bare.masks[other].trailing_zeros()), self.0.cell(other))
            }),
            "and",
        );
        match (wanted.len(), beside.is_empty()) {
            (0, true) => Some("would break it, whatever the other cells hold".into()),
            (0, false) => Some(format!("does not go with {beside}")),
            (1..=2, true) => Some(format!("would need {}, which is ruled out", wanted.join(", or "))),
            (1..=2, false) => Some(format!("would, with {beside}, need {}, which is ruled out", wanted.join(", or "))),
            _ => None,
        }
    }

    fn together(self, position: &Position, effect: &Effect, figures: Figures) -> String {
        let cells = self.0.cells_of(figures);
        let has_house = figures[1] < self.0.houses.len();
        let shown = position.open(if has_house { &self.0.figures[figures[0]].cells } else { &cells });
        let by_sets = self
            .combinations(position, figures, &shown)
            .filter(|(_, used)| effect.removes.iter().all(|(_, gone)| gone & used == 0));
        let listed = by_sets.map(|(said, _)| said).or_else(|| self.fillings(position, figures, &shown));
        let admits = |link: &Move| match *link {
            Move::OnlyDigit { cell } => cells.contains(&cell),
            Move::OnlyPlace { house: figure, .. } | Move::Figures([figure, _]) => figures.contains(&figure),
            _ => false,
        };
        let takes_both = |&(cell, value): &(usize, u32)| {
            figures.iter().all(|&figure| !self.rules_out([figure; 2], &position.masks, &[(cell, 1 << value)]))
        };
        let examples = effect
            .candidates()
            .filter(takes_both)
            .filter_map(|gone| chain::refute(self.0, position, gone, EXAMPLE_DEPTH, admits));
        match (examples.map(|example| self.what_if(position, &example)).min_by_key(String::len), listed) {
            (Some(example), _) if effect.candidates().count() == 1 => example,
            (Some(example), Some(listed)) if has_house => format!("{example} To suit both, {listed}."),
            (_, Some(listed)) => self.given(position, &shown, &format!("to suit both, {listed}")),
            (Some(example), None) => format!("{example} Other candidates fail likewise."),
            (None, None) => format!("To suit both, {}.", self.failures(effect)),
        }
    }

    /// The sets of digits that cells which see each other can hold, if they are few, and all the digits in those.
    fn combinations(self, position: &Position, figures: Figures, open: &[usize]) -> Option<(String, Mask)> {
        let fillings = self.0.are_all_peers(open).then(|| self.0.fillings(figures, &position.masks, open))??;
        let sets: BTreeSet<Vec<u32>> =
            fillings.iter().map(|filling| filling.iter().copied().sorted().collect()).collect();
        let spelt = sets.iter().map(|set| format!("{{{}}}", set.iter().map(|&value| self.digit(value)).join(",")));
        let said = format!("{} can only hold {}", self.cells(open, "and"), list(spelt, "or"));
        let used = sets.iter().flatten().fold(0, |used, value| used | 1 << value);
        (sets.len() < fillings.len() && sets.len() <= MOST_LISTED).then_some((said, used))
    }

    fn fillings(self, position: &Position, figures: Figures, open: &[usize]) -> Option<String> {
        let fillings = self.0.fillings(figures, &position.masks, open)?;
        let spelt = list(fillings.iter().map(|filling| filling.iter().map(|&value| self.digit(value)).join("-")), "or");
        let order = if open.len() > 1 { ", in that order," } else { "" };
        (1..=MOST_LISTED)
            .contains(&fillings.len())
            .then(|| format!("{}{order} can only be {spelt}", self.cells(open, "and")))
    }

    /// All that can be said where the cases are too many to list.
    fn failures(self, effect: &Effect) -> String {
        let each =
            effect.removes.iter().map(|&(cell, gone)| format!("{} in {}", self.digits(gone, "or"), self.0.cell(cell)));
        format!("no filling has {}", each.take(MOST_RECITED).join(", or "))
    }
}

fn technique(figure: &Figure) -> &'static str {
    use Constraint::*;
    match (&figure.source, figure.clue()) {
        (Source::Leftover { .. }, _) => "45 rule",
        _ if figure.is_thermometer() => "thermometer bounds",
        (_, Some(Clue::Rule(Cage { .. }))) => "cage combination",
        (_, Some(Clue::Rule(Arrow { .. }))) => "arrow bounds",
        (
            _,
            Some(Clue::Rule(Kropki { .. } | Consecutive { .. }) | Clue::NoMark(Kropki { .. } | Consecutive { .. }, _)),
        ) => "dot bounds",
        _ => "rule",
    }
}
