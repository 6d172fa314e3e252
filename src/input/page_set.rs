//! A choice of pages, written as in a print dialogue.

use std::str::FromStr;

use crate::Error;

/// Pages counted from 1, parsed from text such as `2-5,8,11-`.
///
/// ```
/// let pages: gridlift::PageSet = "2-5,8,11-".parse()?;
/// assert!(pages.contains(3) && !pages.contains(6) && pages.contains(40));
/// # Ok::<(), gridlift::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PageSet(Vec<Span>);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Span {
    first: usize,
    /// `None` runs to the end of the file.
    last: Option<usize>,
}

impl PageSet {
    /// Whether this page is among those chosen.
    pub fn contains(&self, page: usize) -> bool {
        self.0.iter().any(|span| span.first <= page && span.last.is_none_or(|last| page <= last))
    }

    /// The first page that is asked for by number, and that a file of `count` pages lacks.
    pub(crate) fn first_missing(&self, count: usize) -> Option<usize> {
        let past_the_end = self.0.iter().filter(|span| span.last.unwrap_or(span.first) > count);
        past_the_end.map(|span| span.first.max(count + 1)).min()
    }
}

impl FromStr for PageSet {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let spans = text.split(',').map(|part| span(part).ok_or_else(|| Error::NotPages(part.trim().into())));
        spans.collect::<Result<_, _>>().map(Self)
    }
}

fn span(text: &str) -> Option<Span> {
    let number = |text: &str| text.parse().ok().filter(|&number: &usize| number > 0);
    // Word processors turn the hyphen into an en dash.
    let (first, last) = text.split_once(['-', '\u{2013}']).unwrap_or((text, text));
    let span = match (first.trim(), last.trim()) {
        (first, "") => Span { first: number(first)?, last: None },
        ("", last) => Span { first: 1, last: Some(number(last)?) },
        (first, last) => Span { first: number(first)?, last: Some(number(last)?) },
    };
    span.last.is_none_or(|last| span.first <= last).then_some(span)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn set(text: &str) -> PageSet {
        text.parse().unwrap()
    }

    #[test]
    fn lists_and_open_ranges_choose_their_pages() {
        let chosen = |text| (1..=9).filter(|&page| set(text).contains(page)).collect::<Vec<_>>();
        assert_eq!(chosen("7, 2 - 4,3"), [2, 3, 4, 7]);
        assert_eq!(chosen("-2,8-"), [1, 2, 8, 9]);
        assert_eq!(chosen("5\u{2013}6"), [5, 6]);
    }

    #[test]
    fn anything_else_is_refused() {
        for text in ["", "-", "0", "5-2", "1,,2", "1-2-3", "two", "99999999999999999999"] {
            assert!(matches!(text.parse::<PageSet>(), Err(Error::NotPages(_))), "{text}");
        }
    }

    #[test]
    fn only_a_page_asked_for_by_number_can_be_missing() {
        assert_eq!(["2-", "2-9", "1,7-"].map(|text| set(text).first_missing(4)), [None, Some(5), Some(7)]);
    }
}
