//! A puzzle's steps as one web page that needs nothing else: each in words, beside the board as it then stands.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Rendering;
use super::geometry::{Geometry, place};
use super::scene::{Point, SCALE};
use super::svg::{self, escaped};
use crate::puzzle::report::{PuzzleReport, Status};
use crate::puzzle::step::Step;
use crate::puzzle::{Cell, Layout, Shape, Sort, Symbol};
use crate::{Error, rules};

const STYLE: &str = include_str!("walkthrough.css");
const KEY: &str = "r2c7 is the cell in row 2 and column 7. A cell <em>sees</em> those that may not hold the same digit. \
                   A step rests on the <span class=\"rests\">yellow</span> cells and the <span class=\"area\">framed</span> area, strikes out the \
                   <span class=\"gone\">red</span> candidates, and places the <span class=\"new\">green</span> digit.";
/// In cell widths: the room for the numbers of rows and columns, and that which a cell's candidates share.
const AXES: f32 = 0.45;
const ROOM: f32 = 0.84;
const ROOM_IN_CAGE: f32 = 0.72;

/// An illustrated walk-through of a report's [steps](PuzzleReport::steps), as an HTML document.
///
/// # Errors
///
/// If the puzzle is not [valid](crate::puzzle::Puzzle::validate).
pub fn walkthrough(report: &PuzzleReport) -> Result<String, Error> {
    let mut puzzle = report.puzzle.clone();
    puzzle.entries = None;
    puzzle.figures.retain(|figure| !(figure.decoration && figure.shape == Some(Shape::Candidates)));
    let Rendering(scene) = Rendering::without_captions(&puzzle, None)?;
    let mut board = Board { geometry: Geometry::new(&puzzle), bounds: scene.bounds(), digits: right_entries(report) };
    let title = escaped(puzzle.title.as_deref().unwrap_or("Sudoku"));
    let byline = puzzle.author.iter().map(|author| format!("<p class=\"byline\">{}</p>\n", escaped(author))).join("");
    let words = rules::in_words(&puzzle);
    let rules =
        words.lines().filter(|line| !line.trim().is_empty()).map(|line| format!("<p>{}</p>\n", escaped(line))).join("");
    let notes = notes(report).into_iter().map(|note| format!("<p class=\"note\">{}</p>\n", escaped(&note))).join("");
    let mut page = format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}, step by step</title>\n<style>\n{STYLE}</style>\n\
         <svg class=\"parts\" aria-hidden=\"true\"><defs><g id=\"board\" stroke-linejoin=\"round\">\n{}{}</g></defs></svg>\n\
         <h1>{title}</h1>\n{byline}<section>{}<div>\n{rules}{notes}<p class=\"key\">{KEY}</p>\n</div></section>\n",
        svg::elements(&scene),
        board.axes(),
        board.picture(None),
    );
    for (number, step) in (1..).zip(report.steps.iter().flatten()) {
        page += &format!(
            "<section id=\"step-{number}\">{}<div><h2>Step {number} <small>{}</small></h2><p>{}</p></div></section>\n",
            board.picture(Some(step)),
            step.technique,
            escaped(&step.text),
        );
        board.digits.extend(&step.places);
    }
    let ending = if report.solution.is_some() { "The solution" } else { "As far as the rules lead" };
    Ok(page + &format!("<section>{}<div><h2>{ending}</h2></div></section>\n</html>\n", board.picture(None)))
}

/// The steps start from these.
fn right_entries(report: &PuzzleReport) -> BTreeMap<Cell, char> {
    let entries = report.puzzle.entries.iter().zip(&report.solution);
    let right =
        entries.flat_map(|(entries, solution)| entries.iter().filter(|&(cell, entry)| solution.get(cell) == entry));
    right
        .filter(|&(cell, _)| report.puzzle.givens.get(cell) == Symbol::Empty)
        .map(|(cell, entry)| (cell, entry.to_char()))
        .collect()
}

fn notes(report: &PuzzleReport) -> Vec<String> {
    let caveat = match report.status {
        Status::Doubtful => Some("The reading of this puzzle is doubtful. Compare it with the page first."),
        Status::Ambiguous => Some("This puzzle has more than one solution. The steps hold for all of them."),
        _ => None,
    };
    let rating = report.rating.iter().map(|rating| format!("It is rated {rating}."));
    rating.chain(caveat.map(String::from)).collect()
}

struct Board<'a> {
    geometry: Geometry<'a>,
    bounds: [Point; 2],
    /// Those that have been filled in so far.
    digits: BTreeMap<Cell, char>,
}

