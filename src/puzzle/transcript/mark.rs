//! The alphabet of marks, and the sites at which they are printed.

use std::fmt;

use crate::puzzle::{Cell, Direction, Symbol};

/// A cell, or a place in the margin: row and column -1, and one past the last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spot {
    pub row: i32,
    pub col: i32,
}

impl Spot {
    pub const fn new(row: i32, col: i32) -> Self {
        Self { row, col }
    }

    pub fn step(self, down: i32, right: i32) -> Self {
        Self::new(self.row + down, self.col + right)
    }

    /// Every cell of a board, and `margin` rings of spots around it, in reading order.
    pub fn all(rows: usize, cols: usize, margin: i32) -> impl Iterator<Item = Self> + Clone {
        (-margin..rows as i32 + margin)
            .flat_map(move |row| (-margin..cols as i32 + margin).map(move |col| Self { row, col }))
    }
}

impl From<Cell> for Spot {
    fn from(cell: Cell) -> Self {
        Self::new(cell.row as i32, cell.col as i32)
    }
}

/// Two spots that touch, in reading order.
pub(crate) type Pair = [Spot; 2];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Site {
    Digit(Spot),
    Shade(Spot),
    Shape(Spot),
    /// The small number in a cell's corner.
    Sum(Spot),
    /// Any other small text in a cell.
    Label(Spot),
    /// Whether a cage's outline runs inside the cell.
    Caged(Spot),
    Arrowhead(Spot),
    /// Whether lines that meet here fork. If not, they cross.
    Fork(Spot),
    /// Whether a cage's outline parts the two cells.
    Outline(Pair),
    /// Whether the two cells differ in shade or colour, or a gap parts their shading.
    Contrast(Pair),
    Edge(Pair),
    /// A line from one centre to the other.
    Link(Pair),
    /// The corner below and to the right of the spot.
    Corner(Spot),
    Slash(Spot),
    Margin(Spot),
    /// An entry in a list of words beside the board.
    Word(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    /// For the sites that are a yes or a no.
    Present,
    Given(Symbol),
    Entry(Symbol),
    Ring,
    Disc,
    Square,
    WhiteDot,
    BlackDot,
    Bar,
    X,
    V,
    /// A chevron that opens towards the pair's first spot.
    Greater,
    Less,
    Text(String),
    Slash(Direction),
    /// A number with an arrow that points this many rows down and columns right.
    Slant(i32, i32, String),
    /// None of the above.
    Strange,
}

impl Site {
    pub fn moved(self, to: impl Fn(Spot) -> Spot) -> Self {
        use Site::*;
        match self {
            Digit(at) => Digit(to(at)),
            Shade(at) => Shade(to(at)),
            Shape(at) => Shape(to(at)),
            Sum(at) => Sum(to(at)),
            Label(at) => Label(to(at)),
            Caged(at) => Caged(to(at)),
            Arrowhead(at) => Arrowhead(to(at)),
            Fork(at) => Fork(to(at)),
            Corner(at) => Corner(to(at)),
            Slash(at) => Slash(to(at)),
            Margin(at) => Margin(to(at)),
            Outline(pair) => Outline(pair.map(to)),
            Contrast(pair) => Contrast(pair.map(to)),
            Edge(pair) => Edge(pair.map(to)),
            Link(pair) => Link(pair.map(to)),
            Word(place) => Word(place),
        }
    }

    /// A reading of this site in words.
    pub fn describe(self, mark: Option<&Mark>) -> String {
        let (present, absent) = match self {
            Self::Shade(_) => ("shaded", "not shaded"),
            Self::Caged(_) | Self::Outline(_) => ("a cage outline", "no cage outline"),
            Self::Contrast(_) => ("a change of shade", "no change of shade"),
            Self::Arrowhead(_) => ("an arrowhead", "no arrowhead"),
            Self::Fork(_) => ("a fork", "a crossing"),
            Self::Link(_) => ("a line", "no line"),
            Self::Digit(_) => ("", "empty"),
            Self::Word(_) => ("", "no word"),
            Self::Sum(_) => ("", "no sum"),
            Self::Label(_) => ("", "no label"),
            Self::Margin(_) => ("", "no outside clue"),
            Self::Shape(_) | Self::Edge(_) | Self::Corner(_) | Self::Slash(_) => ("", "no mark"),
        };
        match mark {
            None => absent.into(),
            Some(Mark::Present) => present.into(),
            Some(mark) => mark.to_string(),
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Given(symbol) => return write!(f, "{}", symbol.to_char()),
            Self::Entry(symbol) => return write!(f, "a handwritten {}", symbol.to_char()),
            Self::Slant(down, right, text) => {
                let (down, right) = (if *down > 0 { "down" } else { "up" }, if *right > 0 { "right" } else { "left" });
                return write!(f, "{text}, pointing {down} and {right}");
            }
            Self::Text(text) => text,
            Self::Present => "a mark",
            Self::Ring => "a circle",
            Self::Disc => "a filled circle",
            Self::Square => "a square",
            Self::WhiteDot => "a white dot",
            Self::BlackDot => "a black dot",
            Self::Bar => "a bar",
            Self::X => "an X",
            Self::V => "a V",
            Self::Greater => "a > sign",
            Self::Less => "a < sign",
            Self::Slash(Direction::Down) => "a falling slash",
            Self::Slash(Direction::Up) => "a rising slash",
            Self::Strange => "an unfamiliar mark",
        })
    }
}
