//! The fields of the coded kinds: their figures, and the constraints that they declare.

use std::collections::BTreeSet;

use serde_json::Value;

use super::dots::{self, Bans};
use super::entry::Entry;
use super::{Fields, each_entry, is_set, number, printed, quoted, text, unknown};
use crate::Error;
use crate::exchange::fpuzzles::FLAGS;
use crate::puzzle::transcript::Transcript;
use crate::puzzle::{Cell, Constraint, Figure, Grid, MAX_CIRCLE_CELLS, Shape, Side, Sort};

type Clues = Result<Vec<Constraint>, String>;
type Pairs = Vec<[Cell; 2]>;
type ReadEntry = fn(Entry) -> Clues;

/// The lists in which each entry stands on its own.
const LISTS: [(&str, ReadEntry); 12] = [
    ("killercage", cage),
    ("extraregion", |entry| Ok(Vec::from_iter(group(entry)?.map(|cells| Constraint::ExtraRegion { cells })))),
    ("thermometer", |entry| Ok(entry.lines()?.into_iter().map(|cells| Constraint::Thermo { cells }).collect())),
    ("palindrome", |entry| Ok(entry.lines()?.into_iter().map(|cells| Constraint::Palindrome { cells }).collect())),
    ("renban", |entry| Ok(entry.lines()?.into_iter().map(renban).collect())),
    ("arrow", arrows),
    ("clone", clones),
    ("quadruple", quadruple),
    ("littlekillersum", little_killer),
    ("sandwichsum", |entry| margin(entry, |side, index, value| Constraint::Sandwich { side, index, value })),
    ("skyscraper", |entry| margin(entry, |side, index, value| Constraint::Skyscraper { side, index, value })),
    ("xsum", |entry| margin(entry, |side, index, value| Constraint::XSum { side, index, value })),
];

/// Those of them that only a user script knows, which adds drawings to show them.
pub(super) const SCRIPTED: [&str; 3] = ["renban", "skyscraper", "xsum"];

/// Takes the fields that it knows out of `unread`, and adds their figures and what they declare to the transcript.
pub(super) fn take(unread: &mut Fields, transcript: &mut Transcript) -> Result<(), Error> {
    let grid = transcript.printed.grid().clone();
    let mut reading = Reading { unread, grid: &grid, transcript, found: Vec::new() };
    for (key, constraint) in FLAGS {
        if reading.flag(key) {
            if let Constraint::Diagonal { direction } = constraint {
                reading
                    .transcript
                    .add_explained([Figure::new(Sort::Line, grid.diagonal(direction)).shaped(Shape::Diagonal)]);
            }
            reading.found.push(constraint);
        }
    }
    reading.marked_cells("odd", |cells| Constraint::Odd { cells })?;
    reading.marked_cells("even", |cells| Constraint::Even { cells })?;
    reading.marked_cells("maximum", |cells| Constraint::Fortress { cells })?;
    for (key, read) in LISTS {
        let clues = reading.list(key, |entry| Ok(Some(read(entry)?).filter(|clues| !clues.is_empty())))?;
        reading.found.extend(clues.concat());
    }
    reading.edge_marks()?;
    reading.transcript.declared.constraints.extend(reading.found);
    Ok(())
}

struct Reading<'a> {
    unread: &'a mut Fields,
    grid: &'a Grid,
    transcript: &'a mut Transcript,
    found: Vec<Constraint>,
}

