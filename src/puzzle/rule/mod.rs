//! Rules as data: a formula, and the sort of figure that must meet it.

mod built_in;
mod clue;
mod example;
mod file;
mod parameters;
pub(crate) mod released;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::clue::Clue;
pub(crate) use self::file::RuleFile;
pub(crate) use self::parameters::Printed;
use super::formula::{Attribute, Formula, Function, Name, Origin};
use super::{Colour, Figure, PuzzleError, Shape, Sort};

const MAX_NAME_LETTERS: usize = 64;
const MAX_TEXT_LETTERS: usize = 2_000;
const MAX_TITLES: usize = 32;
const MAX_TITLE_LETTERS: usize = 100;
const MAX_PARAMETERS: usize = 16;

/// One rule's definition, from a rule file or from a puzzle's `rules`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rule {
    pub name: String,
    pub fields: Fields,
    pub holds: Formula,
    pub unmarked: Option<Formula>,
    pub always: Option<Formula>,
}

/// With this, two uses of one definition compare at once.
impl Eq for Rule {}

/// A definition as it is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "the fields of a rule")]
pub(crate) struct Fields {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub titles: Vec<String>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
    pub figure: Subject,
    #[serde(default, skip_serializing_if = "Look::is_plain")]
    pub look: Look,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub parameters: BTreeMap<String, i32>,
    holds: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    unmarked: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub liars: Option<u8>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    always: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    example: Option<Value>,
}

/// What a rule speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Subject {
    Line,
    Thermo,
    Arrow,
    Link,
    Cage,
    Shading,
    Cell,
    Pointer,
    Edge,
    Corner,
    Margin,
    /// The whole grid.
    None,
    /// Printed digits, which may then be false.
    Given,
}

/// How a rule's figures are drawn where they do not say.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Look {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
}

/// What is wrong with a definition.
enum Flaw {
    /// A field, and the cause.
    Field(&'static str, String),
    /// A message that has its place already.
    Formula(String),
}

impl Look {
    fn is_plain(&self) -> bool {
        *self == Self::default()
    }

    /// A puzzle keeps a colour or shape that has no drawing, but in a rule file it is a slip.
    fn check_words(&self) -> Result<(), String> {
        match (&self.colour, &self.shape) {
            (Some(colour), _) if !colour.is_known() => Err(format!("there is no colour {:?}", colour.as_str())),
            (_, Some(Shape::Named(word))) => Err(format!("there is no shape {word:?}")),
            _ => Ok(()),
        }
    }
}

impl Subject {
    /// What it is printed as, if it has marks of its own.
    pub fn sort(self) -> Option<Sort> {
        Some(match self {
            Self::Line => Sort::Line,
            Self::Thermo => Sort::Thermo,
            Self::Arrow => Sort::Arrow,
            Self::Link => Sort::Link,
            Self::Cage => Sort::Cage,
            Self::Shading => Sort::Shading,
            Self::Cell => Sort::Cell,
            Self::Pointer => Sort::Pointer,
            Self::Edge => Sort::Edge,
            Self::Corner => Sort::Corner,
            Self::Margin => Sort::Margin,
            Self::None | Self::Given => return None,
        })
    }
}

impl Rule {
    /// A definition in puzzle JSON.
    pub(super) fn from_value(name: &str, value: &Value) -> Result<Self, PuzzleError> {
        let path = format!("rules.{}", name.chars().take(MAX_NAME_LETTERS).collect::<String>());
        let fields = super::json::read_value(value).map_err(|error| error.within(&path))?;
        Self::new(name, fields, |field| Origin::Field(format!("{path}.{field}"))).map_err(|flaw| match flaw {
            Flaw::Field(field, cause) => PuzzleError::new(field, cause).within(&path),
            Flaw::Formula(message) => {
                let (field, rest) = message.split_at(path.len() + message[path.len()..].find(": ").unwrap_or(0));
                PuzzleError::new(field, rest.trim_start_matches(": "))
            }
        })
    }

