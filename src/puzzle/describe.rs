//! A constraint's name, its cells, and how a setter would refer to it.

use std::fmt::{self, Display};

use serde_json::Value;

use super::{Cell, Clue, Constraint, Direction, Puzzle, Side};

impl Constraint {
    /// The constraint's `type` in JSON.
    pub fn type_name(&self) -> &str {
        match self {
            Self::Diagonal { .. } => "diagonal",
            Self::Odd { .. } => "odd",
            Self::Even { .. } => "even",
            Self::ExtraRegion { .. } => "extra_region",
            Self::Renban { .. } => "renban",
            Self::Cage { .. } => "cage",
            Self::Arrow { .. } => "arrow",
            Self::Outside { .. } => "outside",
            Self::Consecutive { .. } => "consecutive",
            Self::Kropki { .. } => "kropki",
            Self::Determinant { .. } => "determinant",
            Self::ProductDigit { .. } => "product_digit",
            Self::Arithmetic { .. } => "arithmetic",
            Self::Equation { .. } => "equation",
            Self::Stars { .. } => "stars",
            Self::Crossnumber { .. } => "crossnumber",
            Self::MatchingBoxes { .. } => "matching_boxes",
            Self::PairedRegions => "paired_regions",
            Self::Slants => "slants",
            Self::Thermo { .. } => "thermo",
            Self::Palindrome { .. } => "palindrome",
            Self::Clone { .. } => "clone",
            Self::Fortress { .. } => "fortress",
            Self::Quadruple { .. } => "quadruple",
            Self::Xv { .. } => "xv",
            Self::Greater { .. } => "greater",
            Self::Skyscraper { .. } => "skyscraper",
            Self::XSum { .. } => "x_sum",
            Self::Sandwich { .. } => "sandwich",
            Self::LittleKiller { .. } => "little_killer",
            Self::AntiKnight => "anti_knight",
            Self::AntiKing => "anti_king",
            Self::Unknown { .. } => "unknown",
            Self::Defined(clue) => clue.name(),
            Self::Unlisted(fields) => fields.get("type").and_then(Value::as_str).unwrap_or("unknown"),
        }
    }

    /// Whether gridlift knows what this constraint means.
    pub fn is_supported(&self) -> bool {
        !matches!(self, Self::Unknown { .. } | Self::Unlisted(_))
    }

    /// Whether all its marks are given, if it is of a type that says.
    pub(crate) fn exhaustive(&self) -> Option<bool> {
        match self {
            Self::Consecutive { exhaustive, .. } | Self::Kropki { exhaustive, .. } | Self::Xv { exhaustive, .. } => {
                Some(*exhaustive)
            }
            Self::Defined(clue) if clue.exhaustive => Some(true),
            _ => None,
        }
    }

    pub(crate) fn is_exhaustive(&self) -> bool {
        self.exhaustive() == Some(true)
    }

    pub(crate) fn as_clue(&self) -> Option<&Clue> {
        if let Self::Defined(clue) = self { Some(clue) } else { None }
    }

    /// The cells that this constraint marks in `puzzle`; none for a rule with no marks, such as anti-knight.
    pub fn cells(&self, puzzle: &Puzzle) -> Vec<Cell> {
        let grid = puzzle.grids.first();
        let line = |side: &Side, index: &usize| grid.map(|grid| grid.seen_from(*side, *index)).unwrap_or_default();
        match self {
            Self::Diagonal { direction } => grid.map(|grid| grid.diagonal(*direction)).unwrap_or_default(),
            Self::Odd { cells }
            | Self::Even { cells }
            | Self::ExtraRegion { cells }
            | Self::Renban { cells }
            | Self::Cage { cells, .. }
            | Self::Equation { cells, .. }
            | Self::Crossnumber { shaded: cells, .. }
            | Self::Thermo { cells }
            | Self::Palindrome { cells }
            | Self::Fortress { cells }
            | Self::LittleKiller { cells, .. }
            | Self::Unknown { cells, .. } => cells.clone(),
            Self::ProductDigit { cells, .. } | Self::Arithmetic { cells, .. } | Self::Greater { cells } => {
                cells.to_vec()
            }
            Self::Arrow { circle, path } => [&circle[..], path].concat(),
            Self::Outside { side, index, depth, .. } => line(side, index).into_iter().take(*depth).collect(),
            Self::Skyscraper { side, index, .. }
            | Self::XSum { side, index, .. }
            | Self::Sandwich { side, index, .. } => line(side, index),
            Self::Consecutive { pairs, .. } => pairs.concat(),
            Self::Kropki { white: first, black: second, .. } | Self::Xv { x: first, v: second, .. } => {
                [first.concat(), second.concat()].concat()
            }
            Self::Determinant { at, .. } | Self::Quadruple { at, .. } => at.block(2).collect(),
            Self::MatchingBoxes { left, right } => left.iter().chain(right).flat_map(|at| at.block(3)).collect(),
            Self::Clone { groups } => groups.concat(),
            Self::Stars { .. } | Self::PairedRegions | Self::Slants | Self::AntiKnight | Self::AntiKing => Vec::new(),
            Self::Defined(clue) => clue.cells().to_vec(),
            Self::Unlisted(fields) => {
                let listed = fields.get("cells").and_then(Value::as_array).into_iter().flatten();
                listed
                    .filter_map(|name| name.as_str()?.parse().ok())
                    .filter(|&cell| puzzle.givens.has_cell(cell))
                    .collect()
            }
        }
    }
}

