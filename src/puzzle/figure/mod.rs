//! Marks as they are printed, with their look and with no meaning.

mod colour;
mod label;
mod look;
mod words;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use self::colour::Colour;
pub(crate) use self::label::{arithmetic_label, arrow_towards, plain_label, sign_towards, step_of_arrow, typeset};
pub(crate) use self::look::GREY;
use super::{Cell, Side};

/// A row and a column that count from 1, so that the margin is 0 and one past the last cell.
pub type Place = [i32; 2];

/// One thing that is printed on or beside a board, other than its digits and the borders of its regions.
///
/// Lengths are in cell widths. Whatever is left out is drawn as such figures usually are.
///
/// ```
/// use gridlift::puzzle::{Cell, Figure, Sort};
///
/// let mut line = Figure::new(Sort::Line, [Cell::new(0, 0), Cell::new(1, 1)]);
/// line.colour = Some("green".into());
/// assert_eq!(line.to_string(), "the green line at r1c1");
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Figure {
    /// What it is printed as. JSON calls it `figure`.
    #[serde(rename = "figure")]
    pub sort: Sort,
    /// Its cells, in the order that its sort says.
    #[serde(default)]
    pub cells: Vec<Cell>,
    /// What is written on it. Signs are spelt `+ - x / = < > ^ v`, and a space parts digits that stand apart.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// The colour of a line, of shading, of a shape's inside, or of a label that stands alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub colour: Option<Colour>,
    /// Its shape; for an arrow or a link, that at its start or its ends.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shape: Option<Shape>,
    /// The colour of a shape's rim. Without it, only a white or empty shape has one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub outline: Option<Colour>,
    /// How thick a line is, or how wide a shape.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub width: Option<f64>,
    /// How high a shape is, if not as high as wide; of a line, how large its bulb or its circles are.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub height: Option<f64>,
    /// How far it is turned clockwise, in degrees.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub angle: Option<f64>,
    /// The colour of the label in a shape or a cage.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label_colour: Option<Colour>,
    /// The height of the label's digits.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub label_size: Option<f64>,
    /// All the cells in an arrow's circle, if that is more than its first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub circle: Vec<Cell>,
    /// Where it is drawn, if its cells do not say: a line runs through these, and a shape or label stands amid them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
    /// Whether it means nothing. Any other figure makes its puzzle unsupported.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub decoration: bool,
    #[serde(flatten)]
    pub(crate) foreign: Map<String, Value>,
}

/// What a [`Figure`] is printed as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Sort {
    /// A line through its cells, from either end. A loop ends with its first cell again.
    Line,
    /// A line from a bulb; one figure for each tip.
    Thermo,
    /// An arrow, from its start; one figure for each tip.
    Arrow,
    /// A line between two shapes, ends included.
    Link,
    /// An outline round its cells, which are in reading order.
    Cage,
    /// Shaded cells of one colour that are joined by edges, in reading order.
    Shading,
    /// A shape or a label in one cell.
    Cell,
    /// An arrow inside a cell: that cell, then those that it points at, as far as the frame.
    Pointer,
    /// A mark between two cells: the left or upper one first, or the one that a sign points away from.
    Edge,
    /// A mark where four cells meet, which are in reading order.
    Corner,
    /// A clue outside the frame: its row, column or diagonal, from the clue inwards.
    Margin,
    /// A list beside the board, in the label. It has no cells.
    Words,
}

/// The form of a [`Figure`].
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Shape {
    /// A circle or a dot.
    Circle,
    /// A square or a rectangle.
    Square,
    /// A square on its corner. Its width is that of a side.
    Diamond,
    /// A triangle that points up.
    Triangle,
    /// A hexagon.
    Hexagon,
    /// A star with five points.
    Star,
    /// An upright cross.
    Cross,
    /// A bar along an edge.
    Bar,
    /// A stroke through a corner, like `/`.
    Slash,
    /// A stroke through a corner, like `\`.
    Backslash,
    /// Of a cell: it is grey, with small signs that point out of it.
    Maximum,
    /// Of a cell: it is grey, with small signs that point into it.
    Minimum,
    /// Of a line: it runs on to the corners of the frame.
    Diagonal,
    /// Of a cage: its outline is a thick border, like a region's.
    Border,
    /// Of a label in a cell: it stands in the top left corner, like a cage's sum.
    Sum,
    /// Of a label in a cell: it lists pencil marks.
    Candidates,
    /// Ink that has no name.
    Other,
    /// A word that gridlift does not know, which is kept as it is and drawn like [`Shape::Other`].
    #[serde(untagged)]
    Named(String),
}

