//! From the candidates to the values that each gate may have. Where its inputs have one value, so has a gate.

use super::{Node, Span};
use crate::solver::formula::graph::{Gate, Op, divide, remainder};
use crate::solver::mask::{Mask, values};

/// The most pairs of values that are tried one by one.
pub(super) const MOST_PAIRS: u32 = 100;

/// The values of each gate, kept from one pass to the next, between which few cells change.
#[derive(Default)]
pub(super) struct Spans {
    pub of_nodes: Vec<Span>,
    masks: Vec<Mask>,
    /// The cells on which each node depends. Beyond 128, several share a bit.
    supports: Vec<u128>,
}

impl Spans {
    /// Gives the effort that it took.
    pub fn update(&mut self, nodes: &[Node], masks: &[Mask]) -> usize {
        if self.masks.is_empty() {
            nodes.iter().for_each(|node| self.add(node));
            self.masks.resize(masks.len(), 0);
        }
        let differing = (0..masks.len()).filter(|&cell| masks[cell] != self.masks[cell]);
        let (changed, mut effort) = (differing.fold(0, |all, cell| all | bit(cell)), nodes.len() / 8);
        self.masks.copy_from_slice(masks);
        for (place, (node, support)) in nodes.iter().zip(&self.supports).enumerate() {
            if support & changed != 0 {
                self.of_nodes[place] = of_node(node, masks, &self.of_nodes);
                effort += if let Node::Gate(gate, _) = node { gate.inputs.len().div_ceil(2) } else { 1 };
            }
        }
        effort
    }

    fn add(&mut self, node: &Node) {
        self.supports.push(match node {
            Node::Cell(cell) | Node::Unary(cell, _) => bit(*cell),
            Node::Binary([a, b], _) => bit(*a) | bit(*b),
            Node::Gate(gate, _) => gate.inputs.iter().fold(0, |all, &input| all | self.supports[input as usize]),
        });
        self.of_nodes.push(if let Node::Gate(_, bounds) = node { *bounds } else { Span::EMPTY });
    }
}

fn bit(cell: usize) -> u128 {
    1 << (cell % 128)
}

fn of_node(node: &Node, masks: &[Mask], spans: &[Span]) -> Span {
    match node {
        Node::Cell(cell) => Span::of_bits(0, masks[*cell].into()),
        Node::Unary(cell, table) => Span::of(values(masks[*cell]).map(|value| table[value as usize])),
        Node::Binary([a, b], [relation, _]) => {
            let (some, all) = relation.partners_of_some_and_all(masks[*a]);
            Span::condition(masks[*b] & !all != 0, masks[*b] & some != 0)
        }
        Node::Gate(gate, bounds) => of_gate(gate, *bounds, spans),
    }
}

fn of_gate(Gate { op, inputs }: &Gate, bounds: Span, spans: &[Span]) -> Span {
    let input = |index: usize| spans[inputs[index] as usize];
    let all = inputs.iter().map(|&input| spans[input as usize]);
    let ends = |pick: fn(i64, i64) -> i64| {
        let (low, high) =
            all.clone().fold((input(0).low, input(0).high), |(a, b), x| (pick(a, x.low), pick(b, x.high)));
        Span::between(low, high)
    };
    match op {
        Op::Constant(_) | Op::Cell(_) => bounds,
        Op::Linear(weights, constant) => {
            all.zip(weights).fold(Span::point(*constant), |sum, (term, &weight)| sum.plus(term.times(weight)))
        }
        Op::Product => all.reduce(product).unwrap_or(bounds),
        Op::Divide => pairwise(input(0), input(1), divide).unwrap_or_else(|| match (input(0), input(1)) {
            (a, b) if b.is_point() && b.low > 0 => Span::between(divide(a.low, b.low), divide(a.high, b.low)),
            _ => bounds,
        }),
        Op::Remainder => pairwise(input(0), input(1), remainder).unwrap_or(bounds),
        Op::Abs => input(0)
            .union(input(0).times(-1))
            .intersection(Span::between(input(0).low.max(-input(0).high).max(0), input(0).high.max(-input(0).low))),
        Op::Min => ends(i64::min).intersection(all.fold(Span::EMPTY, Span::union)),
        Op::Max => ends(i64::max).intersection(all.fold(Span::EMPTY, Span::union)),
        Op::Equal => {
            let (a, b) = (input(0), input(1));
            Span::condition(!a.is_point() || a != b, !a.intersection(b).is_empty())
        }
        Op::Less => Span::condition(input(0).high >= input(1).low, input(0).low < input(1).high),
        Op::Not => Span::condition(input(0).high == 1, input(0).low == 0),
        Op::All | Op::Any => {
            // One input that is known to be so settles it.
            let (settling, mut is_open) = (i64::from(*op == Op::Any), false);
            for span in all {
                if span.is_point() && span.low == settling {
                    return span;
                }
                is_open |= !span.is_point();
            }
            if is_open { Span::condition(true, true) } else { Span::point(1 - settling) }
        }
        Op::Distinct => {
            let is_repeat = |i: usize| input(i).is_point() && (0..i).any(|j| input(j) == input(i));
            let union = all.clone().fold(Span::EMPTY, Span::union);
            let must_repeat =
                union.is_exact() && (union.count() as usize) < inputs.len() || (1..inputs.len()).any(is_repeat);
            Span::condition(must_repeat || all.into_iter().any(|span| !span.is_point()), !must_repeat)
        }
        Op::Cases => {
            let possible = (0..inputs.len()).step_by(2).filter(|&case| input(case).high == 1);
            match possible.clone().find(|&case| input(case).low == 1) {
                Some(certain) => input(certain + 1),
                None => possible.map(|case| input(case + 1)).reduce(Span::union).unwrap_or(bounds),
            }
        }
    }
}

pub(super) fn product(a: Span, b: Span) -> Span {
    let ends = [a.low, a.high].map(|x| [b.low, b.high].map(|y| x.saturating_mul(y).clamp(-(1 << 61), 1 << 61)));
    let ends = ends.as_flattened().iter().copied();
    let bounds = Span::between(ends.clone().min().unwrap_or(0), ends.max().unwrap_or(0));
    if bounds.is_exact() && !bounds.is_point() { pairwise(a, b, i64::wrapping_mul).unwrap_or(bounds) } else { bounds }
}

fn pairwise(a: Span, b: Span, operation: fn(i64, i64) -> i64) -> Option<Span> {
    let are_few = a.is_exact() && b.is_exact() && a.count() * b.count() <= MOST_PAIRS;
    are_few.then(|| Span::of(a.values().flat_map(|x| b.values().map(move |y| operation(x, y)))))
}
