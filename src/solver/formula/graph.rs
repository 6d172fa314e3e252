//! Numbers that depend on digits, as gates. What is known is folded at once, and equal gates are one gate.

use foldhash::HashMap;
use foldhash::fast::FixedState;
use indexmap::IndexMap;
use smallvec::{SmallVec, smallvec};

use crate::solver::mask::Mask;

const MAX_STEPS: usize = 3_000_000;
const MAX_GATES: usize = 500_000;
/// Leaves room to add and subtract a few such numbers.
pub(in crate::solver) const MAX_NUMBER: i64 = 1_000_000_000_000_000_000;
/// Bounds the recursion of all that walks gates.
const MAX_DEPTH: u16 = 200;

/// A number, or a condition as 0 or 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::solver) enum Term {
    Known(i64),
    Open(Id),
}

/// A gate's place. Its inputs come before it.
pub(in crate::solver) type Id = u32;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::solver) struct Gate {
    pub op: Op,
    pub inputs: SmallVec<[Id; 4]>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(in crate::solver) enum Op {
    Constant(i64),
    Cell(usize),
    /// A weight for each input, the heaviest first, and a constant.
    Linear(SmallVec<[i64; 2]>, i64),
    Product,
    Divide,
    Remainder,
    Abs,
    Min,
    Max,
    Equal,
    Less,
    Not,
    All,
    Any,
    Distinct,
    /// A condition and a value, again and again. Exactly one of the conditions holds.
    Cases,
}

/// The cells on which a gate depends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::solver) enum Support {
    None,
    One(usize),
    Two(usize, usize),
    Many,
}

#[derive(Clone, Copy)]
pub(in crate::solver) struct Facts {
    pub low: i64,
    pub high: i64,
    pub support: Support,
    depth: u16,
}

#[derive(Default)]
pub(in crate::solver) struct Graph {
    gates: IndexMap<Gate, Facts, FixedState>,
    steps: usize,
    /// Gates that were made, and that were copied into primitives.
    size: usize,
    /// The first limit that was passed. Terms mean nothing from then on.
    excess: Option<&'static str>,
    /// The items of each `variety` that no digit filters.
    pub(super) varieties: HashMap<Term, Vec<Term>>,
}

/// What some formulas have counted for against the limits.
#[derive(Clone, Copy, Default)]
pub(in crate::solver) struct Cost {
    pub steps: usize,
    pub gates: usize,
}

impl Term {
    pub const FALSE: Self = Self::Known(0);
    pub const TRUE: Self = Self::Known(1);

    pub fn known(self) -> Option<i64> {
        if let Self::Known(number) = self { Some(number) } else { None }
    }
}

impl From<bool> for Term {
    fn from(truth: bool) -> Self {
        Self::Known(truth.into())
    }
}

impl Support {
    fn with(self, other: Self) -> Self {
        let add = |support, cell| match support {
            Self::None => Self::One(cell),
            Self::One(a) | Self::Two(a, _) | Self::Two(_, a) if a == cell => support,
            Self::One(a) => Self::Two(a, cell),
            _ => Self::Many,
        };
        match other {
            Self::None => self,
            Self::One(a) => add(self, a),
            Self::Two(a, b) => add(add(self, a), b),
            Self::Many => other,
        }
    }
}

/// As Python divides, rounding down; 0 for a divisor of 0.
pub(in crate::solver) fn divide(a: i64, b: i64) -> i64 {
    a.checked_div(b).map_or(0, |quotient| quotient - i64::from(a % b != 0 && (a < 0) != (b < 0)))
}

/// With the sign of the divisor, as in Python; 0 for a divisor of 0.
pub(in crate::solver) fn remainder(a: i64, b: i64) -> i64 {
    if b == 0 { 0 } else { a - b * divide(a, b) }
}

impl Graph {
    pub fn gate(&self, id: Id) -> (&Gate, &Facts) {
        self.gates.get_index(id as usize).expect("ids come from this graph")
    }

    /// Fails once a limit has been passed.
    pub fn check(&self) -> Result<(), String> {
        self.excess.map_or(Ok(()), |excess| Err(excess.into()))
    }

