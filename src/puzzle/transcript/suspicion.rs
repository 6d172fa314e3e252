//! Reasons to think that a reading is not what is printed. How much each counts is fitted, and not decided here.

use serde::{Deserialize, Serialize};

use super::Spot;
use crate::puzzle::Doubt;

/// Each has a strength in natural logarithms, which grows with the risk.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cause {
    /// The odds of all the rivals together. Where much is unclear, something may not have been seen at all.
    Haze,
    /// The odds of rivals that the solver has not tried.
    Unchecked,
    /// The odds of another reading that solves too.
    Rival,
    /// The odds against the repairs that were made.
    Repair,
    /// The same for a repair that the solver hardly confirms, such as one that only drops a mark.
    LooseRepair,
    /// The odds of writing at a site where none was read.
    UnreadInk,
    /// The odds of ink that is no mark of the alphabet, or only a part of one.
    StrayInk,
    /// How much ink there is in a cell that was read as empty.
    LeftoverInk,
    /// The odds of an unfamiliar shape at a site that was read as blank.
    StrangeMark,
    /// The odds that a cell is covered or washed out.
    Cover,
    // The rest are certain, and count for more in a haze, which is their strength.
    /// Cells are cut off, or have lost their lines.
    Hidden,
    /// The words speak for other rules.
    Words,
    /// Any other doubt.
    Finding,
    /// There is no solution, or there are many.
    Unsolved,
    /// A mark or a rule is unknown.
    Unsupported,
}

/// A cell or a margin slot that the models are uneasy about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Suspect {
    pub spot: Spot,
    pub cause: Cause,
    pub strength: f32,
}

#[derive(Clone, Debug)]
pub(crate) struct Suspicion {
    pub cause: Cause,
    pub strength: f32,
    /// What a person is told if it counts for enough.
    pub doubt: Doubt,
}

impl Cause {
    pub fn suspicion(self, strength: f32, doubt: Doubt) -> Suspicion {
        Suspicion { cause: self, strength, doubt }
    }
}

/// The strength of several suspicions of one cause: their odds add up.
pub(crate) fn pooled(strengths: impl Iterator<Item = f32>) -> f32 {
    strengths.map(f32::exp).sum::<f32>().ln()
}
