//! What is printed at each site of a board, with the runners-up. It knows no rules and no pixels.

use std::collections::{BTreeMap, BTreeSet};

use super::{Look, Mark, Pair, Play, Site, Spot, Suspect};
use crate::puzzle::{Cell, Figure, Side, Sort};

/// A runner-up that is less likely than the first reading by more than this is dropped.
/// Like every cost, it is a natural logarithm of odds.
pub(super) const IMPLAUSIBLE: f32 = 10.0;
/// Publishers print a family of marks, such as dots or cages, all over a board or not at all. So the family's
/// marks must together outweigh these odds against it, or they are taken for dirt.
const FAMILY_PRIOR: f32 = 4.0;
const SURELY_BLANK: f32 = 0.7;
const CLOSE_RIVAL: f32 = 2.5;

/// The readings of one site with their probabilities, in any order. `None` is a blank.
pub(crate) type Guesses = Vec<(Option<Mark>, f32)>;

/// Another reading of a site.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Rival {
    pub site: Site,
    pub mark: Option<Mark>,
    /// The log odds of the first reading against this one.
    pub cost: f32,
}

/// Something in the margin that may point at an answer line.
#[derive(Clone, Debug)]
pub(crate) struct Marker {
    pub side: Side,
    /// The row or column, from 0.
    pub index: usize,
    /// The log odds that it is a marker.
    pub odds: f32,
    /// The letter that its label ends in, if that is legible.
    pub letter: Option<char>,
}

pub(crate) type Marks = BTreeMap<Site, Mark>;

#[derive(Clone, Debug, Default)]
pub(crate) struct Drawing {
    pub rows: usize,
    pub cols: usize,
    /// Whether each row lies half a cell left of the one above.
    pub is_hex: bool,
    /// Whether it was read from a vector page's own paths and letters.
    pub is_exact: bool,
    /// The spots within the rectangle that are not cells, and those among them that are blacked out.
    pub absent: BTreeSet<Spot>,
    pub holes: Vec<Spot>,
    /// The cells that have lost their lines or lie outside the picture, and so may hold a clue that was not seen.
    pub hidden: Vec<Spot>,
    /// Where there may be ink that no mark accounts for, or something that hides a mark.
    pub suspects: Vec<Suspect>,
    /// The printed digits that stand apart from the others, as those do that a player types into an app.
    pub second_ink: Vec<Spot>,
    /// The cells that may hold pencil marks, on a board that surely has some.
    pub pencilled: Vec<Spot>,
    pub play: Play,
    /// The small sites that may well hold a mark, even if no one reading of it is likely, with the log odds of that.
    pub inked: BTreeMap<Site, f32>,
    pub markers: Vec<Marker>,
    /// The first reading of every site that is not blank.
    pub marks: Marks,
    pub rivals: Vec<Rival>,
    /// The figures that a vector page draws whole, so that they need not be pieced together from marks.
    pub drawn: Vec<Figure>,
    /// The colour, width and form at each site that holds a mark, or may.
    pub looks: BTreeMap<Site, Look>,
    /// The log odds that each edge is a region's border, by the weight of its line.
    pub borders: BTreeMap<Pair, f32>,
    /// The same, by the colours on its two sides.
    pub colour_borders: BTreeMap<Pair, f32>,
}

impl Drawing {
    pub fn new(rows: usize, cols: usize) -> Self {
        Self { rows, cols, ..Self::default() }
    }

    pub fn cell(&self, spot: Spot) -> Option<Cell> {
        let cell = Cell::new(spot.row.try_into().ok()?, spot.col.try_into().ok()?);
        (cell.row < self.rows && cell.col < self.cols).then_some(cell)
    }

    pub fn has_cell(&self, spot: Spot) -> bool {
        self.cell(spot).is_some() && !self.absent.contains(&spot)
    }

