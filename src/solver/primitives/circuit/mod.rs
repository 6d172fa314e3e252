//! Any condition on any number of cells. The values that each gate may have are worked out from the cells upwards,
//! and then those that it must have from the result downwards.

mod backward;
mod forward;
mod span;

use std::cell::RefCell;
use std::rc::Rc;

use foldhash::HashMap;
use smallvec::{SmallVec, smallvec};

use self::backward::Backward;
use self::forward::Spans;
use self::span::Span;
use super::fillings::Fillings;
use super::{Cost, Narrowed, Netlist, Primitive, Relation, require};
use crate::solver::formula::graph::{Gate, Graph, Id, Op, Support};
use crate::solver::{
    mask::{Mask, STAR, VALUES, is_fixed, values},
    peers::Peers,
    store::Store,
};

/// The candidates of a circuit's cells.
type Masks = SmallVec<[Mask; 16]>;

/// A cell that feeds so many gates ties them together, which only trying each of its values shows.
const HUB_USES: usize = 3;
/// Bounds the fillings that are tried, times the cost of each.
const MOST_WORK: usize = 200_000_000;

pub(in crate::solver) struct Circuit {
    cells: Vec<usize>,
    /// The last is the result.
    nodes: Vec<Node>,
    hub: Option<usize>,
    /// The same condition for plain evaluation, and its cells.
    netlist: (Netlist, Vec<usize>),
    spans: RefCell<Spans>,
}

/// Whatever depends on one cell, and any condition on two, is a table.
enum Node {
    Cell(usize),
    Unary(usize, Box<[i64; VALUES]>),
    Binary([usize; 2], [Relation; 2]),
    /// With the bounds that it has whatever the digits.
    Gate(Gate, Span),
}

struct Builder<'a, F> {
    graph: &'a mut Graph,
    domain: Mask,
    tabulate_pair: F,
    copies: HashMap<Id, Id>,
    nodes: Vec<Node>,
    /// Each cell, and how many nodes use it.
    cells: Vec<(usize, usize)>,
}

impl<F: FnMut(&mut Graph, Id) -> ([usize; 2], [Relation; 2])> Builder<'_, F> {
    fn copy(&mut self, id: Id) -> Id {
        let (gate, &facts) = self.graph.gate(id);
        let is_copied = self.copies.contains_key(&id);
        let node = match (&gate.op, facts.support) {
            (&Op::Cell(cell), _) => Some(Node::Cell(self.use_of(cell))).filter(|_| !is_copied),
            _ if is_copied => None,
            (_, Support::One(cell)) => {
                Some(Node::Unary(self.use_of(cell), Netlist::of(self.graph, id).0.table(self.domain).into()))
            }
            (_, Support::Two(..)) if (facts.low, facts.high) == (0, 1) => {
                let (cells, relations) = (self.tabulate_pair)(self.graph, id);
                Some(Node::Binary(cells.map(|cell| self.use_of(cell)), relations))
            }
            _ => {
                let mut gate = gate.clone();
                // Past a limit the circuit is thrown away, and need not be finished.
                gate.inputs.retain(|input| self.graph.check().map(|()| *input = self.copy(*input)).is_ok());
                Some(Node::Gate(gate, Span::between(facts.low, facts.high)))
            }
        };
        self.nodes.extend(node);
        *self.copies.entry(id).or_insert(self.nodes.len() as Id - 1)
    }

    fn use_of(&mut self, cell: usize) -> usize {
        let index = self.cells.iter().position(|&(other, _)| other == cell).unwrap_or_else(|| {
            self.cells.push((cell, 0));
            self.cells.len() - 1
        });
        self.cells[index].1 += 1;
        index
    }
}

