//! The files of `rules/`, compiled in. Each is parsed when it is first needed, so a puzzle pays only for its own.

use std::sync::{LazyLock, OnceLock};

use foldhash::HashMap;

use super::{Rule, RuleFile};

/// Each file's stem, titles and text, sorted.
const FILES: &[(&str, &[&str], &str)] = include!(concat!(env!("OUT_DIR"), "/rules.rs"));

static PLACES: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| RuleFile::built_in_names().zip(0..).collect());
static PARSED: [OnceLock<RuleFile>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];

impl Rule {
    /// Whether it is a built-in file's own, and no copy in a puzzle or a user's file.
    pub fn is_built_in(&self) -> bool {
        RuleFile::built_in(&self.name).is_some_and(|file| std::ptr::eq(&*file.rule, self))
    }
}

impl RuleFile {
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        FILES.iter().map(|&(name, ..)| name)
    }

    /// This parses nothing, so that a title costs a plain puzzle next to no time.
    pub fn built_in_titles(name: &str) -> Option<&'static [&'static str]> {
        Some(FILES[*PLACES.get(name)?].1)
    }

    pub fn built_in(name: &str) -> Option<&'static Self> {
        let index = *PLACES.get(name)?;
        let parse =
            || Self::parse_definition(&format!("rules/{name}.toml"), FILES[index].2).expect("a test parses every file");
        Some(PARSED[index].get_or_init(parse))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shortcuts_give_what_a_whole_file_does() {
        for &(name, titles, text) in FILES {
            let (whole, quick) =
                (RuleFile::parse(&format!("rules/{name}.toml"), text).unwrap(), RuleFile::built_in(name).unwrap());
            assert_eq!(whole.rule.fields.titles, titles);
            assert!(whole.rule == quick.rule && whole.written_example() == quick.written_example(), "{name}");
        }
    }
}