    /// This board and another as one, with an empty column between them.
    pub fn beside(&self, right: &Self) -> Self {
        let shift = |spot: Spot| spot.step(0, self.cols as i32 + 1);
        let shifted = |spots: &[Spot]| spots.iter().copied().map(shift).collect::<Vec<_>>();
        let shifted_edge = |(pair, odds): (&Pair, &f32)| (pair.map(shift), *odds);
        // Every field is named, so that a new one cannot be forgotten here.
        let Self {
            rows: _,
            cols,
            is_hex: _,
            is_exact,
            absent,
            holes,
            hidden,
            suspects,
            second_ink,
            pencilled,
            play,
            inked,
            markers: _,
            marks,
            rivals,
            drawn,
            looks,
            borders,
            colour_borders,
        } = right;
        let mut both = Self { cols: self.cols + 1 + cols, is_exact: self.is_exact && *is_exact, ..self.clone() };
        both.absent.extend((0..self.rows as i32).map(|row| Spot::new(row, self.cols as i32)));
        both.absent.extend(absent.iter().copied().map(shift));
        both.holes.extend(shifted(holes));
        both.hidden.extend(shifted(hidden));
        both.suspects.extend(suspects.iter().map(|&suspect| Suspect { spot: shift(suspect.spot), ..suspect }));
        both.second_ink.extend(shifted(second_ink));
        both.pencilled.extend(shifted(pencilled));
        both.play.add_moved(play, shift);
        both.inked.extend(inked.iter().map(|(site, &odds)| (site.moved(shift), odds)));
        both.marks.extend(marks.iter().map(|(site, mark)| (site.moved(shift), mark.clone())));
        both.rivals.extend(rivals.iter().map(|rival| Rival { site: rival.site.moved(shift), ..rival.clone() }));
        let shifted_cells =
            |cells: &[Cell]| cells.iter().map(|cell| Cell::new(cell.row, cell.col + self.cols + 1)).collect();
        both.drawn.extend(drawn.iter().map(|figure| Figure {
            cells: shifted_cells(&figure.cells),
            circle: shifted_cells(&figure.circle),
            places: figure.places.iter().map(|&[row, col]| [row, col + self.cols as i32 + 1]).collect(),
            ..figure.clone()
        }));
        both.looks.extend(looks.iter().map(|(site, look)| (site.moved(shift), look.clone())));
        both.borders.extend(borders.iter().map(shifted_edge));
        both.colour_borders.extend(colour_borders.iter().map(shifted_edge));
        // Each board's margin shows the other.
        both.drop_margin();
        both
    }

    fn drop_margin(&mut self) {
        self.marks.retain(|site, _| !matches!(site, Site::Margin(_)));
        self.rivals.retain(|rival| !matches!(rival.site, Site::Margin(_)));
        self.drawn.retain(|figure| figure.sort != Sort::Margin);
        self.inked.retain(|site, _| !matches!(site, Site::Margin(_)));
        let suspects = std::mem::take(&mut self.suspects).into_iter();
        self.suspects = suspects.filter(|suspect| self.cell(suspect.spot).is_some()).collect();
    }

    /// Whether the texts in its cells are pencil marks: digits in rising order, several of them in some.
    pub fn lists_candidates(&self) -> bool {
        let texts = self.marks.iter().filter_map(|(site, mark)| match (site, mark) {
            (Site::Digit(_) | Site::Label(_), Mark::Text(text)) => Some(text.replace(' ', "")),
            _ => None,
        });
        let is_list = |text: &String| {
            text.bytes().all(|digit| (b'1'..=b'9').contains(&digit)) && text.as_bytes().is_sorted_by(|a, b| a < b)
        };
        texts.clone().all(|text| is_list(&text)) && texts.filter(|text| text.len() > 1).count() > 2
    }

    /// The share of the cage sums that have no close rival. `None` if there are only a few.
    pub fn sum_legibility(&self) -> Option<f32> {
        let sums: Vec<_> = self.marks.keys().filter(|site| matches!(site, Site::Sum(_))).collect();
        let sure = sums.iter().filter(|site| self.is_sure(site));
        (sums.len() >= self.rows).then(|| sure.count() as f32 / sums.len() as f32)
    }

    /// Whether a site's reading has no close rival.
    pub fn is_sure(&self, site: &Site) -> bool {
        !self.rivals.iter().any(|rival| rival.site == *site && rival.cost < CLOSE_RIVAL)
    }

    /// Takes each word's readings with their probabilities.
    pub fn add_words(&mut self, words: Vec<Vec<(String, f32)>>) {
        // A list close to the frame was also seen as clues in the margin.
        if !words.is_empty() {
            self.drop_margin();
        }
        for (place, readings) in words.into_iter().enumerate() {
            self.add(
                Site::Word(place),
                readings.into_iter().map(|(text, share)| (Some(Mark::Text(text)), share)).collect(),
            );
        }
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        Spot::all(self.rows, self.cols, 0)
    }

    /// Every two cells that share an edge.
    pub fn edges(&self) -> impl Iterator<Item = Pair> + Clone + use<> {
        let before = |spot: Spot| [[spot.step(0, -1), spot], [spot.step(-1, 0), spot]];
        self.spots().flat_map(before).filter(|[first, _]| first.row >= 0 && first.col >= 0)
    }

    /// The cells to show a person who should look at a site.
    pub fn cells_at(&self, site: Site) -> Vec<Cell> {
        use Site::*;
        let spots = match site {
            Digit(at) | Shade(at) | Shape(at) | Sum(at) | Label(at) | Caged(at) => vec![at],
            Arrowhead(at) | Fork(at) | Margin(at) => vec![at],
            Word(_) => Vec::new(),
            Outline(pair) | Contrast(pair) | Edge(pair) | Link(pair) => pair.to_vec(),
            Corner(at) | Slash(at) => vec![at, at.step(0, 1), at.step(1, 0), at.step(1, 1)],
        };
        let nearest = |at: i32, limit: usize| (at.max(0) as usize).min(limit - 1);
        let mut cells: Vec<_> =
            spots.iter().map(|spot| Cell::new(nearest(spot.row, self.rows), nearest(spot.col, self.cols))).collect();
        cells.dedup();
        cells
    }

