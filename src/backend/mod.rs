//! What the page asks of gridlift, whether of `gridlift serve` or of WebAssembly in its own browser.
//! Both programs compile this folder in. Like them, it sees only the library's public face.

mod progress;
mod query;
mod review;

use gridlift::{Error, Kind, Limit, Options, PuzzleReport, Reader, Rulebook};
use serde::Serialize;
use serde_json::{Value, json};

pub use self::query::Query;

/// The media type of [`Backend::read`]'s lines.
pub const JSON_LINES: &str = "application/jsonl";

/// A request that has one answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Route {
    Solve,
    Review,
    Overlay,
    #[cfg(feature = "pdf")]
    SolvedPdf,
}

impl Route {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "solve" => Some(Self::Solve),
            "review" => Some(Self::Review),
            "overlay" => Some(Self::Overlay),
            #[cfg(feature = "pdf")]
            "solved-pdf" => Some(Self::SolvedPdf),
            _ => None,
        }
    }
}

pub struct Answer {
    pub media_type: &'static str,
    pub bytes: Vec<u8>,
    /// What the user must be told of a file that they download.
    pub warning: Option<String>,
}

impl Answer {
    pub fn json(value: &impl Serialize) -> Self {
        Self { media_type: "application/json", bytes: format!("{}\n", json!(value)).into(), warning: None }
    }
}

pub struct Backend {
    pub rulebook: Rulebook,
    reader: Reader,
}

impl Backend {
    pub fn new(rulebook: Rulebook) -> Self {
        Self { rulebook, reader: Reader::new() }
    }

    pub fn answer(&self, route: Route, Query { name, options }: &Query, body: Vec<u8>) -> Result<Answer, Error> {
        match route {
            Route::Solve => self.reader.read_with(name, body, options, |_| {}).map(|report| Answer::json(&report)),
            Route::Review => self.review(&body, options),
            Route::Overlay => self.overlay(&body, options),
            #[cfg(feature = "pdf")]
            Route::SolvedPdf => self.solved_pdf(&body, options),
        }
    }

    /// Gives `send` a line for each page of a file, and then its report. `send` says whether the line was taken.
    pub fn read(&self, query: &Query, file: Vec<u8>, send: impl FnMut(Vec<u8>) -> bool) {
        progress::read(&self.reader, query, file, send);
    }

    pub fn kinds(&self) -> Answer {
        let describe = |kind: &Kind| {
            let definition = kind.definition().filter(|_| !kind.is_coded());
            json!({ "name": kind.name(), "rule": kind.rule(), "titles": kind.titles(), "definition": definition })
        };
        Answer::json(&self.rulebook.kinds().into_iter().map(describe).collect::<Value>())
    }

    fn review(&self, json: &[u8], options: &Options) -> Result<Answer, Error> {
        Limit::PuzzleBytes.check(json.len() as u64)?;
        let puzzle = self.rulebook.puzzle_from_json(&String::from_utf8_lossy(json))?;
        Ok(Answer::json(&review::of(&self.reader.solve(puzzle, options)?)?))
    }

    fn overlay(&self, body: &[u8], options: &Options) -> Result<Answer, Error> {
        let (puzzles, file) = self.puzzles_and_file(body, options)?;
        let mut overlay = None;
        self.reader.place(file, &puzzles, options, |page| overlay = page.into_overlay())?;
        let bytes = gridlift::to_jpeg(&overlay.ok_or(Error::GridNotFound)?)?;
        Ok(Answer { media_type: "image/jpeg", bytes, warning: None })
    }

    #[cfg(feature = "pdf")]
    fn solved_pdf(&self, body: &[u8], options: &Options) -> Result<Answer, Error> {
        let (puzzles, file) = self.puzzles_and_file(body, options)?;
        let (mut pdf, mut warning) = (gridlift::SolvedPdf::default(), None);
        self.reader.place(file, &puzzles, options, |page| pdf.add(&page))?;
        let bytes = pdf.finish_with(|message| warning = Some(message))?.ok_or(Error::GridNotFound)?;
        Ok(Answer { media_type: "application/pdf", bytes, warning })
    }

    /// `body` is puzzles as JSON Lines, a zero byte, and the file that they were read from.
    fn puzzles_and_file<'a>(&self, body: &'a [u8], options: &Options) -> Result<(Vec<PuzzleReport>, &'a [u8]), Error> {
        let mut parts = body.splitn(2, |&byte| byte == 0);
        let (json, file) = (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
        Limit::PuzzleBytes.check(json.len() as u64)?;
        let puzzles = gridlift::parse_puzzles_with(json, &self.rulebook)?.into_iter();
        Ok((puzzles.map(|puzzle| self.reader.solve(puzzle, options)).collect::<Result<_, _>>()?, file))
    }
}
