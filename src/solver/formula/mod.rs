//! Formulas on a board. One walk serves twice: with the digits known it gives the checker a plain answer, and with the
//! digits open it leaves a graph of gates, which `lower` turns into primitives.

mod aggregate;
mod evaluate;
mod functions;
pub(super) mod graph;
mod lower;
mod memory;
mod operators;
mod scene;
mod sites;
mod value;

use std::fmt;

use self::evaluate::Evaluator;
use self::graph::{Cost, Graph, Term};
use self::lower::Lowering;
pub(super) use self::lower::Part;
pub(crate) use self::memory::Memory;
use self::scene::Scene;
use self::sites::Site;
use super::{Fault, Violation};
use crate::puzzle::formula::Formula;
use crate::puzzle::rule::released;
use crate::puzzle::{Cell, Clue, Constraint, Digits, Puzzle};

/// Up to so many choices of liars are tried one by one, each with all the strength of its true clues.
const MOST_WAYS_TO_LIE: usize = 1_000;

/// What one mark, or the lack of one, asks of the digits.
pub(super) struct Demand<'a> {
    pub source: Source<'a>,
    pub parts: Vec<Part>,
}

/// What a demand comes from.
#[derive(Clone)]
pub(super) enum Source<'a> {
    Site(Site<'a>),
    /// All the figures of this clue's rule, of which some are false.
    Liars(&'a Clue, Vec<Cell>),
}

/// Figures of which `count` are false.
pub(super) struct Lies {
    pub count: usize,
    /// What each asks if it is true, and if it is false.
    pub figures: Vec<[Vec<Part>; 2]>,
}

/// All that a puzzle's formulas ask.
#[derive(Default)]
pub(super) struct Demands<'a> {
    pub each: Vec<Demand<'a>>,
    /// A demand's place in that list, and the cases into which it can be split.
    pub lies: Option<(usize, Lies)>,
}

/// Effort, in gates that a circuit works out in the same time.
pub(super) struct Allowance {
    pub most: u64,
    pub spent: u64,
}

impl Allowance {
    fn pay(&mut self, Cost { steps, gates }: Cost) {
        self.spent += (3 * steps + 8 * gates) as u64;
    }
}

/// The clues of those released constraints that are now rule files. `Demands` borrow them.
pub(super) fn translated(puzzle: &Puzzle) -> Vec<Clue> {
    puzzle.constraints.iter().filter_map(released::as_clue).collect()
}

/// Grounds each formula for each of its figures, and lowers it.
pub(super) fn demands<'a>(puzzle: &'a Puzzle, translated: &'a [Clue]) -> Result<Demands<'a>, Fault> {
    let mut no_end = Allowance { most: u64::MAX, spent: 0 };
    demands_within(puzzle, translated, &mut Memory::default(), &mut no_end).map(Option::unwrap_or_default)
}

/// The same, with what `memory` holds. `None` if the allowance is spent before the last figure is begun.
pub(super) fn demands_within<'a>(
    puzzle: &'a Puzzle,
    translated: &'a [Clue],
    memory: &mut Memory,
    allowance: &mut Allowance,
) -> Result<Option<Demands<'a>>, Fault> {
    let mut demands = Demands::default();
    let sites = sites::all(puzzle, translated);
    if sites.is_empty() {
        return Ok(Some(demands));
    }
    let mut walk = Walk { scene: Scene::new(puzzle, None), graph: Graph::default() };
    memory.turn_to(puzzle, walk.scene.domain());
    let mut lowering = Lowering::new(walk.scene.domain());
    let mut lower = |graph: &mut Graph, truth: Term, site: &Site| {
        let parts = lowering.parts(graph, truth);
        graph.check().map(|()| parts).map_err(|cause| Fault::Formula(format!("{site}: {cause}")))
    };
    for group in sites::grouped(&sites) {
        let mut truths = Vec::new();
        for &site in &group {
            let (binding, doubted) = site.formulas();
            let before = walk.graph.cost_since(Cost::default());
            if allowance.spent > allowance.most {
                return Ok(None);
            } else if let Some(known) = memory.recall(site) {
                // The limits are the same as if it were new.
                walk.graph.grow(known.cost.gates);
                walk.graph.spend(known.cost.steps).map_err(|cause| Fault::Formula(format!("{site}: {cause}")))?;
                demands.each.push(Demand { source: Source::Site(site.clone()), parts: known.parts.clone() });
                continue;
            } else if let Some(formula) = binding {
                let truth = walk.truth(formula, site)?;
                let parts = lower(&mut walk.graph, truth, site)?;
                if doubted.is_none() {
                    memory.keep(formula, site, &parts, walk.graph.cost_since(before));
                }
                demands.each.push(Demand { source: Source::Site(site.clone()), parts });
            }
            truths.extend(doubted.map(|formula| walk.truth(formula, site)).transpose()?);
            allowance.pay(walk.graph.cost_since(before));
        }
        let Some(count) = group[0].liars() else { continue };
        if demands.lies.is_none() && ways(truths.len(), count) <= MOST_WAYS_TO_LIE {
            let mut figures = Vec::new();
            for (&truth, site) in truths.iter().zip(&group) {
                let lie = walk.graph.not(truth);
                figures.push([lower(&mut walk.graph, truth, site)?, lower(&mut walk.graph, lie, site)?]);
            }
            demands.lies = Some((demands.each.len(), Lies { count, figures }));
        }
        let truthful = walk.graph.sum(truths.iter().copied());
        let truth = walk.graph.equal(truthful, Term::Known(truths.len() as i64 - count as i64));
        let parts = lower(&mut walk.graph, truth, group[0])?;
        demands.each.push(Demand { source: Source::of_liars(&group), parts });
    }
    Ok(Some(demands))
}

