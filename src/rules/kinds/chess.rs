//! Rules after chess moves, which have no marks.

use super::meaning::{Meaning, Need};
use super::{Kind, Traits, Used};
use crate::puzzle::Constraint;

pub(super) static ANTI_KNIGHT: Kind = Kind {
    name: "anti_knight",
    rule: "Equal digits are never a knight's move apart.",
    used: Used::WithConstraint("anti_knight"),
    read: |_| read(Constraint::AntiKnight),
    traits: Traits { has_no_marks: true, ..Traits::NONE },
    ..Kind::PLAIN
};

pub(super) static ANTI_KING: Kind = Kind {
    name: "anti_king",
    rule: "Equal digits never touch, even at a corner.",
    used: Used::WithConstraint("anti_king"),
    read: |_| read(Constraint::AntiKing),
    traits: Traits { has_no_marks: true, ..Traits::NONE },
    ..Kind::PLAIN
};

fn read(rule: Constraint) -> Vec<Meaning> {
    vec![Meaning::unmarked(vec![rule], Need::Offered)]
}
