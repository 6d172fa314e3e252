//! What each figure is called, and what it asks, in the words of its rule.

use itertools::Itertools;

use super::names::{Voice, capital, list};
use crate::puzzle::{Constraint, Operator};
use crate::solver::clues::Clue;
use crate::solver::mask::Mask;
use crate::solver::steps::probe::Figures;
use crate::solver::steps::setting::{Figure, Source};

impl Voice<'_> {
    pub(super) fn figure(self, figure: usize) -> String {
        let own = &self.0.figures[figure];
        match &own.source {
            &Source::House(house) => self.house(house),
            Source::Clue(clue) => clue.to_string(),
            Source::Part(clue, _) => clue.to_string(),
            Source::Leftover { houses: (houses, _), .. } => {
                format!("the total of {} ({})", self.houses(houses), self.total(own))
            }
        }
    }

    /// One or two whole sentences.
    pub fn claim(self, figure: &Figure) -> String {
        capital(&match &figure.source {
            &Source::House(house) => {
                let symbols = self.0.puzzle.symbols_of(self.0.houses[house].grid);
                let verb = match figure.cells.len().cmp(&symbols.total()) {
                    std::cmp::Ordering::Less => "has no repeat beyond",
                    std::cmp::Ordering::Equal => "holds",
                    std::cmp::Ordering::Greater => "holds at least",
                };
                match self.0.houses[house].is_plain {
                    true => format!("{} holds every digit once.", self.house(house)),
                    false => format!("{} {verb} {}.", self.house(house), symbols.to_string().chars().join(" ")),
                }
            }
            Source::Part(Clue::Rule(Constraint::Fortress { cells: walls }), _) => {
                let cells = figure.cells.iter().copied();
                let (shaded, plain): (Vec<_>, Vec<_>) = cells.partition(|&cell| walls.contains(&self.0.cell(cell)));
                let [shaded, plain] = [shaded, plain].map(|cells| self.cells(&cells, "and"));
                format!("the fortress cell {shaded} is greater than its unshaded neighbour {plain}.")
            }
            Source::Clue(clue) | Source::Part(clue, _) => match clue {
                Clue::Rule(constraint) => format!("{constraint} {}.", demand(constraint, self.0.puzzle.grid().size())),
                Clue::NoMark(constraint, [a, b]) => {
                    format!("there is no mark between {a} and {b}, so {}.", denial(constraint))
                }
                Clue::Formula(demand) => {
                    let words = demand.source.clue().sentence();
                    format!("{clue}: {}.", words.trim_end_matches('.'))
                }
                Clue::Given(..) => format!("{clue} is given."),
            },
            Source::Leftover { houses: (houses, total), cages } => {
                let is_inside = |cell| houses.iter().any(|&house| self.0.houses[house].cells.contains(cell));
                let (inside, outside): (Vec<usize>, Vec<usize>) = figure.cells.iter().partition(|cell| is_inside(cell));
                let (verb, them) = if houses.len() == 1 { ("adds", "it") } else { ("add", "them") };
                let cages = match cages[..] {
                    [sum] => format!("A cage of {sum} covers"),
                    _ => format!("Cages of {} = {} cover", cages.iter().join(" + "), cages.iter().sum::<i64>()),
                };
                let except = if inside.is_empty() {
                    String::new()
                } else {
                    format!(" except for {}", self.cells(&inside, "and"))
                };
                let beyond = if outside.is_empty() {
                    String::new()
                } else {
                    format!(", with {} sticking out", self.cells(&outside, "and"))
                };
                let finding = match &figure.sum {
                    Some((terms, difference)) if terms.len() == 1 => format!("The difference is {}", difference.abs()),
                    _ => format!("That makes {}", self.total(figure)),
                };
                format!("{} {verb} up to {total}. {cages} {them}{except}{beyond}. {finding}.", self.houses(houses))
            }
        })
    }

    /// The claim, and the `written` cells that rule it out.
    pub fn broken(self, figure: &Figure, masks: &[Mask], written: &[usize]) -> String {
        let digit = |&cell: &usize| format!("{} in {}", self.digit(masks[cell].trailing_zeros()), self.0.cell(cell));
        let is_few = written.len() <= self.0.puzzle.grid().size();
        let digits = if is_few { list(written.iter().map(digit), "and") } else { "the digits on the board".into() };
        format!("{} That cannot be met with {digits}.", self.claim(figure))
    }

    /// Those of two figures, with a rule that they share said once.
    pub(super) fn claims(self, figures: Figures) -> String {
        let [first, second] = figures.map(|figure| &self.0.figures[figure]);
        let names = figures.map(|figure| self.figure(figure)).into_iter().dedup();
        match (first.clue(), second.clue()) {
            (Some(Clue::Formula(a)), Some(Clue::Formula(b)))
                if a.source.clue().sentence() == b.source.clue().sentence() =>
            {
                format!("{}: {}.", capital(&list(names, "and")), a.source.clue().sentence().trim_end_matches('.'))
            }
            _ => [first, second].map(|figure| self.claim(figure)).into_iter().dedup().join(" "),
        }
    }

    fn total(self, figure: &Figure) -> String {
        figure.sum.iter().map(|(terms, total)| self.equation(terms, *total)).collect()
    }
}

