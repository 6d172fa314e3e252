//! What a person should check, and what settles it.

use serde::{Deserialize, Serialize};

use super::{Cell, Figure, Symbol};

/// Something that a person should check.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Doubt {
    /// Where to look; empty if the doubt is about the whole puzzle.
    pub cells: Vec<Cell>,
    /// Its cause, for programs.
    pub code: DoubtCode,
    /// What is in doubt.
    pub message: String,
    /// What else it might be, likeliest first.
    pub alternatives: Vec<String>,
    /// The figure that it is about. Changing or removing that figure settles it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub figure: Option<Box<Figure>>,
    /// What was read in its one cell, if it is about a given. Changing that given settles it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub given: Option<char>,
}

// JSON holds no NaN, and gridlift names a figure without its lengths.
impl Eq for Doubt {}

/// The cause of a [`Doubt`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DoubtCode {
    /// A digit or a mark may be another, or none.
    UnclearMark,
    /// A mark may have been overlooked.
    MissedMark,
    /// Cells are covered, washed out or cut off.
    HiddenCells,
    /// The regions that were taken are not quite those that the lines show.
    UnclearRegions,
    /// A marker of an answer line is unclear, or may have been missed.
    UnclearAnswerLine,
    /// Shading may be decoration or a shadow, or may have a meaning.
    UnclearShading,
    /// No known rule explains a figure.
    UnexplainedFigure,
    /// The puzzle states a rule that gridlift does not know.
    UnknownRule,
    /// A rule that nothing on the page states would leave exactly one solution. It was not applied.
    RuleWouldFit,
    /// Other rules fit the marks too.
    OtherRulesFit,
    /// The rules that were applied are not those that were printed or asked for.
    RulesDiffer,
    /// The puzzle has a rule without marks, which a transcript has no place for.
    RuleLeftOut,
    /// Not every plausible reading or meaning could be tried.
    SearchCutShort,
    /// Digits that were taken for givens may be a player's.
    UnclearEntries,
    /// It was recorded without a code, or with one that gridlift does not know.
    #[default]
    #[serde(other)]
    Other,
}

impl Doubt {
    pub(crate) fn new(code: DoubtCode, message: impl Into<String>) -> Self {
        Self { code, message: message.into(), ..Self::default() }
    }

    pub(crate) fn at(self, cells: Vec<Cell>) -> Self {
        Self { cells, ..self }
    }

    pub(crate) fn or_else(self, alternative: impl Into<String>) -> Self {
        Self { alternatives: vec![alternative.into()], ..self }
    }

    pub(crate) fn about(self, figure: Option<&Figure>) -> Self {
        Self { figure: figure.map(|figure| figure.identity().into()), ..self }
    }

    pub(crate) fn about_given(self, given: Symbol) -> Self {
        Self { given: Some(given.to_char()), ..self }
    }
}