    /// Pays for work before it is done.
    pub fn spend(&mut self, steps: usize) -> Result<(), String> {
        self.steps = self.steps.saturating_add(steps);
        self.limit(self.steps <= MAX_STEPS, "the puzzle's formulas take more than 3,000,000 steps to work out");
        self.check()
    }

    pub fn cost_since(&self, before: Cost) -> Cost {
        Cost { steps: self.steps - before.steps, gates: self.size - before.gates }
    }

    pub fn grow(&mut self, gates: usize) {
        self.size += gates;
        self.limit(self.size <= MAX_GATES, "the puzzle's formulas come to more than 500,000 operations on digits");
    }

    pub fn bounds(&self, term: Term) -> (i64, i64) {
        match term {
            Term::Known(number) => (number, number),
            Term::Open(id) => (self.gate(id).1.low, self.gate(id).1.high),
        }
    }

    pub fn known(&mut self, number: i128) -> Term {
        let fits = number.abs() <= MAX_NUMBER.into();
        self.limit(fits, "a number here may be larger than 10^18");
        Term::Known(if fits { number as i64 } else { 0 })
    }

    pub fn cell(&mut self, number: usize, domain: Mask) -> Term {
        self.add(Op::Cell(number), &[], (domain.trailing_zeros().into(), domain.ilog2().into()))
    }

    pub fn sum(&mut self, terms: impl IntoIterator<Item = Term>) -> Term {
        self.linear(terms.into_iter().map(|term| (1, term)))
    }