/// Names the constraint as a setter would: "the 17 cage at r1c1".
impl Display for Constraint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&match self {
            Self::Diagonal { direction: Direction::Down } => "the falling diagonal".into(),
            Self::Diagonal { direction: Direction::Up } => "the rising diagonal".into(),
            Self::Odd { cells } | Self::Even { cells } => match cells[..] {
                [cell] => format!("the {} cell {cell}", self.type_name()),
                _ => format!("the {} cells", self.type_name()),
            },
            Self::ExtraRegion { cells } => format!("the extra region{}", place(cells)),
            Self::Renban { cells } => format!("the renban group{}", place(cells)),
            Self::Cage { cells, sum: Some(sum) } => format!("the {sum} cage{}", place(cells)),
            Self::Cage { cells, sum: None } => format!("the cage{}", place(cells)),
            Self::Arrow { circle, path } => match path.last() {
                Some(tip) => format!("the arrow{} that ends in {tip}", place(circle)),
                None => format!("the arrow{}", place(circle)),
            },
            Self::Outside { side, index, digits, .. } => {
                format!("the clue {} {}", spaced(digits), margin(*side, *index))
            }
            Self::Consecutive { pairs, exhaustive } => {
                marks(&[("consecutive mark", pairs)], *exhaustive, "consecutive marks")
            }
            Self::Kropki { white, black, exhaustive } => {
                marks(&[("white dot", white), ("black dot", black)], *exhaustive, "kropki dots")
            }
            Self::Xv { x, v, exhaustive } => marks(&[("X", x), ("V", v)], *exhaustive, "X and V marks"),
            Self::Determinant { at, value } => format!("the determinant {value} below and right of {at}"),
            Self::ProductDigit { cells: [a, b], value } => format!("the product digit {value} between {a} and {b}"),
            Self::Arithmetic { cells: [a, b], op, value } => {
                format!("the clue {value}{} between {a} and {b}", op.to_char())
            }
            Self::Equation { cells, pattern } => format!("the equation {pattern}{}", place(cells)),
            Self::Stars { count } => format!("the rule of {count} stars that do not touch"),
            Self::Crossnumber { .. } => "the word list".into(),
            Self::MatchingBoxes { .. } => "the matching boxes".into(),
            Self::PairedRegions => "the pairing of half regions".into(),
            Self::Slants => "the rule of no repeats along slants".into(),
            Self::Thermo { cells } => format!("the thermometer{}", place(cells)),
            Self::Palindrome { cells } => format!("the palindrome{}", place(cells)),
            Self::Clone { groups } => {
                format!("the clones{}", groups.first().map_or(String::new(), |group| place(group)))
            }
            Self::Fortress { cells } => format!("the fortress{}", place(cells)),
            Self::Quadruple { at, digits } => format!("the quadruple {} below and right of {at}", spaced(digits)),
            Self::Greater { cells: [a, b] } => format!("the sign {a} > {b}"),
            Self::Skyscraper { side, index, value } => format!("the skyscraper clue {value} {}", margin(*side, *index)),
            Self::XSum { side, index, value } => format!("the X-sum {value} {}", margin(*side, *index)),
            Self::Sandwich { side, index, value } => format!("the sandwich sum {value} {}", margin(*side, *index)),
            Self::LittleKiller { cells, sum } => format!("the little killer {sum}{}", place(cells)),
            Self::AntiKnight => "the anti-knight rule".into(),
            Self::AntiKing => "the anti-king rule".into(),
            Self::Unknown { cells, note } if note.is_empty() => format!("an unknown mark{}", place(cells)),
            Self::Unknown { cells, note } => format!("{note}{}", place(cells)),
            Self::Defined(clue) => clue.to_string(),
            Self::Unlisted(_) => format!("a constraint of the unknown type {:?}", self.type_name()),
        })
    }
}

fn place(cells: &[Cell]) -> String {
    cells.first().map(|cell| format!(" at {cell}")).unwrap_or_default()
}

fn spaced(digits: &[u8]) -> String {
    digits.iter().map(u8::to_string).collect::<Vec<_>>().join(" ")
}

fn margin(side: Side, index: usize) -> String {
    match side {
        Side::Top => format!("above column {index}"),
        Side::Bottom => format!("below column {index}"),
        Side::Left => format!("left of row {index}"),
        Side::Right => format!("right of row {index}"),
    }
}

/// Names a lone mark by its place, and any others together.
fn marks(sorts: &[(&str, &Vec<[Cell; 2]>)], exhaustive: bool, plural: &str) -> String {
    let mut all = sorts.iter().flat_map(|(name, pairs)| pairs.iter().map(move |pair| (name, pair)));
    match (all.next(), all.next()) {
        _ if exhaustive => format!("the rule that all {plural} are given"),
        (Some((name, [a, b])), None) => format!("the {name} between {a} and {b}"),
        _ => format!("the {plural}"),
    }
}
