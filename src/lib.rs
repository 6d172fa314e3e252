//! Finds the sudokus in a picture, reads them and solves them.
//!
//! A [`Reader`] takes the bytes of a picture, a PDF or puzzle JSON, and gives a [`Report`]. A [`Rendering`]
//! draws a [`Puzzle`](puzzle::Puzzle) that has no picture, and [`export`] writes it as a link or a document.
//! The library prints nothing and touches no file.

#![forbid(unsafe_code)]

mod draw;
mod error;
mod exchange;
mod input;
mod limits;
pub mod puzzle;
mod reader;
mod rules;
mod solver;
mod vision;

#[cfg(feature = "pdf")]
pub use draw::overlay::SolvedPdf;
pub use draw::{Rendering, to_jpeg, to_png};
pub use error::Error;
pub use exchange::{Export, ExportFormat, export};
pub use image::RgbImage;
pub use input::{PageSet, is_pdf};
pub use limits::Limit;
pub use puzzle::report::{Correction, Doubt, Hint, PuzzleReport, Report, RulesFrom, Status, Warning};
pub use reader::{Options, ReadPage, Reader, Reveal, parse_puzzles};
pub use rules::Kind;
pub use vision::lattice::Outline;
