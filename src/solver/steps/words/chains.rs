//! A chain, link by link.

use itertools::Itertools;

use super::Argument;
use super::names::{Voice, capital, clauses};
use crate::solver::steps::moves::Move;
use crate::solver::steps::position::Position;
use crate::solver::steps::{chain, way};

impl Voice<'_> {
    pub(super) fn chain(self, position: &Position, made: &Move) -> Argument {
        Argument {
            technique: "short chain",
            cells: chain::cells(self.0, position, made),
            text: self.what_if(position, made),
        }
    }

    pub(super) fn what_if(self, before: &Position, made: &Move) -> String {
        let Move::Chain { cell, value, links } = made else { return String::new() };
        let mut position = before.assuming(self.0, *cell, *value);
        let trace = way::replay(self.0, &position, links);
        let mut sentences = vec![format!("Suppose {} is {}.", self.0.cell(*cell), self.digit(*value))];
        let mut announced = Vec::new();
        for (index, (link, effect, _)) in trace.iter().enumerate() {
            let said = match (link, effect.places) {
                (&Move::OnlyPlace { house, .. }, Some((cell, value))) => {
                    format!("{} has its {} in {}", self.house(house), self.digit(value), self.0.cell(cell))
                }
                (&Move::OnlyPlace { house, value }, None) => {
                    format!("{} has no place for {}", self.house(house), self.digit(value))
                }
                (Move::OnlyDigit { cell }, Some(_)) if announced.contains(cell) => String::new(),
                (Move::OnlyDigit { .. }, Some((cell, value))) => {
                    format!("{} has only {} left", self.0.cell(cell), self.digit(value))
                }
                (&Move::OnlyDigit { cell }, None) => format!("{} has no digit left", self.0.cell(cell)),
                (&Move::Figures([figure, _]), _) if effect.is_dead_end => {
                    let cells = &self.0.figures[figure].cells;
                    let bare = self.bare(&position, cells, |masks| !self.0.can_fill(figure, masks));
                    match cells.iter().find(|&&cell| position.masks[cell] == 0) {
                        Some(&cell) => format!("{} has no digit left", self.0.cell(cell)),
                        None => format!("{} cannot be met, as {}", self.figure(figure), self.recital(&bare, cells)),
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
                    announced
                        .extend(changes.iter().filter(|(.., after)| after.count_ones() == 1).map(|&(cell, ..)| cell));
                    format!("by {}, {}", self.figure(figure), clauses(self.states(changes)))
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
}
