//! Finds the sudokus in a picture, reads them and solves them.
//!
//! A [`Reader`] takes the bytes of a picture, a PDF or puzzle JSON, and gives a [`Report`]. A [`Rendering`]
//! draws a [`Puzzle`](puzzle::Puzzle) that has no picture, and [`export`] writes it as a link or a document.
//! Pictures need the feature `pictures`: a program that turns off the default features must name it.
//! The library prints nothing and touches no file.

#![forbid(unsafe_code)]
// Transcripts, pages and overlays are built and tested either way, though only pictures call on all of them.
#![cfg_attr(not(feature = "pictures"), allow(dead_code, unused_imports))]

mod draw;
mod error;
mod exchange;
mod input;
mod limits;
mod parallel;
pub mod puzzle;
mod reader;
mod rules;
mod solver;
#[cfg(feature = "pictures")]
mod vision;

#[cfg(feature = "pdf")]
pub use draw::overlay::SolvedPdf;
pub use draw::{Rendering, to_jpeg, to_png, walkthrough};
pub use error::Error;
pub use exchange::{Export, ExportFormat, export, try_export};
pub use image::RgbImage;
pub use input::geometry::Outline;
pub use input::{PageSet, is_pdf};
pub use limits::Limit;
pub use puzzle::doubt::{Doubt, DoubtCode};
pub use puzzle::report::{BrokenRule, Correction, Hint, PuzzleReport, Question, Report, RulesFrom, Status, Warning};
pub use puzzle::step::{Difficulty, Rating, Step};
pub use reader::{Instructions, Options, ReadPage, Reader, Reveal, parse_puzzles, parse_puzzles_with};
pub use rules::{Kind, Rulebook};