impl Circuit {
    /// `tabulate_pair` gives the cells and relations of a condition on two cells.
    pub fn new(
        graph: &mut Graph,
        root: Id,
        netlist: (Netlist, Vec<usize>),
        domain: Mask,
        tabulate_pair: impl FnMut(&mut Graph, Id) -> ([usize; 2], [Relation; 2]),
    ) -> Self {
        let mut builder =
            Builder { graph, domain, tabulate_pair, copies: HashMap::default(), nodes: Vec::new(), cells: Vec::new() };
        builder.copy(root);
        let Builder { nodes, cells, .. } = builder;
        let uses = |&index: &usize| cells[index].1;
        let usual = cells.iter().map(|&(_, uses)| uses).sum::<usize>() / cells.len().max(1);
        let hub = (0..cells.len()).max_by_key(uses).filter(|hub| uses(hub) >= HUB_USES.max(2 * usual));
        Self {
            cells: cells.into_iter().map(|(cell, _)| cell).collect(),
            nodes,
            hub,
            netlist,
            spans: RefCell::default(),
        }
    }

    /// One pass up and down. Gives whether the result may still be false, or nothing if it cannot be true.
    fn pass(&self, masks: &mut Masks, effort: &mut u64) -> Option<bool> {
        if masks.contains(&0) {
            return None;
        }
        let mut spans = self.spans.borrow_mut();
        let (upwards, root) = (spans.update(&self.nodes, masks), self.nodes.len() - 1);
        let mut backward = Backward::new(&self.nodes, &spans.of_nodes);
        let may_hold = backward.narrow(root as Id, Span::TRUE, masks);
        *effort += (upwards + 3 * backward.visits()) as u64;
        may_hold.then(|| !spans.of_nodes[root].is_point())
    }

    /// Keeps the candidates that a pass keeps for some value of one cell.
    fn probe(&self, index: usize, masks: &mut Masks, peers: &Peers, effort: &mut u64) {
        let mut kept: Masks = masks.iter().map(|_| 0).collect();
        for value in values(masks[index]) {
            let mut trial = self.placed(masks, index, value, peers);
            if self.pass(&mut trial, effort).is_some() {
                kept.iter_mut().zip(trial).for_each(|(kept, mask)| *kept |= mask);
            }
        }
        *masks = kept;
    }

    /// The candidates once a cell has a value, and each cell that this fixes has taken its own from its peers.
    fn placed(&self, masks: &Masks, index: usize, value: u32, peers: &Peers) -> Masks {
        let mut masks = Masks::from_slice(masks);
        masks[index] = 1 << value;
        let mut fixed: SmallVec<[usize; 16]> = smallvec![index];
        while let Some(index) = fixed.pop() {
            let taken = masks[index] & !STAR;
            for (other, mask) in masks.iter_mut().enumerate() {
                if *mask & taken != 0 && peers.must_differ(self.cells[index], self.cells[other]) {
                    *mask &= !taken;
                    fixed.extend(is_fixed(*mask).then_some(other));
                }
            }
        }
        masks
    }
}

impl Primitive for Rc<Circuit> {
    fn cells(&self) -> &[usize] {
        &self.cells
    }

    fn narrow(&self, store: &mut Store, peers: &Peers) -> Narrowed {
        let mut masks: Masks = self.cells.iter().map(|&cell| store[cell]).collect();
        let outcome = self.pass(&mut masks, &mut store.effort);
        require(outcome.is_some())?;
        // After a change it runs again, so the costly part can wait until then.
        if outcome == Some(true) && masks.iter().zip(&self.cells).all(|(&mask, &cell)| mask == store[cell]) {
            let mut open = (0..masks.len()).filter(|&index| !is_fixed(masks[index]));
            let among_last = open.next().filter(|_| open.nth(1).is_none());
            if let Some(index) = self.hub.filter(|&hub| !is_fixed(masks[hub])).or(among_last) {
                self.probe(index, &mut masks, peers, &mut store.effort);
            }
        }
        self.cells.iter().zip(masks).for_each(|(&cell, mask)| store.keep(cell, mask));
        Ok(())
    }

    fn cost(&self) -> Cost {
        Cost::Circuit
    }

    fn listed(&self, store: &mut Store, peers: &Peers, most: usize) -> Option<Box<dyn Primitive>> {
        let (netlist, cells) = &self.netlist;
        Some(Box::new(Fillings::list(netlist, cells, store, peers, most.min(MOST_WORK / netlist.len()))?))
    }
}