impl Board<'_> {
    fn picture(&self, step: Option<&Step>) -> String {
        let [[left, top], [right, bottom]] = self.bounds;
        let view = [left - AXES, top - AXES, right - left + AXES + 0.1, bottom - top + AXES + 0.1].map(svg::pixels);
        let mut parts = vec!["<use href=\"#board\"/>".to_string()];
        let tint = |class: &str, cells: &mut dyn Iterator<Item = &Cell>| {
            let path = self.geometry.outline(cells.map(|&cell| place(cell)), 0.0)?;
            Some(format!("<path class=\"{class}\" d=\"{}\"/>", svg::path_data(&path)))
        };
        if let Some(step) = step {
            parts.extend(tint("rests", &mut step.cells.iter().filter(|cell| !step.places.contains_key(cell))));
            parts.extend(tint("area", &mut step.area.iter()));
            parts.extend(tint("placed", &mut step.places.keys()));
            let open = step.candidates.iter().filter(|(cell, _)| !step.places.contains_key(cell));
            parts.extend(open.flat_map(|(&cell, digits)| self.candidates(cell, digits, step.removes.get(&cell))));
            parts.extend(step.places.iter().map(|(&cell, &digit)| self.digit("digit new", cell, digit)));
        }
        parts.extend(self.digits.iter().map(|(&cell, &digit)| self.digit("digit", cell, digit)));
        format!(
            "<svg viewBox=\"{}\" role=\"img\" aria-label=\"The board\">{}</svg>",
            view.iter().join(" "),
            parts.concat()
        )
    }

    fn digit(&self, class: &str, cell: Cell, digit: char) -> String {
        // A given that proves false is still on the board, so the true digit stands beside it.
        let (class, shift) =
            if self.geometry.puzzle.givens.get(cell).is_filled() { ("small new", 0.3) } else { (class, 0.0) };
        text(class, self.geometry.centre(cell).map(|at| at + shift), &self.printed(digit))
    }

    fn printed(&self, digit: char) -> String {
        let puzzle = self.geometry.puzzle;
        Symbol::from_char(digit)
            .filter(|_| puzzle.symbols.is_none())
            .map_or(digit.into(), |symbol| puzzle.printed(symbol))
    }

    /// Each in its own place, as on a keypad.
    fn candidates(&self, cell: Cell, digits: &str, gone: Option<&String>) -> Vec<String> {
        let puzzle = self.geometry.puzzle;
        let all = puzzle.grids.iter().map(|grid| puzzle.symbols_of(grid).to_string()).max_by_key(String::len);
        let all: Vec<char> = all.unwrap_or_default().chars().unique().collect();
        let (across, [x, y]) = (if all.len() > 9 { 4 } else { 3 }, self.geometry.centre(cell));
        let has_sum = puzzle.constraints.iter().any(|rule| rule.type_name() == "cage")
            || puzzle.figures.iter().any(|figure| figure.sort == Sort::Cage);
        let room = if has_sum { ROOM_IN_CAGE } else { ROOM };
        let offset = |index: usize| room * ((index as f32 + 0.5) / across as f32 - 0.5);
        let left = all.iter().enumerate().filter(|(_, digit)| digits.contains(**digit));
        let write = |(index, &digit): (usize, &char)| {
            let class = if gone.is_some_and(|gone| gone.contains(digit)) { "small gone" } else { "small" };
            let shift = if has_sum { 0.08 } else { 0.0 };
            text(class, [x + offset(index % across) + shift, y + offset(index / across) + shift], &self.printed(digit))
        };
        left.map(write).collect()
    }

    /// The numbers of the rows and columns, outside any clues in the margin.
    fn axes(&self) -> String {
        let (puzzle, [left, top]) = (self.geometry.puzzle, self.bounds[0].map(|edge| edge - AXES / 2.0));
        let rows = (0..puzzle.givens.rows()).map(|row| (row, [left, self.geometry.centre(Cell::new(row, 0))[1]]));
        let lean = if puzzle.layout == Layout::Hex { 0.5 } else { 0.0 };
        let columns =
            (0..puzzle.givens.cols()).map(|col| (col, [self.geometry.centre(Cell::new(0, col))[0] + lean, top]));
        rows.chain(columns).map(|(index, at)| text("axis", at, &(index + 1).to_string())).collect()
    }
}

fn text(class: &str, at: Point, text: &str) -> String {
    let [x, y] = at.map(|length| (length * SCALE).round());
    format!("<text class=\"{class}\" x=\"{x}\" y=\"{y}\">{}</text>", escaped(text))
}
