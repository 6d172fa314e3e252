//! What a figure rules out, or two together, with as much of the working as a person can check.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Argument;
use super::names::{Voice, capital, clauses};
use crate::puzzle::Constraint;
use crate::solver::clues::Clue;
use crate::solver::mask::Mask;
use crate::solver::steps::moves::Move;
use crate::solver::steps::position::{Effect, Position};
use crate::solver::steps::probe::Figures;
use crate::solver::steps::setting::{Figure, Source};

/// The most cells whose candidates a step recites, and the most reasons that it gives without need.
const MOST_RECITED: usize = 3;
/// The most candidates for which such reasons are sought.
const MOST_ARGUED: usize = 24;
/// The most sets of digits in a sandwich's cases from which all that follows is plain, and the most that are listed.
const PLAIN_SANDWICH: usize = 4;
const LISTED_SANDWICH: usize = 14;

impl Voice<'_> {
    pub(super) fn figures(self, position: &Position, effect: &Effect, figures @ [first, second]: Figures) -> Argument {
        let mut cells = self.0.cells_of(figures);
        let technique = if first == second { technique(&self.0.figures[first]) } else { "overlap" };
        let working = self
            .at_one_go(position, effect, figures)
            .or_else(|| (first == second).then(|| self.sandwich(position, first, LISTED_SANDWICH))?)
            .or_else(|| (first == second).then(|| self.views(position, effect, first))?)
            .unwrap_or_else(|| self.one_by_one(position, effect, figures).0.join(" "));
        let claim = if first == second { self.claim(&self.0.figures[first]) } else { self.claims(figures) };
        let text = format!("{claim} {working}");
        // Of a rule over much of the board, only some cells play a part.
        if cells.len() > 2 * self.0.puzzle.grid().size() {
            let bare = self.bare(position, &cells, |masks| self.rules_out(figures, masks, &effect.removes));
            let changes = |cell: usize| effect.removes.iter().any(|gone| gone.0 == cell);
            cells.retain(|&cell| bare.masks[cell] != self.0.blank[cell] || changes(cell));
        }
        Argument { technique, cells, text: text.trim_end().into() }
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
        // Sets show that it has the digit, and not where.
        let sets = self.combinations(position, [figure; 2]).filter(|_| position.places(&open, value) == places);
        let listed = sets.map(|(said, _)| said).or_else(|| self.fillings(position, [figure; 2]));
        let finding = match listed {
            _ if must(&unplaced) && others.is_empty() => format!("It always has {digit}, in {names}"),
            _ if must(&unplaced) => format!("Without {digit} in {names}, no digits at all would do"),
            Some(listed) => format!("With the candidates left, {listed}. In every case there is {digit} in {names}"),
            None => format!("With the candidates left, it cannot be filled without {digit} in {names}"),
        };
        let text = format!("{} {finding}. {}", self.claim(own), self.seen(&places, effect, value));
        Argument { technique: "required digit", cells: own.cells.clone(), text }
    }

    /// Whether a figure only takes a few candidates away, and it is other steps and digits that leave so little.
    pub(super) fn only_forbids(self, position: &Position, made: &Move, removes: &BTreeMap<usize, Mask>) -> bool {
        if matches!(*made, Move::Figures([figure, _]) if self.0.figures[figure].is_thermometer()) {
            return true;
        }
        let (&Move::Figures(figures), Ok((&cell, &gone))) = (made, removes.iter().exactly_one()) else { return false };
        let mut blank = position.masks.clone();
        blank[cell] = self.0.blank[cell];
        let lost = (cell, self.0.blank[cell] & !(position.masks[cell] & !gone));
        position.open(&self.0.cells_of(figures)).len() == 1
            && gone.count_ones() <= 5
            && !self.rules_out(figures, &blank, &[lost])
    }

    pub(super) fn rules_out(self, figures: Figures, masks: &[Mask], removes: &[(usize, Mask)]) -> bool {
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

    /// The plainest argument that shows all of the effect, if there is a short one.
    pub(super) fn at_one_go(self, position: &Position, effect: &Effect, figures: Figures) -> Option<String> {
        let ([figure, other], cells) = (figures, self.0.cells_of(figures));
        let by_sets = |position: &Position| {
            let (said, used) = self.combinations(position, figures)?;
            effect.removes.iter().all(|(_, gone)| gone & used == 0).then_some(said)
        };
        if figure != other {
            let is_listable = self.0.may_list_together(figures, position.open(&cells).len());
            let listed = is_listable.then(|| by_sets(position).or_else(|| self.fillings(position, figures)))??;
            let is_one_clue = self.figure(figure) == self.figure(other);
            let both = if is_one_clue { "" } else { "to suit both, " };
            return Some(self.given(position, &cells, &format!("{both}{listed}")));
        }
        self.skyline(position, figure).is_none().then_some(())?;
        let (own, count) = (&self.0.figures[figure], effect.candidates().count());
        let bare = self.bare(position, &cells, |masks| self.rules_out(figures, masks, &effect.removes));
        if let Some(said) = self.sandwich(position, figure, PLAIN_SANDWICH) {
            return Some(said);
        }
        if position.open(&cells).len() <= 1 || bare.open(&cells).len() <= 1 {
            return Some(self.last_open(position, &bare, own));
        }
        let is_general = bare.open(&cells).iter().all(|&cell| bare.masks[cell] == self.0.blank[cell]);
        let is_worth_sets = is_general && (count > 2 || own.sum.is_some() || self.recital(&bare, &cells).is_empty());
        let one_by_one = || {
            let (sentences, is_reasoned) =
                (count <= MOST_ARGUED).then(|| self.one_by_one(position, effect, figures))?;
            (is_reasoned && sentences.len() <= MOST_RECITED).then(|| sentences.join(" "))
        };
        let is_sandwich = matches!(own.clue(), Some(Clue::Rule(Constraint::Sandwich { .. })));
        let general = self.rise(&bare, effect, figure).or_else(|| is_worth_sets.then(|| by_sets(&bare))?);
        let matters = |cell| bare.masks[cell] != self.0.blank[cell] || effect.removes.iter().any(|gone| gone.0 == cell);
        let listed = || {
            let all = by_sets(position).or_else(|| self.fillings(position, figures));
            all.or_else(|| self.some_fillings(position, figure, matters))
        };
        (!is_sandwich).then_some(())?;
        let shortest = || {
            let listed = listed().map(|said| self.given(position, &cells, &said));
            // A reason is harder to check than a list of its length.
            let efforts = [listed.map(|said| (2 * said.len(), said)), one_by_one().map(|said| (3 * said.len(), said))];
            efforts.into_iter().flatten().min().map(|(_, said)| said)
        };
        general.map(|said| self.given(&bare, &cells, &said)).or_else(shortest)
    }

    /// The digits that leave so little for the one cell that matters.
    fn last_open(self, position: &Position, bare: &Position, figure: &Figure) -> String {
        let is_last = position.open(&figure.cells).len() <= 1 && figure.cells.len() <= self.0.puzzle.grid().size();
        let fixed = figure.cells.iter().copied().filter(|&cell| position.open(&[cell]).is_empty()).collect_vec();
        let known = if is_last { self.recital(position, &fixed) } else { self.recital(bare, &figure.cells) };
        if known.is_empty() { known } else { format!("Here {known}.") }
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
