//! From the values that a gate must have to the candidates that can give them.

use smallvec::SmallVec;

use super::forward::{MOST_PAIRS, product};
use super::{Masks, Node, Span};
use crate::solver::formula::graph::{Gate, Id, Op, divide, remainder};
use crate::solver::mask::{Mask, values};

/// Gates that many others share are reached by many ways, so the visits are bounded: this many for each gate.
const VISITS_PER_NODE: usize = 12;

pub(super) struct Backward<'a> {
    nodes: &'a [Node],
    spans: &'a [Span],
    visits_left: usize,
}

impl<'a> Backward<'a> {
    pub fn new(nodes: &'a [Node], spans: &'a [Span]) -> Self {
        Self { nodes, spans, visits_left: VISITS_PER_NODE * nodes.len() }
    }

    pub fn visits(&self) -> usize {
        VISITS_PER_NODE * self.nodes.len() - self.visits_left
    }

    /// Removes candidates with which the gate cannot have a `wanted` value. False if it cannot have one at all.
    pub fn narrow(&mut self, id: Id, wanted: Span, masks: &mut Masks) -> bool {
        let (possible, wanted) = (self.span(id), wanted.intersection(self.span(id)));
        if wanted.is_empty() || wanted == possible || self.visits_left == 0 {
            return !wanted.is_empty();
        }
        self.visits_left -= 1;
        let mut keep = |cell: usize, allowed: &dyn Fn(&Masks) -> Mask| {
            masks[cell] &= allowed(masks);
            masks[cell] != 0
        };
        match &self.nodes[id as usize] {
            Node::Cell(cell) => keep(*cell, &|_| wanted.bits_from(0) as Mask),
            Node::Unary(cell, table) => keep(*cell, &|masks| {
                values(masks[*cell])
                    .fold(0, |kept, value| kept | Mask::from(wanted.contains(table[value as usize])) << value)
            }),
            Node::Binary(cells, relations) => (0..2).all(|from| {
                keep(cells[1 - from], &|masks| {
                    let (some, all) = relations[from].partners_of_some_and_all(masks[cells[from]]);
                    if wanted == Span::TRUE { some } else { !all }
                })
            }),
            Node::Gate(gate, _) => self.gate(gate, wanted, masks),
        }
    }

    fn span(&self, id: Id) -> Span {
        self.spans[id as usize]
    }

    /// `wanted` is some, and not all, of the gate's values.
    fn gate(&mut self, Gate { op, inputs }: &Gate, wanted: Span, masks: &mut Masks) -> bool {
        let (first, last) = (inputs[0], inputs[inputs.len() - 1]);
        let (a, b, is_true) = (self.span(first), self.span(last), wanted == Span::TRUE);
        let mut both = |x: Span, y: Span| self.narrow(first, x, masks) && self.narrow(last, y, masks);
        match op {
            Op::Constant(_) | Op::Cell(_) => true,
            Op::Equal if is_true => both(b, a),
            Op::Equal => {
                both(if b.is_point() { a.without(b.low) } else { a }, if a.is_point() { b.without(a.low) } else { b })
            }
            Op::Less if is_true => both(Span::between(a.low, b.high - 1), Span::between(a.low + 1, b.high)),
            Op::Less => both(Span::between(b.low, a.high), Span::between(b.low, a.high)),
            Op::Divide | Op::Remainder if a.is_exact() && b.is_exact() && a.count() * b.count() <= MOST_PAIRS => {
                let fits = |x, y| wanted.contains(if *op == Op::Divide { divide(x, y) } else { remainder(x, y) });
                both(a.filter(|x| b.values().any(|y| fits(x, y))), b.filter(|y| a.values().any(|x| fits(x, y))))
            }
            Op::Divide if b.is_point() && b.low > 0 => {
                both(Span::between(wanted.low.saturating_mul(b.low), (wanted.high + 1).saturating_mul(b.low) - 1), b)
            }
            Op::Divide | Op::Remainder => true,
            Op::Not => self.narrow(first, Span::condition(is_true, !is_true), masks),
            Op::Abs if a.is_exact() => self.narrow(first, a.filter(|x| wanted.contains(x.abs())), masks),
            Op::Abs => {
                self.either(2, masks, |this, sign, masks| this.narrow(first, wanted.times([1, -1][sign]), masks))
            }
            Op::All | Op::Any if is_true == (*op == Op::All) => {
                inputs.iter().all(|&input| self.narrow(input, wanted, masks))
            }
            Op::All | Op::Any => self.one_of(inputs, wanted, masks),
            Op::Min | Op::Max => {
                let reach = |x: Span| if *op == Op::Min { (wanted.low, x.high) } else { (x.low, wanted.high) };
                inputs.iter().all(|&input| {
                    let (low, high) = reach(self.span(input));
                    self.narrow(input, Span::between(low, high), masks)
                }) && self.one_of(inputs, wanted, masks)
            }
            Op::Cases => self.either(inputs.len() / 2, masks, |this, case, masks| {
                !wanted.intersection(this.span(inputs[2 * case + 1])).is_empty()
                    && this.narrow(inputs[2 * case], Span::TRUE, masks)
                    && this.narrow(inputs[2 * case + 1], wanted, masks)
            }),
            Op::Distinct if is_true => inputs.iter().all(|&input| {
                let others = inputs.iter().filter(|&&other| other != input).map(|&other| self.span(other));
                let left =
                    others.filter(|other| other.is_point()).fold(self.span(input), |left, x| left.without(x.low));
                self.narrow(input, left, masks)
            }),
            Op::Distinct => true,
            Op::Linear(weights, constant) => self.linear(inputs, weights, *constant, wanted, masks),
            Op::Product => self.product(inputs, wanted, masks),
        }
    }