    /// Weights and terms.
    pub fn linear(&mut self, parts: impl IntoIterator<Item = (i64, Term)>) -> Term {
        let (mut terms, mut constant) = (SmallVec::<[(Id, i128); 8]>::new(), 0i128);
        for (weight, term) in parts {
            let weight = i128::from(weight);
            match term {
                Term::Known(number) => constant = constant.saturating_add(weight * i128::from(number)),
                Term::Open(id) => match self.gate(id).0 {
                    Gate { op: Op::Linear(weights, own), inputs } if self.excess.is_none() => {
                        terms.extend(inputs.iter().zip(weights).map(|(&id, &own)| (id, weight * i128::from(own))));
                        constant = constant.saturating_add(weight * i128::from(*own));
                        self.spend(weights.len()).unwrap_or_default();
                    }
                    _ => terms.push((id, weight)),
                },
            }
        }
        if terms.is_empty() {
            return self.known(constant.max(-i128::MAX));
        }
        terms.sort_by_key(|&(id, _)| id);
        terms.dedup_by(|later, earlier| {
            earlier.1 = earlier.1.saturating_add(if later.0 == earlier.0 { later.1 } else { 0 });
            later.0 == earlier.0
        });
        terms.retain(|(_, weight)| *weight != 0);
        terms.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight.unsigned_abs()));
        let (mut low, mut high, mut reach) = (constant, constant, constant.saturating_abs());
        for &(id, weight) in &terms {
            let facts = self.gate(id).1;
            let [a, b] = [facts.low, facts.high].map(|end| weight.saturating_mul(end.into()));
            (low, high) = (low.saturating_add(a.min(b)), high.saturating_add(a.max(b)));
            reach = reach.saturating_add(a.saturating_abs().max(b.saturating_abs()));
        }
        match terms[..] {
            // No part of the sum may pass the limit either.
            _ if reach > MAX_NUMBER.into() => self.known(reach),
            [(id, 1)] if constant == 0 => Term::Open(id),
            _ => {
                let op = Op::Linear(terms.iter().map(|&(_, weight)| weight as i64).collect(), constant as i64);
                self.add(op, &terms.iter().map(|&(id, _)| Term::Open(id)).collect::<SmallVec<[_; 8]>>(), (low, high))
            }
        }
    }

    pub fn product(&mut self, factors: &[Term]) -> Term {
        let times = |product: i128, factor: i64| product.saturating_mul(factor.into()).max(-i128::MAX);
        let scale = factors.iter().filter_map(|factor| factor.known()).fold(1, times);
        let Some(scale) = self.known(scale).known().filter(|&scale| scale != 0) else { return Term::Known(0) };
        let open: SmallVec<[Term; 4]> = factors.iter().copied().filter(|factor| factor.known().is_none()).collect();
        let product = match open[..] {
            [] => return Term::Known(scale),
            [only] => only,
            _ => {
                let bounds = open.iter().fold((1, 1), |(low, high), &factor| {
                    let (a, b) = self.bounds(factor);
                    let ends = [times(low, a), times(low, b), times(high, a), times(high, b)];
                    (ends.into_iter().fold(ends[0], i128::min), ends.into_iter().fold(ends[0], i128::max))
                });
                self.add(Op::Product, &open, bounds)
            }
        };
        self.linear([(scale, product)])
    }

    pub fn divide(&mut self, a: Term, b: Term) -> Term {
        let ((low, high), (least, most)) = (self.bounds(a), self.bounds(b));
        let reach = low.abs().max(high.abs());
        let (low, high) = match least {
            1.. => (divide(low, least).min(divide(low, most)), divide(high, least).max(divide(high, most))),
            _ if low == high && least == most => (divide(low, least), divide(low, least)),
            _ => (-reach, reach),
        };
        self.add(Op::Divide, &[a, b], (low.into(), high.into()))
    }

    pub fn remainder(&mut self, a: Term, b: Term) -> Term {
        if let (Term::Known(a), Term::Known(b)) = (a, b) {
            return Term::Known(remainder(a, b));
        }
        let (least, most) = self.bounds(b);
        self.add(Op::Remainder, &[a, b], ((least + 1).min(0).into(), (most - 1).max(0).into()))
    }

    pub fn abs(&mut self, a: Term) -> Term {
        match self.bounds(a) {
            (0.., _) => a,
            (_, ..=0) => self.linear([(-1, a)]),
            (low, high) => self.add(Op::Abs, &[a], (0, high.max(-low).into())),
        }
    }

    /// `op` is `Min` or `Max`, which of nothing is 0.
    pub fn extreme(&mut self, op: Op, terms: &[Term]) -> Term {
        let pick = if op == Op::Min { i64::min } else { i64::max };
        let bounds = terms.iter().map(|&term| self.bounds(term)).reduce(|a, b| (pick(a.0, b.0), pick(a.1, b.1)));
        let (low, high) = bounds.unwrap_or_default();
        if let [only] = terms { *only } else { self.add(op, terms, (low.into(), high.into())) }
    }

    pub fn equal(&mut self, a: Term, b: Term) -> Term {
        let (a, b) = if a.known().is_some() { (b, a) } else { self.sides(a, b) };
        let ((low, high), (least, most)) = (self.bounds(a), self.bounds(b));
        match b {
            _ if a == b => Term::TRUE,
            _ if high < least || most < low => Term::FALSE,
            Term::TRUE if (low, high) == (0, 1) => a,
            Term::FALSE if (low, high) == (0, 1) => self.not(a),
            Term::TRUE if let Some(items) = self.varieties.remove(&a) => {
                // Each pair is a condition of its own, which prunes far better than a count.
                let pairs =
                    (1..items.len()).flat_map(|later| (later.saturating_sub(4)..later).map(move |i| (i, later)));
                let equalities: Vec<_> = pairs.map(|(i, j)| self.equal(items[i], items[j])).collect();
                self.all(equalities)
            }
            Term::Known(count) if self.varieties.get(&a).is_some_and(|items| items.len() as i64 == count) => {
                let items = self.varieties[&a].clone();
                self.distinct(&items)
            }
            _ => self.add(Op::Equal, &[a, b], (0, 1)),
        }
    }

    pub fn less(&mut self, a: Term, b: Term) -> Term {
        let (a, b) = self.sides(a, b);
        let ((low, high), (least, most)) = (self.bounds(a), self.bounds(b));
        let bounds = if a == b { (0, 0) } else { ((high < least).into(), (low < most).into()) };
        self.add(Op::Less, &[a, b], bounds)
    }

    /// Whether it is not 0.
    pub fn truth(&mut self, a: Term) -> Term {
        if let (0..=1, 0..=1) = self.bounds(a) {
            return a;
        }
        let is_zero = self.equal(a, Term::FALSE);
        self.not(is_zero)
    }

    /// This and the rest take conditions.
    pub fn not(&mut self, a: Term) -> Term {
        match a {
            Term::Known(truth) => (truth == 0).into(),
            Term::Open(id) if self.gate(id).0.op == Op::Not => Term::Open(self.gate(id).0.inputs[0]),
            Term::Open(_) => self.add(Op::Not, &[a], (0, 1)),
        }
    }

    pub fn all(&mut self, conditions: impl IntoIterator<Item = Term>) -> Term {
        self.junction(Op::All, Term::TRUE, conditions)
    }

    pub fn any(&mut self, conditions: impl IntoIterator<Item = Term>) -> Term {
        self.junction(Op::Any, Term::FALSE, conditions)
    }

    pub fn distinct(&mut self, terms: &[Term]) -> Term {
        self.add(Op::Distinct, terms, (0, 1))
    }

    pub fn choose(&mut self, condition: Term, a: Term, b: Term) -> Term {
        let otherwise = self.not(condition);
        self.cases(&[(condition, a), (otherwise, b)])
    }

    /// Exactly one of the conditions must hold, whatever the digits.
    pub fn cases(&mut self, cases: &[(Term, Term)]) -> Term {
        let open = || cases.iter().filter(|(condition, _)| *condition != Term::FALSE);
        let first = open().next().map_or(Term::FALSE, |&(_, value)| value);
        if let Some(&(_, value)) = cases.iter().find(|(condition, _)| *condition == Term::TRUE) {
            return value;
        } else if open().all(|&(_, value)| value == first) {
            return first;
        }
        let bounds = open().map(|&(_, value)| self.bounds(value)).reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let (low, high) = bounds.unwrap_or_default();
        let inputs: Vec<_> = open().flat_map(|&(condition, value)| [condition, value]).collect();
        self.add(Op::Cases, &inputs, (low.into(), high.into()))
    }

    /// Two sides of a comparison. Sums are brought to one side, so that what they share cancels.
    fn sides(&mut self, a: Term, b: Term) -> (Term, Term) {
        let (Term::Open(first), Term::Open(second)) = (a, b) else { return (a, b) };
        let is_sum = |id| matches!(self.gate(id).0.op, Op::Linear(..));
        if is_sum(first) || is_sum(second) { (self.linear([(1, a), (-1, b)]), Term::FALSE) } else { (a, b) }
    }

    fn junction(&mut self, op: Op, neutral: Term, conditions: impl IntoIterator<Item = Term>) -> Term {
        let mut open: SmallVec<[Term; 8]> = smallvec![];
        for condition in conditions.into_iter().filter(|&condition| condition != neutral) {
            if condition.known().is_some() {
                return condition;
            }
            open.push(condition);
        }
        open.dedup();
        match open[..] {
            [] => neutral,
            [only] => only,
            _ => self.add(op, &open, (0, 1)),
        }
    }

    fn add(&mut self, op: Op, inputs: &[Term], (low, high): (i128, i128)) -> Term {
        let reach = low.saturating_abs().max(high.saturating_abs());
        if low == high || reach > MAX_NUMBER.into() || self.excess.is_some() {
            return self.known(if low == high { low } else { reach });
        }
        let support = if let Op::Cell(cell) = op { Support::One(cell) } else { Support::None };
        let mut facts = Facts { low: low as i64, high: high as i64, support, depth: 0 };
        let mut gate = Gate { op, inputs: SmallVec::with_capacity(inputs.len()) };
        for &input in inputs {
            let id = match input {
                Term::Open(id) => id,
                Term::Known(number) => self.intern(
                    Gate { op: Op::Constant(number), inputs: smallvec![] },
                    Facts { low: number, high: number, support: Support::None, depth: 0 },
                ),
            };
            let of_input = self.gate(id).1;
            (facts.support, facts.depth) = (facts.support.with(of_input.support), facts.depth.max(of_input.depth + 1));
            gate.inputs.push(id);
        }
        self.limit(facts.depth <= MAX_DEPTH, "operations on digits nest too deeply here");
        Term::Open(self.intern(gate, facts))
    }

    fn intern(&mut self, gate: Gate, facts: Facts) -> Id {
        let size = 1 + gate.inputs.len() / 4;
        let (index, old) = self.gates.insert_full(gate, facts);
        self.grow(if old.is_none() { size } else { 0 });
        index as Id
    }

    fn limit(&mut self, is_kept: bool, excess: &'static str) {
        self.excess = self.excess.or((!is_kept).then_some(excess));
    }
}