/// The first formula that a filled board breaks, found by plain evaluation.
pub(super) fn check(puzzle: &Puzzle, solution: &Digits) -> Result<(), Violation> {
    let translated = translated(puzzle);
    let sites = sites::all(puzzle, &translated);
    if sites.is_empty() {
        return Ok(());
    }
    let mut walk = Walk { scene: Scene::new(puzzle, Some(solution)), graph: Graph::default() };
    let mut holds = |formula, site: &Site| match walk.truth(formula, site) {
        Ok(truth) => Ok(truth == Term::TRUE),
        Err(fault) => Err(Violation { cells: site.marked_cells(), message: fault.to_string() }),
    };
    let broken =
        |source: Source| Err(Violation { cells: source.cells(), message: format!("the digits break {source}") });
    for group in sites::grouped(&sites) {
        let mut liars = 0;
        for &site in &group {
            let (binding, doubted) = site.formulas();
            if binding.map(|formula| holds(formula, site)).transpose()? == Some(false) {
                return broken(Source::Site(site.clone()));
            }
            liars += usize::from(doubted.map(|formula| holds(formula, site)).transpose()? == Some(false));
        }
        if group[0].liars().is_some_and(|count| count != liars) {
            return broken(Source::of_liars(&group));
        }
    }
    Ok(())
}

/// Whether formulas state this constraint, so that it has no translation or check of its own.
pub(super) fn states(constraint: &Constraint) -> bool {
    constraint.as_clue().is_some() || released::as_clue(constraint).is_some()
}

/// How many ways there are to choose `count` of `all`, if that is not far too many.
fn ways(all: usize, count: usize) -> usize {
    (0..count.min(all)).try_fold(1usize, |ways, i| Some(ways.checked_mul(all - i)? / (i + 1))).unwrap_or(usize::MAX)
}

struct Walk<'a> {
    scene: Scene<'a>,
    graph: Graph,
}

impl Walk<'_> {
    fn truth(&mut self, formula: &Formula, site: &Site) -> Result<Term, Fault> {
        let names = self.scene.names(formula, site);
        let truth = Evaluator { graph: &mut self.graph, scene: &self.scene, names }.condition(&formula.root);
        truth.map_err(|fault| Fault::Formula(format!("{}, for {site}", formula.describe(&fault))))
    }
}

impl<'a> Source<'a> {
    fn of_liars(group: &[&Site<'a>]) -> Self {
        Self::Liars(group[0].clue, group.iter().flat_map(|site| site.marked_cells()).collect())
    }

    pub fn clue(&self) -> &'a Clue {
        match self {
            Self::Site(site) => site.clue,
            Self::Liars(clue, _) => clue,
        }
    }

    pub fn cells(&self) -> Vec<Cell> {
        match self {
            Self::Site(site) => site.marked_cells(),
            Self::Liars(_, cells) => cells.clone(),
        }
    }
}

impl fmt::Display for Source<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Site(site) => site.fmt(f),
            Self::Liars(clue, _) => write!(f, "the count of false clues ({})", clue.rule.title()),
        }
    }
}
