//! The words that go with a board.

/// What is printed about one board.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Caption {
    pub title: Option<String>,
    pub author: Option<String>,
    /// Paragraphs are parted by line feeds.
    pub rules: Option<String>,
    /// Several only until those of a shared heading have been dealt out.
    pub points: Vec<u32>,
    /// It is a PDF's own text, and so has no misread letters.
    pub is_exact: bool,
    /// Equal for the boards under one heading, throughout a file.
    pub group: usize,
}
