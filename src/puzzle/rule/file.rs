//! A rule as a TOML file.

use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde_json::Value;
use toml::de::{DeTable, Deserializer};

use super::{Fields, Flaw, Rule};
use crate::puzzle::formula::{Origin, line_and_column};

/// A rule, with what its file holds besides.
#[derive(Debug)]
pub(crate) struct RuleFile {
    pub name: Arc<str>,
    pub rule: Arc<Rule>,
    /// The rule in words, with its usual parameters.
    pub sentence: String,
    pub text: Arc<str>,
    example: OnceLock<Option<Value>>,
}

impl RuleFile {
    /// The error gives the file's `name`, the line, the column and the cause.
    pub fn parse(name: &str, text: &str) -> Result<Self, String> {
        Self::parse_start(name, text, text.len())
    }

    /// For a file that is known to be sound. Most of it is its example, which is read when it is asked for.
    pub(super) fn parse_definition(name: &str, text: &str) -> Result<Self, String> {
        Self::parse_start(name, text, text.find("\n[example]").unwrap_or(text.len()))
    }

    pub(super) fn written_example(&self) -> Option<&Value> {
        self.example.get_or_init(|| Self::parse(&self.name, &self.text).ok()?.example.take()?).as_ref()
    }

    fn parse_start(name: &str, text: &str, length: usize) -> Result<Self, String> {
        let fault = |at: usize, cause: &str| format!("{name}: {}: {cause}", line_and_column(text, at));
        let explain = |error: toml::de::Error| {
            let at = error.span().map_or(0, |span| span.start);
            let line = text[..text.floor_char_boundary(at)].rfind('\n').map_or(0, |end| end + 1);
            let value = text[line..].lines().next().and_then(|line| line.split_once('='));
            let is_curly = value.is_some_and(|(_, value)| value.trim_start().starts_with(['“', '”', '‘', '’']));
            fault(at, if is_curly { "quotes must be straight" } else { error.message() })
        };
        let table = DeTable::parse(&text[..length]).map_err(explain)?;
        let places: Vec<_> = table.get_ref().keys().cloned().collect();
        let mut fields = Fields::deserialize(Deserializer::from(table)).map_err(explain)?;
        let key = |field: &str| places.iter().find(|key| key.get_ref() == field).map_or(0..0, |key| key.span());
        let (file, text): (Arc<str>, Arc<str>) = (name.into(), text.into());
        let origin = |field: &str| {
            let value = text[key(field).end..].trim_start_matches([' ', '\t', '=']);
            let quotes = if value.starts_with("\"\"\"") || value.starts_with("'''") { 3 } else { 1 };
            Origin::File { name: file.clone(), text: text.clone(), start: text.len() - value.len() + quotes }
        };
        // An exported definition stands under its name, and needs no example.
        let (own_name, example) = (fields.name.take(), fields.example.take());
        let own_name = own_name.ok_or_else(|| fault(0, "missing field `name`"))?;
        fields.look.check_words().map_err(|cause| fault(key("look").start, &format!("look: {cause}")))?;
        let rule = Rule::new(&own_name, fields, origin).map_err(|flaw| match flaw {
            Flaw::Field(field, cause) => fault(key(field).start, &format!("{field}: {cause}")),
            Flaw::Formula(message) => message,
        })?;
        let example = if length == text.len() { example.into() } else { OnceLock::new() };
        Ok(Self { name: file, sentence: rule.sentence(&rule.fields.parameters), rule: rule.into(), text, example })
    }
}