impl Sort {
    pub(crate) fn is_path(self) -> bool {
        matches!(self, Self::Line | Self::Thermo | Self::Arrow | Self::Link)
    }
}

impl Figure {
    /// A figure with the usual look and no label.
    pub fn new(sort: Sort, cells: impl IntoIterator<Item = Cell>) -> Self {
        Self {
            sort,
            cells: cells.into_iter().collect(),
            label: String::new(),
            colour: None,
            shape: None,
            outline: None,
            width: None,
            height: None,
            angle: None,
            label_colour: None,
            label_size: None,
            circle: Vec::new(),
            places: Vec::new(),
            decoration: false,
            foreign: Map::new(),
        }
    }

    /// An arrow inside `cell`, on a board of so many rows and columns.
    pub(crate) fn pointer(cell: Cell, step: (isize, isize), rows: usize, cols: usize) -> Self {
        Self::new(Sort::Pointer, cell.ray(step, rows, cols)).labelled(label::arrow_towards(step))
    }

    pub(crate) fn labelled(self, label: impl ToString) -> Self {
        Self { label: label.to_string(), ..self }
    }

    pub(crate) fn shaped(self, shape: Shape) -> Self {
        Self { shape: Some(shape), ..self }
    }

    pub(crate) fn coloured(self, colour: impl Into<Colour>) -> Self {
        Self { colour: Some(colour.into()), ..self }
    }

    pub(crate) fn is(&self, sort: Sort, shape: Option<Shape>) -> bool {
        self.sort == sort && self.shape == shape && self.places.is_empty()
    }

    /// The two cells of a mark on an edge.
    pub(crate) fn pair(&self) -> Option<[Cell; 2]> {
        self.cells[..].try_into().ok().filter(|_| self.sort == Sort::Edge)
    }

    /// Whether it is a sign on an edge that points from its first cell to its second.
    pub(crate) fn is_pointing_sign(&self) -> bool {
        self.pair().is_some_and(|pair| self.label == sign_towards(pair))
    }

    /// Its cells without those that it only points at.
    pub(crate) fn own_cells(&self) -> &[Cell] {
        let points = matches!(self.sort, Sort::Pointer | Sort::Margin);
        self.cells.get(..1).filter(|_| points).unwrap_or(&self.cells)
    }

    /// Whether it is a line of some sort.
    pub(crate) fn is_path(&self) -> bool {
        self.sort.is_path()
    }

    /// What tells this figure from another, or from itself once it is corrected. Only a dot's colour does.
    pub(crate) fn identity(&self) -> Self {
        let colour = self.colour.clone().filter(|_| self.sort == Sort::Edge);
        Self { shape: self.shape.clone(), colour, ..Self::new(self.sort, self.cells.clone()).labelled(&self.label) }
    }

    /// The same without the fields that other tools have added.
    pub(crate) fn without_foreign_fields(&self) -> Self {
        let mut copy = self.clone();
        copy.foreign.clear();
        copy
    }

    /// The step from a clue in the margin onto the board. A diagonal of one cell cuts a corner off.
    pub(crate) fn step_inwards(&self) -> (isize, isize) {
        match self.cells[..] {
            [first, second, ..] => first.step_towards(second),
            [Cell { row, col }] => (if row == 0 { 1 } else { -1 }, if col == 0 { -1 } else { 1 }),
            [] => (0, 0),
        }
    }

    /// Where a clue in the margin stands, unless it points along a diagonal.
    pub(crate) fn side(&self) -> Option<Side> {
        match self.step_inwards() {
            (1, 0) => Some(Side::Top),
            (-1, 0) => Some(Side::Bottom),
            (0, 1) => Some(Side::Left),
            (0, -1) => Some(Side::Right),
            _ => None,
        }
    }

    /// Whether it is a clue in the margin with an arrow that points along a diagonal.
    pub(crate) fn is_slanted(&self) -> bool {
        self.sort == Sort::Margin && self.places.is_empty() && !matches!(self.step_inwards(), (0, _) | (_, 0))
    }

    /// The places that a line runs through or a cage holds, or amid which any other figure stands.
    pub(crate) fn drawn_at(&self) -> Vec<Place> {
        let mut places = self.cells.iter().copied().map(place_of);
        let (down, right) = self.step_inwards();
        match self.sort {
            _ if !self.places.is_empty() => self.places.clone(),
            Sort::Pointer => places.take(1).collect(),
            Sort::Margin => Vec::from_iter(places.next().map(|[row, col]| [row - down as i32, col - right as i32])),
            _ => places.collect(),
        }
    }
}

pub(crate) fn place_of(cell: Cell) -> Place {
    [cell.row as i32 + 1, cell.col as i32 + 1]
}
