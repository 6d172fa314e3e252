//! Rules after chess moves, which have no marks.

use super::meaning::{Meaning, Need};
use super::{Kind, Used, draw_nothing};
use crate::puzzle::Constraint;

pub(super) static ANTI_KNIGHT: Kind = Kind {
    name: "anti_knight",
    rule: "Equal digits are never a knight's move apart.",
    used: Used::WithConstraint("anti_knight"),
    draw: draw_nothing,
    read: |_| read(Constraint::AntiKnight),
};

pub(super) static ANTI_KING: Kind = Kind {
    name: "anti_king",
    rule: "Equal digits never touch, even at a corner.",
    used: Used::WithConstraint("anti_king"),
    draw: draw_nothing,
    read: |_| read(Constraint::AntiKing),
};

fn read(rule: Constraint) -> Vec<Meaning> {
    vec![Meaning::unmarked(vec![rule], Need::Offered)]
}
