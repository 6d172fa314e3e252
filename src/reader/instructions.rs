//! Rules that stand in another file than their puzzles.

use std::fmt;
use std::sync::Arc;

use crate::puzzle::transcript::{Caption, Example};
#[cfg(feature = "pictures")]
use crate::{rules::wording::states_a_rule, vision::text};

/// The rules of an instruction booklet, by title. [`Reader::read_instructions`](crate::Reader::read_instructions)
/// makes them, for [`Options::instructions`](crate::Options::instructions). A clone is cheap.
#[derive(Clone)]
pub struct Instructions {
    pub(super) name: String,
    pub(super) sections: Arc<[Section]>,
}

/// A title with its rules.
pub(super) struct Section {
    pub caption: Caption,
    pub example: Option<Arc<Example>>,
}

impl Instructions {
    /// The titles that have rules, in the order of the file.
    pub fn titles(&self) -> impl Iterator<Item = &str> {
        self.sections.iter().map(|section| section.caption.title.as_deref().unwrap_or_default())
    }
}

#[cfg(feature = "pictures")]
impl Instructions {
    pub(super) fn section(&self, title: &str, is_exact: bool) -> Option<&Section> {
        let titles = self.titles().zip(self.sections.iter().map(|section| section.caption.is_exact));
        text::same_title((title, is_exact), titles).map(|at| &self.sections[at])
    }

    /// Gives a caption the rules of its title, unless it has its own. Returns the example that goes with them.
    pub(super) fn supply(&self, caption: &mut Caption) -> Option<Arc<Example>> {
        let section = self.section(caption.title.as_deref()?, caption.is_exact)?;
        // A remark such as "Good luck!" stays, but does not stand in for the rules.
        let is_as_plain = !states_a_rule(&section.caption)
            && caption.rules.as_deref().is_some_and(|own| own.lines().any(text::is_instruction));
        if !is_as_plain && !states_a_rule(caption) {
            caption.is_exact = section.caption.is_exact && (caption.is_exact || caption.rules.is_none());
            let texts: Vec<_> = caption.rules.iter().chain(&section.caption.rules).map(String::as_str).collect();
            caption.rules = Some(texts.join("\n"));
        }
        section.example.clone()
    }

    /// The warning for a puzzle that is left with no rules.
    pub(super) fn lack(&self, place: usize, title: Option<&str>) -> String {
        match title {
            Some(title) => format!("{} has no rules for puzzle {place}, {title:?}", self.name),
            None => format!("puzzle {place} has no title by which to find its rules in {}", self.name),
        }
    }
}

impl fmt::Debug for Instructions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let titles: Vec<_> = self.titles().collect();
        let examples = self.sections.iter().filter(|section| section.example.is_some()).count();
        f.debug_struct("Instructions")
            .field("name", &self.name)
            .field("titles", &titles)
            .field("examples", &examples)
            .finish()
    }
}
