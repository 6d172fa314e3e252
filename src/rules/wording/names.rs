//! The names of kinds in a title or a sentence. A title may be a pun, or hold a known name inside that of another kind.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::likeness::listed;
use super::spelling::slips;
use super::terms::words;
use crate::rules::Kind;

/// Next to a known name, these make another kind of it: "Kropki Lines", "Twin Clones".
const MODIFIERS: &str = "line lines anti non twin hidden product products frame slow mystery sum sums double missing";
/// A title has these beside its names.
const TRIMMINGS: &str = "sudoku sudokus puzzle with and a the mini n no nr points pts example easy medium hard pairs \
    mit und avec et con y e met en s";
const MOST_WORDS: usize = 6;
/// A shorter name with a misread letter is too often another word.
const SHORTEST_MENDED: usize = 5;

type Table = BTreeMap<String, Vec<&'static Kind>>;

static BUILT_IN: LazyLock<Table> = LazyLock::new(|| table(Kind::all()));

/// The kinds by what they are called.
pub(super) struct Names {
    own: Table,
    is_exact: bool,
}

#[derive(Default)]
pub(super) struct Naming {
    /// Each name, with the kinds that have it.
    pub names: Vec<(String, Vec<&'static Kind>)>,
    /// The words that are no part of a name, and no trimming.
    pub others: Vec<String>,
}

fn table(kinds: &[&'static Kind]) -> Table {
    let mut table = Table::new();
    for &kind in kinds {
        let abroad = listed(kind, "abroad").flat_map(|names| names.split(", "));
        let own_name = (kind.is_users() || kind.titles().is_empty()).then(|| kind.name());
        for key in kind.titles().into_iter().chain(abroad).chain(own_name).map(|name| key(&words(name))).unique() {
            table.entry(key).or_default().push(kind);
        }
    }
    table.remove("");
    table
}

/// So that "Anti Windoku", "Antiwindoku" and "Antiwindokus" are one name, and "Killersudoku" is "Killer".
fn key(words: &[String]) -> String {
    let joined = words.concat();
    let name = joined.strip_suffix("sudoku").filter(|name| name.len() > 1).unwrap_or(&joined);
    name.strip_suffix('s').filter(|name| name.len() > 2).unwrap_or(name).into()
}

fn is_trimming(word: &str) -> bool {
    TRIMMINGS.split_whitespace().any(|known| known == word) || !word.starts_with(char::is_alphabetic)
}

impl Names {
    pub fn new(own: &[&'static Kind], is_exact: bool) -> Self {
        Self { own: table(own), is_exact }
    }

    /// The longest names that these words hold, from the left.
    pub fn find(&self, words: &[String]) -> Naming {
        let (mut naming, mut rest) = (Naming::default(), words);
        let is_plain = |word: &String| is_trimming(word) || ["classic", "standard", "normal"].contains(&&**word);
        if words.iter().all(|word| is_plain(word) && !word.starts_with("159")) {
            return naming;
        }
        while let Some(word) = rest.first() {
            // The N of "Sudoku N 37" is no name.
            let is_numbering =
                |length: usize| rest[length - 1] == "n" && rest.get(length).is_some_and(|next| is_trimming(next));
            let lengths = || (1..=rest.len().min(MOST_WORDS)).rev().filter(|&length| !is_numbering(length));
            let named = |length: usize, is_exact| Some((length, self.kinds(&key(&rest[..length]), is_exact)?));
            let found = lengths().find_map(|length| named(length, true));
            let found = found.or_else(|| {
                lengths().filter(|_| !self.is_exact && !is_trimming(word)).find_map(|length| named(length, false))
            });
            let length = found.as_ref().map_or(1, |&(length, _)| length);
            match found {
                Some((_, kinds)) if kinds.iter().any(|kind| kind.is_classic()) => {}
                Some((_, kinds)) => naming.names.push((rest[..length].join(" "), kinds)),
                None => naming.others.extend((!is_trimming(word)).then(|| word.clone())),
            }
            rest = &rest[length..];
        }
        naming
    }

    fn kinds(&self, key: &str, is_exact: bool) -> Option<Vec<&'static Kind>> {
        let look_up = |table: &Table| match is_exact {
            true => table.get(key).cloned(),
            false => {
                let is_near = |name: &String| name.len() >= SHORTEST_MENDED && key.is_ascii() && name.is_ascii();
                let near = table.iter().filter(|(name, _)| is_near(name));
                let near = near.filter_map(|(name, kinds)| Some((slips(name, key)?, kinds)));
                near.min_by_key(|&(slips, _)| slips).map(|(_, kinds)| kinds.clone())
            }
        };
        [look_up(&self.own), look_up(&BUILT_IN)].into_iter().flatten().reduce(|own, built_in| [own, built_in].concat())
    }
}

impl Naming {
    /// Whether a word beside a known name makes that of a kind which gridlift lacks.
    pub fn is_modified(&self) -> bool {
        let has_lines = self.names.iter().flat_map(|(_, kinds)| kinds).any(|kind| kind.is_drawn_as_lines());
        let modifies =
            |word: &String| MODIFIERS.split(' ').any(|known| known == word) && !(has_lines && word.starts_with("line"));
        !self.names.is_empty() && self.others.iter().all(modifies) && !self.others.is_empty()
    }
}