/// What a constraint of a coded type asks, to follow its name.
fn demand(constraint: &Constraint, size: usize) -> String {
    use Constraint::*;
    match constraint {
        Odd { .. } => "holds an odd digit".into(),
        Even { .. } => "holds an even digit".into(),
        Renban { cells } => format!("holds {} consecutive digits, in any order", cells.len()),
        Cage { cells, sum: Some(sum) } if cells.len() == 1 => format!("is one cell, which holds {sum}"),
        Cage { cells, sum: Some(sum) } => format!("holds {} different digits that add up to {sum}", cells.len()),
        Arrow { circle, .. } if circle.len() > 1 => "adds up to the number in its circle".into(),
        Arrow { .. } => "adds up to the digit in its circle".into(),
        Outside { depth, .. } => format!("puts that digit in the first {depth} cells"),
        Kropki { white, .. } if white.is_empty() => "joins a digit and its double".into(),
        Consecutive { .. } | Kropki { .. } => "joins digits that differ by 1".into(),
        Xv { x, .. } => format!("joins digits that add up to {}", if x.is_empty() { 5 } else { 10 }),
        Determinant { .. } => "is top left times bottom right, less top right times bottom left".into(),
        ProductDigit { .. } => "is the last digit of their product".into(),
        Arithmetic { op: Operator::Add, .. } => "is their sum".into(),
        Arithmetic { op: Operator::Subtract, .. } => "is their difference".into(),
        Arithmetic { op: Operator::Multiply, .. } => "is their product".into(),
        Arithmetic { op: Operator::Divide, .. } => "is their quotient".into(),
        Equation { .. } => "must be true".into(),
        Stars { .. } => "keeps them apart, even at a corner".into(),
        Crossnumber { .. } => "fills the unshaded runs, each word once".into(),
        MatchingBoxes { .. } => "are equal in pairs, cell for cell".into(),
        PairedRegions => "joins each half to a neighbour with the other digits".into(),
        Clone { .. } => "hold the same digits in the same places".into(),
        Fortress { .. } => "is greater than each unshaded cell that shares an edge with it".into(),
        Quadruple { digits, .. } => format!("has {} among its four cells", list(digits, "and")),
        Skyscraper { .. } => "counts the digits, seen from there, that exceed all before them".into(),
        XSum { .. } => "is the sum of the first X digits from there, X being the first".into(),
        Sandwich { .. } => format!("is the sum of the digits that lie between the 1 and the {size}"),
        _ => "allows no repeat".into(),
    }
}

fn denial(constraint: &Constraint) -> &'static str {
    match constraint {
        Constraint::Kropki { .. } => "they do not differ by 1, and neither is twice the other",
        Constraint::Xv { .. } => "they add up to neither 5 nor 10",
        _ => "they do not differ by 1",
    }
}
