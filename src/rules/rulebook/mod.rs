//! The kinds that are known: the built-in ones, and a user's own.

mod examples;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, PoisonError};

use itertools::Itertools;
use serde_json::json;

use super::kinds::{self, Kind};
use crate::puzzle::rule::{Rule, RuleFile};
use crate::puzzle::{Clue, Constraint, Puzzle};
use crate::{Error, Limit};

/// The kinds that users have loaded, by file name and text. They last as long as the program, as every [`Kind`] does.
static LOADED: Mutex<BTreeMap<(String, String), &'static Kind>> = Mutex::new(BTreeMap::new());

/// The built-in kinds, and any rule files that have been added. Those replace built-in kinds of the same name.
///
/// ```
/// use gridlift::{Options, Reader, Status};
///
/// let mut options = Options::default();
/// options.rulebook.add("times.toml", b"name = 'times'\nfigure = 'cage'\nholds = 'prod(cells) == value'")?;
/// let json = br#"{"version": 1, "givens": ["1...", "..2.", ".3..", "...."],
///     "constraints": [{"type": "times", "cells": ["r4c1", "r4c3"], "label": "12"}]}"#;
/// let report = Reader::new().read("small.json", json, &options)?;
/// assert_eq!((report.puzzles[0].status, &report.puzzles[0].kinds[..]), (Status::Solved, &["times"][..]));
/// # Ok::<(), gridlift::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Rulebook {
    own: Vec<&'static Kind>,
}

impl Rulebook {
    /// Adds the kind in a rule file, in place of any of the same name. `file_name` only goes into messages.
    ///
    /// Each different file is kept until the program ends. Rules from strangers belong in their puzzle's `rules`.
    ///
    /// # Errors
    ///
    /// If the file is malformed. The error names the file, the line, the column and the cause.
    pub fn add(&mut self, file_name: &str, bytes: &[u8]) -> Result<&'static Kind, Error> {
        let refusal = |cause: &dyn std::fmt::Display| Error::Rule(format!("{file_name}: {cause}"));
        Limit::RuleBytes.check(bytes.len() as u64).map_err(|error| refusal(&error))?;
        let (text, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        if is_malformed {
            return Err(refusal(&"a rule file must be saved as UTF-8"));
        }
        let file = RuleFile::parse(file_name, &text).map_err(Error::Rule)?;
        let mut loaded = LOADED.lock().unwrap_or_else(PoisonError::into_inner);
        let kind = *loaded.entry((file_name.into(), text.into())).or_insert_with(|| Kind::interned(file));
        self.own.retain(|other| other.name() != kind.name());
        self.own.push(kind);
        Ok(kind)
    }

    /// Every kind: the added ones, and then the built-in ones that they do not replace.
    pub fn kinds(&self) -> Vec<&'static Kind> {
        self.own.iter().chain(Kind::all().iter().filter(|kind| !self.own.contains(kind))).copied().collect()
    }

    /// Like [`Kind::named`], among these kinds.
    pub fn named(&self, name: &str) -> Result<&'static Kind, Error> {
        self.own.iter().copied().find(|kind| kind.is_called(name)).map_or_else(|| Kind::named(name), Ok)
    }

    /// The kinds whose names, titles or rules hold every word of `query`. Those that are called so come first.
    pub fn search(&self, query: &str) -> Vec<&'static Kind> {
        let query = query.to_lowercase();
        let words = query.split(|letter: char| !letter.is_alphanumeric()).filter(|word| *word != "sudoku");
        let distance = |kind: &'static Kind| {
            let names = format!("{} {}", kind.name(), kind.titles().join(" ")).to_lowercase();
            let rule = kind.rule().to_lowercase();
            let only_in_rule = words.clone().filter(|word| !names.contains(word));
            only_in_rule.map(|word| rule.contains(word).then_some(1)).sum::<Option<usize>>().map(|count| (count, kind))
        };
        self.kinds().into_iter().filter_map(distance).sorted_by_key(|&(count, _)| count).map(|(_, kind)| kind).collect()
    }

    /// Like [`Puzzle::from_json`], for a puzzle that may use the added rules.
    pub fn puzzle_from_json(&self, text: &str) -> Result<Puzzle, Error> {
        let mut puzzle = Puzzle::from_json_with(text, &self.own_rules())?;
        self.apply(&mut puzzle).map(|()| puzzle)
    }

    /// Gives the added rules to the constraints that name them, unless the puzzle has a definition of its own.
    /// A [`Reader`](crate::Reader) does this itself.
    ///
    /// # Errors
    ///
    /// If a constraint does not suit the rule that it names.
    pub fn apply(&self, puzzle: &mut Puzzle) -> Result<(), Error> {
        for rule in self.own_rules() {
            let stated = rule.parameters_in(puzzle.rules_text.as_deref());
            for (index, constraint) in puzzle.constraints.iter_mut().enumerate() {
                let is_open = match &*constraint {
                    Constraint::Defined(clue) => clue.rule.is_built_in(),
                    other => matches!(other, Constraint::Unlisted(_)),
                };
                if is_open && constraint.type_name() == rule.name {
                    // An import may have set a parameter that only the replaced rule has.
                    if let Constraint::Defined(clue) = constraint {
                        clue.parameters.retain(|name, _| rule.fields.parameters.contains_key(name));
                    }
                    let fields = json!(constraint).as_object().cloned().unwrap_or_default();
                    let clue = Clue::read(&rule, &fields, stated.clone());
                    *constraint = clue.map_err(|error| error.within(format!("constraints[{index}]")))?.into();
                }
            }
            kinds::replace_coded(puzzle, &rule);
        }
        Ok(if self.own.is_empty() { Ok(()) } else { puzzle.validate() }?)
    }

    pub(crate) fn own(&self) -> &[&'static Kind] {
        &self.own
    }

    pub(crate) fn own_rules(&self) -> Vec<Arc<Rule>> {
        self.own.iter().filter_map(|kind| Some(kind.file()?.rule.clone())).collect()
    }
}
