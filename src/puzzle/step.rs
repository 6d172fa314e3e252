//! The steps by which a person would solve a puzzle, and how hard they are.

use std::collections::BTreeMap;
use std::fmt;

use serde::Serialize;

use super::Cell;

/// One deduction. It follows from the rules and the steps before it.
///
/// Digits are written as in a puzzle's givens. A digit that is placed leaves every cell that sees it, and `removes`
/// does not list that.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Step {
    /// What solvers call it, such as `hidden single`. One that had to search is a `trial`.
    pub technique: &'static str,
    /// How hard that is to see.
    pub difficulty: Difficulty,
    /// The cells that it rests on.
    pub cells: Vec<Cell>,
    /// The cells of the rows, columns or regions that it adds up, or that hold its pattern.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub area: Vec<Cell>,
    /// The digits that it places.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub places: BTreeMap<Cell, char>,
    /// The candidates that it removes.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub removes: BTreeMap<Cell, String>,
    /// What was left before it in the open cells that it rests on or changes. A single needs none.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub candidates: BTreeMap<Cell, String>,
    /// The reasoning, in whole sentences.
    pub text: String,
}

/// How hard a step is to see, easiest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Difficulty {
    /// Singles, and what one small figure rules out.
    Easy,
    /// Pointing, pairs, the 45 rule for a cell or two, and what any one figure rules out or must hold.
    Medium,
    /// Larger subsets and sums, fish, wings, and two figures together.
    Hard,
    /// Short chains.
    Expert,
    /// A trial.
    Extreme,
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}

/// A puzzle is as hard as its hardest step.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// That step's difficulty.
    pub difficulty: Difficulty,
    /// Its technique.
    pub technique: &'static str,
    /// Its number, counted from 1.
    pub step: usize,
}

impl fmt::Display for Rating {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: the hardest step is no. {} ({})", self.difficulty, self.step, self.technique)
    }
}