impl Reading<'_> {
    fn flag(&mut self, key: &str) -> bool {
        self.unread.shift_remove(key).is_some_and(|value| is_set(&value))
    }

    /// What `read` makes of each entry. Of an entry that it has no rule for, only the figures are kept.
    fn list<T>(&mut self, key: &str, read: impl Fn(Entry) -> Result<Option<T>, String>) -> Result<Vec<T>, Error> {
        let both = |entry: Entry| Ok((read(entry)?, printed::figures(key, entry, self.grid)?));
        let mut clues = Vec::new();
        for (clue, figures) in each_entry(key, self.unread.shift_remove(key).as_ref(), self.grid.size(), both)? {
            match clue {
                Some(_) => self.transcript.add_explained(figures),
                None => self.transcript.printed.figures.extend(figures),
            }
            clues.extend(clue);
        }
        Ok(clues)
    }

    fn marked_cells(&mut self, key: &str, constraint: fn(Vec<Cell>) -> Constraint) -> Result<(), Error> {
        let cells = self.list(key, |entry| entry.cell().map(Some))?;
        self.found.extend((!cells.is_empty()).then(|| constraint(cells)));
        Ok(())
    }

    /// The pairs under `key`, sorted by which of `values` they carry.
    fn pairs(&mut self, key: &str, values: [&str; 2]) -> Result<[Pairs; 2], Error> {
        let sort =
            |entry: Entry| values.iter().position(|known| known.eq_ignore_ascii_case(&text(&entry.json["value"])));
        let mut sorted = [Vec::new(), Vec::new()];
        for (sort, pair) in self.list(key, |entry| Ok(sort(entry).zip(Some(entry.pair()?))))? {
            sorted[sort].push(pair);
        }
        Ok(sorted)
    }

    /// Dots, X and V, and the bans on unmarked pairs.
    fn edge_marks(&mut self) -> Result<(), Error> {
        let [x, v] = self.pairs("xv", ["X", "V"])?;
        let bans =
            each_entry("negative", self.unread.shift_remove("negative").as_ref(), 0, |entry| Ok(text(entry.json)))?;
        let is_banned = |name: &str| bans.iter().any(|ban| ban == name);
        let of_dots = Bans { consecutive: self.flag("nonconsecutive"), ratio: is_banned("ratio") };
        self.found.extend(dots::take(self.unread, of_dots, self.transcript)?);
        if is_banned("xv") || !x.is_empty() || !v.is_empty() {
            self.found.push(Constraint::Xv { x, v, exhaustive: is_banned("xv") });
        }
        let others = bans.iter().filter(|ban| !["ratio", "xv"].contains(&ban.as_str()));
        self.found.extend(others.map(|ban| unknown(format!("the negative constraint {}", quoted(ban)))));
        Ok(())
    }
}

fn group(entry: Entry) -> Result<Option<Vec<Cell>>, String> {
    Ok(Some(entry.cells("cells")?).filter(|cells| !cells.is_empty()))
}

/// A clue that needs its number. One without, such as `?` or `>10`, is explained only in prose.
fn numbered(entry: Entry, clue: impl FnOnce(u32) -> Constraint) -> Vec<Constraint> {
    Vec::from_iter(number(&entry.json["value"]).map(clue))
}

fn cage(entry: Entry) -> Clues {
    Ok(match group(entry)? {
        None => Vec::new(),
        Some(cells) if is_set(&entry.json["value"]) => {
            numbered(entry, |sum| Constraint::Cage { cells, sum: Some(sum) })
        }
        Some(cells) => vec![Constraint::Cage { cells, sum: None }],
    })
}

fn margin(entry: Entry, clue: fn(Side, usize, u32) -> Constraint) -> Clues {
    let (side, index) = entry.margin()?;
    Ok(numbered(entry, |value| clue(side, index, value)))
}

fn little_killer(entry: Entry) -> Clues {
    let cells = entry.slant()?;
    Ok(numbered(entry, |sum| Constraint::LittleKiller { cells, sum }))
}

/// A line that branches or closes passes through a cell twice.
fn renban(line: Vec<Cell>) -> Constraint {
    let mut seen = BTreeSet::new();
    Constraint::Renban { cells: line.into_iter().filter(|&cell| seen.insert(cell)).collect() }
}

fn arrows(entry: Entry) -> Clues {
    let mut circle = entry.cells("cells")?;
    circle.sort();
    let mut lines = entry.lines()?;
    lines.retain(|line| line.len() > 1);
    if lines.is_empty() || circle.len() > MAX_CIRCLE_CELLS || lines.iter().any(|line| !circle.contains(&line[0])) {
        return Ok(Vec::new());
    }
    Ok(lines.iter().map(|line| Constraint::Arrow { circle: circle.clone(), path: line[1..].to_vec() }).collect())
}

fn clones(entry: Entry) -> Clues {
    let (first, second) = (entry.cells("cells")?, entry.cells("cloneCells")?);
    if first.len() != second.len() {
        return Err("`cells` and `cloneCells` differ in length".into());
    }
    let mut twins: Vec<_> = first.into_iter().zip(second).collect();
    twins.sort();
    let (first, second): (Vec<_>, Vec<_>) = twins.into_iter().unzip();
    Ok(Vec::from_iter((!first.is_empty()).then(|| Constraint::Clone { groups: vec![first, second] })))
}

fn quadruple(entry: Entry) -> Clues {
    let mut cells = entry.cells("cells")?;
    cells.sort();
    let at = cells.first().copied().filter(|at| at.block(2).eq(cells.iter().copied()));
    let at = at.ok_or("must name the four cells round a corner")?;
    let digit = |value: &Value| u8::try_from(number(value)?).ok();
    let digits: Option<Vec<_>> = entry.json["values"].as_array().and_then(|values| values.iter().map(digit).collect());
    Ok(Vec::from_iter(digits.map(|digits| Constraint::Quadruple { at, digits })))
}
