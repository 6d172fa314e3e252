//! Finds a puzzle's title among those of an instruction booklet.

use super::heading::Heading;

/// Words that one booklet adds to a title and another leaves out.
const FILLERS: [&str; 2] = ["sudoku", "puzzle"];
/// A picture's reading may slip once in so many letters. Two kinds differ by more, even "Kropki" and "Kropki Lines".
const LETTERS_A_SLIP: usize = 6;
/// Fewer than the letters of "non".
const MOST_SLIPS: usize = 2;

/// The place of the one of `titles` that is `title`, apart from numbering, points, case and "Sudoku". Each title
/// comes with whether it is exact; one that is not may be misread. A puzzle with only a number goes by that.
pub(crate) fn same_title<'a>(
    (title, is_exact): (&str, bool),
    titles: impl Iterator<Item = (&'a str, bool)>,
) -> Option<usize> {
    let wanted = Heading::parse(title);
    let headings: Vec<_> = titles.map(|(title, is_exact)| (Heading::parse(title), is_exact)).collect();
    if wanted.name.is_empty() {
        let mut numbered = (0..headings.len()).filter(|&at| headings[at].0.has_number_of(&wanted));
        return numbered.next().filter(|_| numbered.next().is_none());
    }
    let name = key(&wanted);
    let ranked = headings.iter().enumerate().filter_map(|(at, (heading, is_other_exact))| {
        let other = key(heading);
        let slips = strsim::levenshtein(&name, &other);
        let allowed =
            if is_exact && *is_other_exact { 0 } else { MOST_SLIPS.min(name.len().min(other.len()) / LETTERS_A_SLIP) };
        let (own, others) = (figures(&wanted), figures(heading));
        let fits = slips <= allowed && (own == others || others.is_empty());
        fits.then_some(((slips, own != others, !heading.has_number_of(&wanted)), at))
    });
    ranked.min().map(|(_, at)| at)
}

/// The name's letters, without fillers or a plural's "s".
fn key(heading: &Heading) -> String {
    let is_filler = |word: &&str| FILLERS.iter().any(|filler| strsim::levenshtein(word, filler) <= 1);
    // The x of a size such as 6x6 is not that of "Sudoku X".
    let is_size = |word: &&str| *word == "x" && figures(heading).len() >= 2;
    let words = heading.name.split(' ').filter(|word| !is_filler(word) && !is_size(word));
    let key: String = words.map(|word| word.strip_suffix('s').unwrap_or(word)).collect();
    if ["", "standard", "normal"].contains(&key.as_str()) { "classic".into() } else { key }
}

/// The numbers after the first word, which tell "Sum 10" from "Sum 12".
fn figures(heading: &Heading) -> Vec<&str> {
    let name = heading.title.trim_start_matches(|c: char| !c.is_alphabetic());
    name.split(|c: char| !c.is_ascii_digit()).filter(|figure| !figure.is_empty()).collect()
}