    fn new(name: &str, fields: Fields, origin: impl Fn(&str) -> Origin) -> Result<Self, Flaw> {
        fields.check(name).map_err(|(field, cause)| Flaw::Field(field, cause))?;
        let parameters: Vec<&str> = fields.parameters.keys().map(String::as_str).collect();
        let parse = |field, text: &String| Formula::parse(text, &parameters, origin(field)).map_err(Flaw::Formula);
        let holds = parse("holds", &fields.holds)?;
        let unmarked = fields.unmarked.as_ref().map(|text| parse("unmarked", text)).transpose()?;
        let always = fields.always.as_ref().map(|text| parse("always", text)).transpose()?;
        Ok(Self { name: name.into(), fields, holds, unmarked, always })
    }

    pub fn subject(&self) -> Subject {
        self.fields.figure
    }

    /// Its first title, or else its name.
    pub fn title(&self) -> String {
        self.fields.titles.first().cloned().unwrap_or_else(|| self.name.replace('_', " "))
    }

    /// Whether what is written on its figures matters to it.
    pub fn reads_labels(&self) -> bool {
        use Name::*;
        let is_read = |formula: &Formula| [Label, Value, Numbers, Digits, Labels, Values].map(|n| formula.reads(n));
        [&self.holds].into_iter().chain(&self.always).flat_map(is_read).any(|is_read| is_read)
    }

    /// The fields of a constraint, apart from its cells, that change what it asks.
    fn fields_read(&self) -> impl Iterator<Item = &'static str> {
        let fields = [
            ("label", self.reads_labels()),
            ("colour", self.holds.reads(Name::Colour)),
            ("shape", self.holds.reads(Name::Shape)),
            ("exhaustive", self.unmarked.is_some()),
            ("parameters", !self.fields.parameters.is_empty()),
        ];
        fields.into_iter().filter_map(|(name, is_read)| is_read.then_some(name))
    }

    /// Whether it looks at a figure that is not its own, and leaves nothing about that figure unread.
    pub fn sees(&self, figure: &Figure) -> bool {
        let mut formulas = [&self.holds].into_iter().chain(&self.unmarked).chain(&self.always);
        figure.label.is_empty()
            && formulas.any(|formula| match figure.sort {
                Sort::Shading => formula.asks(Attribute::Shaded),
                Sort::Cage => formula.calls(Function::Around),
                Sort::Edge => formula.calls(Function::Marked),
                _ => false,
            })
    }
}

impl Fields {
    fn check(&self, name: &str) -> Result<(), (&'static str, String)> {
        let require = |field, holds: bool, cause: String| if holds { Ok(()) } else { Err((field, cause)) };
        let is_name = (1..=MAX_NAME_LETTERS).contains(&name.chars().count())
            && name.chars().all(|letter| letter.is_alphanumeric() || "_-".contains(letter));
        require("name", is_name, format!("must be 1 to {MAX_NAME_LETTERS} letters, digits, _ and -"))?;
        require("name", name != "unknown", "\"unknown\" is kept for marks that have no rule".into())?;
        require("text", self.text.chars().count() <= MAX_TEXT_LETTERS, format!("has over {MAX_TEXT_LETTERS} letters"))?;
        let are_titles = self.titles.len() <= MAX_TITLES
            && self.titles.iter().all(|title| title.chars().count() <= MAX_TITLE_LETTERS);
        require("titles", are_titles, format!("may be {MAX_TITLES}, of up to {MAX_TITLE_LETTERS} letters"))?;
        let look = [self.look.colour.as_ref().map_or("", Colour::as_str), &self.look.label];
        require("look", look.iter().all(|text| text.chars().count() <= 40), "has a word of over 40 letters".into())?;
        require("parameters", self.parameters.len() <= MAX_PARAMETERS, format!("may be {MAX_PARAMETERS} at most"))?;
        for parameter in self.parameters.keys() {
            require("parameters", Name::named(parameter).is_none(), format!("the name `{parameter}` is taken"))?;
        }
        use Subject::*;
        let has_places = matches!(self.figure, Cell | Shading | Edge | Corner | Margin | Pointer | Line);
        let cause = "needs the figure cell, shading, edge, corner, margin, pointer or line";
        require("unmarked", self.unmarked.is_none() || has_places, cause.into())?;
        require("always", self.always.is_none() || self.liars.is_some(), "goes with `liars`".into())
    }
}
