//! The few propagators to which every kind of puzzle is lowered.
//!
//! Each removes only candidates that no solution uses, and rejects every complete filling of its
//! cells that breaks its rule. It may assume that no cell is empty, and that the digit of a fixed
//! cell has already been removed from its peers.

mod bipartite;
mod circuit;
mod combination;
mod count;
mod distinct;
mod equation;
mod fillings;
mod halves;
mod lookup;
mod matching;
mod netlist;
mod pairs;
mod skyline;
mod sum;
mod table;

pub(super) use self::{
    circuit::Circuit,
    combination::Combination,
    count::Count,
    distinct::Distinct,
    equation::{Equation, Factor, Place, Term},
    halves::Halves,
    lookup::{Lookup, Truths},
    matching::Matching,
    netlist::Netlist,
    pairs::{Pairs, Relation},
    skyline::Skyline,
    sum::Sum,
    table::Table,
};
use super::{peers::Peers, store::Store};

/// The candidates allow no solution.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Contradiction;

pub(super) type Narrowed = Result<(), Contradiction>;

fn require(condition: bool) -> Narrowed {
    if condition { Ok(()) } else { Err(Contradiction) }
}

pub(super) trait Primitive {
    /// The cells whose changes make it worth running again.
    fn cells(&self) -> &[usize];

    /// Removes candidates. Emptying a cell reports a contradiction just as well as an error does.
    fn narrow(&self, store: &mut Store, peers: &Peers) -> Narrowed;

    fn cost(&self) -> Cost;

    /// A stronger primitive for the same rule and cells, good within the present candidates, if one can be had by
    /// trying about `most` fillings.
    fn listed(&self, _: &mut Store, _: &Peers, _most: usize) -> Option<Box<dyn Primitive>> {
        None
    }
}

/// The order in which a sweep runs the primitives that are due.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cost {
    Pairs,
    Counting,
    Combination,
    Sum,
    Enumeration,
    Circuit,
}
