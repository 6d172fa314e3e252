//! A rule file's example, as a puzzle.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::{Rule, RuleFile};
use crate::puzzle::json::{read, read_board};
use crate::puzzle::{Cell, Digits, Puzzle, PuzzleError};

const USUAL_SIZE: u8 = 6;
/// No board is longer.
const MAX_RUN: usize = 64;

impl RuleFile {
    /// The example and its recorded solution. `own` are the other rules that come before the built-in ones.
    pub fn example(&self, own: &[Arc<Rule>]) -> Option<Result<(Puzzle, Option<Digits>), PuzzleError>> {
        Some(self.read_example(self.written_example()?, own).map_err(|error| error.within("example")))
    }

    /// Whether its example is on other symbols than the usual digits, as a rule about blanks must be.
    pub fn needs_other_symbols(&self) -> bool {
        self.text.contains("symbols") && self.written_example().is_some_and(|example| example.get("symbols").is_some())
    }

    fn read_example(&self, example: &Value, own: &[Arc<Rule>]) -> Result<(Puzzle, Option<Digits>), PuzzleError> {
        let mut fields = example.as_object().ok_or_else(|| PuzzleError::new("", "must be a table"))?.clone();
        let size = usize::from(read(&fields, "size")?.unwrap_or(USUAL_SIZE));
        fields.entry("version").or_insert(json!(1));
        fields.entry("title").or_insert(json!(self.rule.title()));
        fields.entry("givens").or_insert_with(|| json!(Digits::new(size, size)));
        let is_own = |item: &Value| item.get("type").is_none_or(|name| *name == *self.rule.name);
        if let Value::Array(listed) = fields.entry("constraints").or_insert(json!([]))
            && self.rule.subject().sort().is_none()
            && !listed.iter().any(is_own)
        {
            listed.push(json!({}));
        }
        for list in ["constraints", "figures"] {
            let items = fields.get_mut(list).and_then(Value::as_array_mut).into_iter().flatten();
            for (index, item) in items.filter_map(Value::as_object_mut).enumerate() {
                spell_out_cells(item).map_err(|error| error.within(format!("{list}[{index}].cells")))?;
                if list == "constraints" {
                    item.entry("type").or_insert(json!(self.rule.name));
                }
            }
        }
        let written = fields.clone();
        fields.retain(|name, _| name != "size" && name != "solution");
        let own = [std::slice::from_ref(&self.rule), own].concat();
        let puzzle = Puzzle::from_value_with(&fields.into(), &own)?;
        if let Some(name) = puzzle.first_foreign_field() {
            return Err(PuzzleError::new(name, "is no field of a puzzle; the rule's own fields go above [example]"));
        }
        let solution = read_board(&written, "solution", puzzle.symbols.as_ref())?;
        Ok((puzzle, solution))
    }
}

/// Turns `"r1c1-r1c3 r2c4"` into a list.
fn spell_out_cells(item: &mut Map<String, Value>) -> Result<(), PuzzleError> {
    let Some(text) = item.get("cells").and_then(Value::as_str) else { return Ok(()) };
    let mut cells = Vec::new();
    for run in text.split([' ', ',', '\n']).map(str::trim).filter(|run| !run.is_empty()) {
        let (first, last) = run.split_once('-').unwrap_or((run, run));
        let (first, last): (Cell, Cell) = (first.parse()?, last.parse()?);
        let (down, right) = first.step_towards(last);
        let ray: Vec<_> = std::iter::successors(Some(first), |cell| cell.offset(down, right)).take(MAX_RUN).collect();
        let end = ray.iter().position(|&cell| cell == last);
        let end = end.ok_or_else(|| PuzzleError::new("", format!("{first} and {last} are not in a straight line")))?;
        cells.extend_from_slice(&ray[..=end]);
    }
    item.insert("cells".into(), json!(cells));
    Ok(())
}
