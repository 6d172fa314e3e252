//! Rules after chess moves, which have no marks.

use super::meaning::{Check, Meaning, Need};
use super::{Kind, Used, draw_nothing};
use crate::puzzle::Constraint;
use crate::puzzle::report::Doubt;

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

/// A classic with a given missing can be unique under such a rule by luck, so the solver's word alone is a doubt.
fn read(rule: Constraint) -> Vec<Meaning> {
    let check: Check = |_, _| {
        let message = "it has one solution only under a rule that nothing on the page was seen to state".into();
        Some(Doubt { message, ..Doubt::default() })
    };
    vec![Meaning { check: Some(check), ..Meaning::unmarked(vec![rule], Need::IfAmbiguous) }]
}
