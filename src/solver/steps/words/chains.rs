//! A chain, link by link.

use itertools::Itertools;

use super::Argument;
use super::names::{Voice, capital, clauses};
use super::needs::SMALL_FIGURE;
use crate::solver::mask::is_fixed;
use crate::solver::steps::moves::Move;
use crate::solver::steps::position::{Effect, Position};
use crate::solver::steps::{chain, way};

impl Voice<'_> {
    /// The chain holds for each of the cells that lose their candidate.
    pub(super) fn chain(self, position: &Position, effect: &Effect, made: &Move) -> Argument {
        let supposed = effect.removes.iter().map(|&(cell, _)| cell).collect_vec();
        let text = self.what_if(position, &supposed, made);
        let cells = [chain::cells(self.0, position, made), supposed].concat();
        match *made {
            Move::Chain { within: Some(figures), .. } => {
                Argument { technique: "overlap", cells, text: format!("{} {text}", self.claims(figures)) }
            }
            _ => Argument { technique: "short chain", cells, text },
        }
    }

    /// Whether two chains differ only in the cell that they start from.
    pub(super) fn run_alike(self, position: &Position, chains: [&Move; 2]) -> bool {
        let told = |made: &Move| {
            let is_sound = matches!(made, Move::Chain { .. }) && made.effect(self.0, position).is_some();
            is_sound.then(|| self.what_if(position, &[], made))
        };
        told(chains[0]).is_some_and(|first| Some(first) == told(chains[1]))
    }

    pub(super) fn what_if(self, before: &Position, supposed: &[usize], made: &Move) -> String {
        let Move::Chain { cell, value, links, .. } = made else { return String::new() };
        let mut position = before.assuming(self.0, *cell, *value);
        let trace = way::replay(self.0, &position, links);
        let mut sentences = vec![format!("Suppose {} is {}.", self.cells(supposed, "or"), self.digit(*value))];
        let mut told = before.masks.clone();
        // The cells that the chain has said to be some digit.
        let mut settled: Vec<(usize, u32)> = Vec::new();
        for (index, (link, effect, _)) in trace.iter().enumerate() {
            let said = match (link, effect.places) {
                (&Move::OnlyPlace { house, .. }, Some((cell, value))) => {
                    format!("{} has its {} in {}", self.house(house), self.digit(value), self.0.cell(cell))
                }
                (&Move::OnlyPlace { house, value }, None) => {
                    format!("{} has no place for {}", self.house(house), self.digit(value))
                }
                (Move::OnlyDigit { cell }, Some(_)) if settled.iter().any(|own| own.0 == *cell) => String::new(),
                (Move::OnlyDigit { .. }, Some((cell, value))) => {
                    format!("{} has only {} left", self.0.cell(cell), self.digit(value))
                }
                (&Move::OnlyDigit { cell }, None) => self.emptied(&position, &settled, cell),
                (&Move::Figures([figure, _]), _) if effect.is_dead_end => {
                    match self.0.figures[figure].cells.iter().find(|&&cell| position.masks[cell] == 0) {
                        Some(&cell) => self.emptied(&position, &settled, cell),
                        None => self.unmet(before, &position, figure),
                    }
                }
                (&Move::Figures([figure, _]), _) => {
                    let later = trace[index + 1..].iter().flat_map(|(link, ..)| link.reads(self.0)).collect_vec();
                    let matters = |&&(cell, gone): &&(usize, u32)| {
                        later.iter().any(|&(read, mask)| read == cell && mask & gone != 0)
                    };
                    let changes = effect.removes.iter().filter(matters);
                    let changes = changes
                        .map(|&(cell, gone)| (cell, position.masks[cell], position.masks[cell] & !gone))
                        .collect_vec();
                    let fixed = changes.iter().filter(|&&(.., after)| is_fixed(after));
                    settled.extend(fixed.map(|&(cell, _, after)| (cell, after.trailing_zeros())));
                    let removes = changes.iter().map(|&(cell, was, left)| (cell, was & !left)).collect_vec();
                    let own = &self.0.figures[figure].cells;
                    let bare = self.bare(&position, own, |masks| self.rules_out([figure; 2], masks, &removes));
                    let is_news = |&&cell: &&usize| {
                        bare.masks[cell] != self.0.blank[cell]
                            && position.masks[cell] != told[cell]
                            && !position.placed[cell]
                    };
                    let news = own.iter().filter(is_news).map(|&cell| (cell, told[cell], position.masks[cell]));
                    let causes = clauses(self.states(news));
                    changes.iter().for_each(|&(cell, _, left)| told[cell] = left);
                    let since = if causes.is_empty() { causes } else { format!("{causes}, so ") };
                    format!("{since}by {}, {}", self.figure(figure), clauses(self.states(changes)))
                }
                _ => String::new(),
            };
            position.apply(effect);
            sentences.extend(match (effect.is_dead_end, sentences.len()) {
                _ if said.is_empty() => None,
                (true, _) => Some(format!("But then {said}.")),
                (false, 1) => Some(format!("Then {said}.")),
                (false, _) => Some(format!("{}.", capital(&said))),
            });
        }
        sentences.join(" ")
    }

    /// A cell that has lost its last candidate, which the chain may just have named.
    fn emptied(self, position: &Position, settled: &[(usize, u32)], cell: usize) -> String {
        let clash = settled.iter().find(|own| own.0 == cell).and_then(|&(_, value)| {
            let twin = self.0.peers_of[cell].iter().find(|&&peer| position.masks[peer] == 1 << value)?;
            Some(format!("{} see each other and are both {}", self.cells(&[cell, *twin], "and"), self.digit(value)))
        });
        clash.unwrap_or_else(|| format!("{} has no digit left", self.0.cell(cell)))
    }

    /// A figure that could be filled `before` the chain, and now cannot.
    fn unmet(self, before: &Position, now: &Position, figure: usize) -> String {
        let own = &self.0.figures[figure];
        let is_told_whole = own.sum.is_some() || own.cells.len() <= SMALL_FIGURE;
        let bare = self.bare(now, &own.cells, |masks| !self.0.can_fill(figure, masks));
        let known = self.recital(if is_told_whole { now } else { &bare }, &own.cells);
        let said = format!("{} cannot be met, as {known}", self.figure(figure));
        let is_a_search = own.sum.is_none() && now.open(&own.cells).len() > 2;
        match is_a_search.then(|| self.choices(before, [figure; 2])).flatten() {
            Some(choices) => {
                format!("{said}. Even without the supposition, {choices}, and now each of these is ruled out")
            }
            None => said,
        }
    }
}