    /// Takes the likeliest guess as the site's reading, and the plausible others as rivals.
    pub fn add(&mut self, site: Site, mut guesses: Guesses) {
        guesses.sort_by(|a, b| b.1.total_cmp(&a.1));
        let holds_text = matches!(site, Site::Edge(_) | Site::Corner(_) | Site::Margin(_));
        let total: f32 = guesses.iter().map(|(_, probability)| probability).sum();
        if holds_text && blank_probability(&guesses) < SURELY_BLANK * total {
            self.inked.insert(site, -log_odds(blank_probability(&guesses) / total));
        }
        let mut guesses = guesses.into_iter();
        let Some((first, best)) = guesses.next() else { return };
        self.marks.extend(first.map(|mark| (site, mark)));
        let rivals = guesses.map(|(mark, probability)| Rival { site, mark, cost: (best / probability).ln() });
        self.rivals.extend(rivals.filter(|rival| rival.cost < IMPLAUSIBLE));
    }

    /// Adds a mark that is certain.
    pub fn put(&mut self, site: Site, mark: Mark, look: Look) {
        self.marks.insert(site, mark);
        self.looks.insert(site, look);
    }

    /// Reads a site as another drawing of the board does, unless it has a mark already.
    pub fn take_over(&mut self, other: &Self, site: Site) {
        if let (None, Some(mark)) = (self.marks.get(&site), other.marks.get(&site)) {
            self.marks.insert(site, mark.clone());
            self.looks.extend(other.looks.get(&site).map(|look| (site, look.clone())));
            self.rivals.extend(other.rivals.iter().filter(|rival| rival.site == site && rival.mark.is_some()).cloned());
        }
    }

    /// The figure of a clue in the margin.
    pub fn figure_in_margin(&self, spot: Spot, mark: &Mark) -> Option<Figure> {
        super::reading::lone_figure(self, &self.marks, Site::Margin(spot), mark)
    }

    /// Adds the sites of one family, if the board has that family at all.
    pub fn add_family(&mut self, family: Vec<(Site, Guesses)>) {
        if is_printed(family.iter().map(|(_, guesses)| blank_probability(guesses))) {
            family.into_iter().for_each(|(site, guesses)| self.add(site, guesses));
        }
    }
}

/// Whether a family is on the board, from the probability that each of its sites is blank.
pub(crate) fn is_printed(blank_probabilities: impl Iterator<Item = f32>) -> bool {
    blank_probabilities.map(|blank| log_odds(1.0 - blank).max(0.0)).sum::<f32>() > FAMILY_PRIOR
}

fn blank_probability(guesses: &Guesses) -> f32 {
    guesses.iter().filter(|(mark, _)| mark.is_none()).map(|(_, probability)| probability).sum()
}

/// The probability that has these log odds.
pub(crate) fn probability(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

pub(crate) fn log_odds(probability: f32) -> f32 {
    let probability = probability.clamp(1e-6, 1.0 - 1e-6);
    (probability / (1.0 - probability)).ln()
}

pub(crate) fn yes_or_no(log_odds: f32) -> Guesses {
    vec![(Some(Mark::Present), probability(log_odds)), (None, probability(-log_odds))]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn dots(log_odds: &[f32]) -> Drawing {
        let mut drawing = Drawing::new(9, 9);
        drawing.add_family(
            (0..).zip(log_odds).map(|(i, &odds)| (Site::Shade(Spot::new(0, i)), yes_or_no(odds))).collect(),
        );
        drawing
    }

    #[test]
    fn the_right_board_keeps_its_suspicions_beside_another() {
        let (spot, moved) = (Spot::new(1, 2), Spot::new(1, 12));
        let suspects = vec![Suspect { spot, cause: super::super::Cause::StrayInk, strength: 1.0 }];
        let (pencilled, inked) = (vec![spot], [(Site::Corner(spot), 1.0)].into());
        let both = Drawing::new(9, 9).beside(&Drawing { suspects, pencilled, inked, ..Drawing::new(9, 9) });
        assert_eq!(both.suspects.iter().map(|suspect| suspect.spot).collect::<Vec<_>>(), [moved]);
        assert_eq!((both.pencilled, both.inked), (vec![moved], [(Site::Corner(moved), 1.0)].into()));
    }

    #[test]
    fn a_lone_faint_mark_is_dirt() {
        let drawing = dots(&[1.5, -2.0]);
        assert!(drawing.marks.is_empty() && drawing.rivals.is_empty());
    }

    #[test]
    fn a_faint_mark_counts_beside_clear_ones() {
        let drawing = dots(&[1.5, 12.0, -2.0]);
        assert_eq!(drawing.marks.len(), 2);
        assert_eq!(drawing.rivals.iter().map(|rival| (rival.cost * 2.0).round()).collect::<Vec<_>>(), [3.0, 4.0]);
    }
}
