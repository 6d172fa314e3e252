//! What is printed on a board, with no thought of what it means: the marks, grouped into figures.

mod answer_lines;
mod areas;
mod caption;
mod drawing;
mod figure;
mod frame;
mod mark;
mod overlap;
mod paths;
mod regions;
mod sheet;
#[cfg(test)]
mod tests;
mod torus;

pub(crate) use answer_lines::answer_lines;
pub(crate) use caption::Caption;
pub(crate) use drawing::{Drawing, Guesses, Marker, Marks, Rival, is_printed, log_odds, probability, yes_or_no};
pub(crate) use figure::{Dot, Figure, Shape, Sign, Tone, connected_groups};
pub(crate) use frame::Frame;
pub(crate) use mark::{Mark, Pair, Site, Spot};
pub(crate) use sheet::Sheet;
