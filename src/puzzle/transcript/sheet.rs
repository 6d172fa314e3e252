//! One reading of a board: its digits, its regions and its figures.

use super::{Dot, Figure, Frame, Sign, areas::areas, paths::paths};
use crate::puzzle::transcript::{Drawing, Mark, Marks, Site, Spot};
use crate::puzzle::{Cell, Grid, Layout, Puzzle, Side, Symbol};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Sheet {
    /// The digits and the regions, with no constraints yet.
    pub puzzle: Puzzle,
    pub figures: Vec<Figure>,
}

impl Sheet {
    /// Groups `marks`, which are the drawing's first reading or a variation of it.
    pub fn of(drawing: &Drawing, marks: &Marks, frame: &Frame) -> Self {
        let mut puzzle = frame.puzzle.clone();
        let mut figures = [areas(drawing, marks), paths(drawing, marks)].concat();
        let mut words = Vec::new();
        for (&site, mark) in marks {
            let place = if let Site::Digit(spot) = site { Some(frame.cell(drawing, spot)) } else { None };
            match (place, site, mark) {
                (Some(None), ..) => {}
                (Some(Some(cell)), _, Mark::Given(symbol)) => {
                    if ![Symbol::Empty, *symbol].contains(&puzzle.givens.get(cell)) {
                        figures.push(Figure::Unknown {
                            cells: vec![cell],
                            note: "a digit that differs from its copy".into(),
                        });
                    }
                    puzzle.givens.set(cell, *symbol);
                }
                (Some(Some(cell)), _, Mark::Entry(symbol)) => {
                    puzzle.entries.get_or_insert_with(|| frame.puzzle.givens.clone()).set(cell, *symbol);
                }
                (_, Site::Word(_), Mark::Text(word)) => words.push(word.clone()),
                _ => figures.extend(lone_figure(drawing, marks, site, mark)),
            }
        }
        figures.extend((!words.is_empty()).then_some(Figure::Words(words)));
        let mut sheet = Self { puzzle, figures };
        sheet.drop_marks_off_the_board();
        sheet
    }

    /// The gaps of a board that is no rectangle hold black, paper or text, none of which is a clue.
    fn drop_marks_off_the_board(&mut self) {
        let Self { puzzle, figures } = self;
        if puzzle.givens.cells().count() == puzzle.givens.rows() * puzzle.givens.cols() {
            return;
        }
        let is_on_board = |cell: &Cell| puzzle.givens.has_cell(*cell);
        figures.retain_mut(|figure| match figure {
            Figure::Shade { .. } if puzzle.layout == Layout::Torus => false,
            Figure::Shade { cells, .. } | Figure::Unknown { cells, .. } | Figure::Line { cells } => {
                cells.retain(is_on_board);
                !cells.is_empty()
            }
            Figure::Shape { cell, .. } => is_on_board(cell),
            Figure::Dot { pair, .. } | Figure::Sign { pair, .. } | Figure::EdgeText { pair, .. } => {
                pair.iter().all(is_on_board)
            }
            Figure::CornerText { at, .. } => at.block(2).all(|cell| is_on_board(&cell)),
            _ => true,
        });
    }

    pub fn grid(&self) -> &Grid {
        &self.puzzle.grids[0]
    }

    /// Whether the two readings differ in anything but handwriting.
    pub fn differs_in_print(&self, other: &Self) -> bool {
        self.puzzle.givens != other.puzzle.givens || self.figures != other.figures
    }
}

/// For a spot that is known to lie on the board.
fn cell(spot: Spot) -> Cell {
    Cell::new(spot.row as usize, spot.col as usize)
}

/// The figure of a mark that needs no other to make sense.
fn lone_figure(drawing: &Drawing, marks: &Marks, site: Site, mark: &Mark) -> Option<Figure> {
    let unknown = |place: &str| Figure::Unknown { cells: drawing.cells_at(site), note: format!("{mark} {place}") };
    Some(match (site, mark) {
        (Site::Digit(_), _) => unknown("in a cell"),
        (Site::Edge(pair), _) => {
            let pair @ [first, second] = pair.map(cell);
            match mark {
                Mark::WhiteDot => Figure::Dot { pair, dot: Dot::White },
                Mark::BlackDot => Figure::Dot { pair, dot: Dot::Black },
                Mark::Bar => Figure::Dot { pair, dot: Dot::Bar },
                Mark::X => Figure::Sign { pair, sign: Sign::X },
                Mark::V => Figure::Sign { pair, sign: Sign::V },
                Mark::Greater => Figure::Sign { pair, sign: Sign::Greater },
                Mark::Less => Figure::Sign { pair: [second, first], sign: Sign::Greater },
                Mark::Text(text) => Figure::EdgeText { pair, text: text.clone() },
                _ => unknown("on an edge"),
            }
        }
        (Site::Corner(spot), Mark::Text(text)) => {
            let slash =
                if let Some(Mark::Slash(direction)) = marks.get(&Site::Slash(spot)) { Some(*direction) } else { None };
            Figure::CornerText { at: cell(spot), text: text.clone(), slash }
        }
        (Site::Corner(_), _) => unknown("on a corner"),
        (Site::Margin(spot), Mark::Slant(down, right, text)) => {
            let cells = (1..).map_while(|steps| drawing.cell(spot.step(steps * down, steps * right))).collect();
            Figure::Slant { cells, text: text.clone() }
        }
        (Site::Margin(spot), Mark::Text(text)) => {
            let (side, index) = margin_slot(drawing, spot)?;
            Figure::Margin { side, index, text: text.clone() }
        }
        (Site::Margin(_), _) => unknown("in the margin"),
        _ => return None,
    })
}

/// The side of a spot in the margin, and its row or column counted from 1. The four corners have none.
fn margin_slot(drawing: &Drawing, spot: Spot) -> Option<(Side, usize)> {
    let sides = [(Side::Top, 1, 0), (Side::Bottom, -1, 0), (Side::Left, 0, 1), (Side::Right, 0, -1)];
    sides.into_iter().find_map(|(side, down, right)| {
        let first = drawing.cell(spot.step(down, right))?;
        Some((side, 1 + if down == 0 { first.row } else { first.col }))
    })
}