    fn one_of(&mut self, inputs: &[Id], wanted: Span, masks: &mut Masks) -> bool {
        let is_open = |input: &Id| !wanted.intersection(self.span(*input)).is_empty();
        let open: SmallVec<[Id; 16]> = inputs.iter().copied().filter(is_open).collect();
        match open[..] {
            [only] => self.narrow(only, wanted, masks),
            _ => self.either(open.len(), masks, |this, index, masks| this.narrow(open[index], wanted, masks)),
        }
    }

    /// Keeps the candidates that any one of `count` branches keeps.
    fn either(
        &mut self,
        count: usize,
        masks: &mut Masks,
        branch: impl Fn(&mut Self, usize, &mut Masks) -> bool,
    ) -> bool {
        let (mut kept, mut trial): (Option<Masks>, _) = (None, Masks::from_slice(masks));
        for index in 0..count {
            if branch(self, index, &mut trial) {
                let kept = kept.get_or_insert_with(|| Masks::from_slice(&trial));
                kept.iter_mut().zip(&trial).for_each(|(kept, mask)| *kept |= mask);
                if kept == masks {
                    return true;
                }
            }
            trial.copy_from_slice(masks);
        }
        kept.map(|kept| *masks = kept).is_some()
    }

    /// Each term is narrowed by the bounds of the others, as they are once the heavier ones have been narrowed.
    fn linear(&mut self, inputs: &[Id], weights: &[i64], constant: i64, wanted: Span, masks: &mut Masks) -> bool {
        let ends = |span: Span, weight: i64| {
            if weight > 0 { (span.low * weight, span.high * weight) } else { (span.high * weight, span.low * weight) }
        };
        let (mut low, mut high) = (constant, constant);
        for (&input, &weight) in inputs.iter().zip(weights) {
            let (least, most) = ends(self.span(input), weight);
            (low, high) = (low + least, high + most);
        }
        let has_gaps = wanted != Span::between(wanted.low, wanted.high);
        for (&input, &weight) in inputs.iter().zip(weights) {
            let span = self.span(input);
            let (least, most) = ends(span, weight);
            let (rest_low, rest_high) = (low - least, high - most);
            let (from, to) = (wanted.low - rest_high, wanted.high - rest_low);
            if span.is_point() || from <= least && most <= to && !has_gaps {
                continue;
            }
            let (from, to) = if weight > 0 { (from, to) } else { (-to, -from) };
            let mut left = Span::between(-divide(-from, weight.abs()), divide(to, weight.abs())).intersection(span);
            if has_gaps {
                let sums = |x: i64| Span::between(rest_low + x * weight, rest_high + x * weight);
                left = left.filter(|x| !sums(x).intersection(wanted).is_empty());
            }
            if !self.narrow(input, left, masks) {
                return false;
            }
            let (least, most) = ends(left, weight);
            (low, high) = (rest_low + least, rest_high + most);
        }
        true
    }

    fn product(&mut self, inputs: &[Id], wanted: Span, masks: &mut Masks) -> bool {
        (0..inputs.len()).all(|index| {
            let others = inputs.iter().enumerate().filter(|&(other, _)| other != index).map(|(_, &id)| self.span(id));
            let known =
                others.clone().filter(|other| other.is_point()).fold(1i64, |known, x| known.wrapping_mul(x.low));
            let rest = others.fold(Span::TRUE, product);
            let fits = |x: i64| match wanted.low {
                target if wanted.is_point() && x != 0 && known != 0 => {
                    target % x == 0 && target / x % known == 0 && rest.contains(target / x)
                }
                _ => !product(Span::point(x), rest).intersection(wanted).is_empty(),
            };
            self.narrow(inputs[index], self.span(inputs[index]).filter(fits), masks)
        })
    }
}
