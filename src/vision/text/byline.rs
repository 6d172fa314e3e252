//! Who set a puzzle: "by Ada Byron", on a line of its own or after the title.

use super::language;

/// What stands before a name on an author's line, in lower case.
const LEADS: &str = "by,author,authors,setter,puzzle by,sudoku by,created by,set by,written by,designed by,autor,\
    auteur,autore";
/// These also start ordinary lines of their languages, so the name must have a capital.
const FOREIGN_LEADS: &str = "von,par,por,door,di";
const MOST_NAME_WORDS: usize = 8;
/// After "by" in a title, these name nobody: "Divide by Three".
const NO_NAMES: &str = "zero one two three four five six seven eight nine ten the colour color half sum pair side step";

/// The name, if the line is an author's line.
pub(super) fn author(line: &str) -> Option<String> {
    let line = line.trim_matches(['(', ')', '[', ']', '-', '–', '—', ' ']);
    let after = |lead: &str| {
        let (start, rest) = line.split_at_checked(lead.len())?;
        let is_lead = start.eq_ignore_ascii_case(lead) && rest.starts_with([' ', ':']);
        is_lead.then(|| rest.trim_start_matches([' ', ':']))
    };
    let foreign = || FOREIGN_LEADS.split(',').find_map(after).filter(|name| name.starts_with(char::is_uppercase));
    let name = LEADS.split(',').find_map(after).or_else(foreign)?;
    // A volume or a date may follow the name.
    let parts = name.split(',').enumerate().take_while(|(at, part)| *at == 0 || !part.contains(char::is_numeric));
    let name = parts.map(|(_, part)| part).collect::<Vec<_>>().join(",");
    let words = name.split_whitespace().count();
    let is_sentence = name.ends_with('.') && (line.starts_with("By") || !name.starts_with(char::is_uppercase));
    let is_name = (words <= 3 && !is_sentence) || language::is_title_case(name.trim_end_matches('.'));
    (is_name && words <= MOST_NAME_WORDS && name.starts_with(|c: char| c.is_alphabetic() || c == '@')).then_some(name)
}

/// Parts "Title by Name".
pub(super) fn split(heading: &str) -> Option<(&str, String)> {
    let lower = heading.to_ascii_lowercase();
    let at = [" by ", "(by "].iter().find_map(|by| lower.rfind(by))?;
    let (title, name) = (heading[..at].trim_end_matches([' ', ',', '-', '–', '—']), author(&heading[at..])?);
    let first = language::words(&name).next()?;
    let is_phrase = language::count(&first, NO_NAMES) > 0
        || language::has_puzzle_word(&name)
        || language::words(title).last() == Some(first);
    (!is_phrase && !title.is_empty()).then_some((title, name))
}
