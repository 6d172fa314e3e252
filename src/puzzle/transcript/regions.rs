//! Finds a board's regions from the weight of its lines, knowing that they are all of one size.

use std::collections::BTreeMap;

use crate::puzzle::partition::Partition;
use crate::puzzle::transcript::{Drawing, Pair, Spot};
use crate::puzzle::{Cell, Doubt, DoubtCode, Grid};

/// The log odds in favour of the usual boxes before any line is seen, and of those boxes stood upright.
const USUAL_PRIOR: f32 = 14.0;
const UPRIGHT_PRIOR: f32 = 10.0;
/// No single edge weighs more than this.
const EDGE_WEIGHT: f32 = 6.0;
/// The mean log odds, over all edges, of the thick lines that run through a region. Past it the regions are not these.
const MOST_IGNORED: f32 = 0.3;
/// With more borders unseen than this, irregular regions may close in another way too.
const MOST_MISSED: usize = 2;

pub(super) struct Regions {
    pub grid: Grid,
    /// Whether the lines show these regions. If not, the usual boxes were assumed.
    pub are_printed: bool,
    /// About thick lines that the regions leave unexplained, and borders that do not show, if there are many.
    pub doubts: Vec<Doubt>,
}

type BorderOdds = BTreeMap<Pair, f32>;

impl Regions {
    /// `None` if the board is not square, or has neither equal regions nor a size with usual boxes.
    pub fn of(drawing: &Drawing) -> Option<Self> {
        let size = Some(drawing.rows).filter(|&size| size == drawing.cols && (4..=16).contains(&size))?;
        let by_colour = outlined(&drawing.colour_borders, size, size);
        let by_colour = by_colour.filter(|grid| misfit(grid, &drawing.colour_borders) < USUAL_PRIOR);
        let mut options = Vec::new();
        if let Some((high, wide)) = Grid::usual_boxes(size) {
            options.push((Grid::with_boxes(Cell::default(), high, wide), USUAL_PRIOR));
            options.push((Grid::with_boxes(Cell::default(), wide, high), UPRIGHT_PRIOR));
        }
        options.extend(outlined(&drawing.borders, size, size).map(|grid| (grid, 0.0)));
        options
            .extend(outlined(&drawing.borders, size, size / 2).filter(|_| size >= 6).map(|grid| (grid, -USUAL_PRIOR)));
        let merit = |(grid, prior): &(Grid, f32)| prior - misfit(grid, &drawing.borders);
        let by_lines = options.into_iter().min_by(|a, b| merit(b).total_cmp(&merit(a)));
        let is_drawn = |grid: &Grid| borders(grid, &drawing.borders).sum::<f32>() > 0.0;
        let (grid, are_printed, is_irregular) = match (by_lines, by_colour) {
            (Some((grid, prior)), _) if is_drawn(&grid) => (grid, true, prior <= 0.0),
            (_, Some(grid)) => (grid, true, false),
            (grid, None) => (grid?.0, false, false),
        };
        let ignored = drawing.borders.iter().filter(|&(&pair, &odds)| odds > 0.0 && !parts(&grid, pair));
        let weight: f32 = ignored.clone().map(|(_, odds)| odds.min(EDGE_WEIGHT)).sum();
        let many = weight > MOST_IGNORED * drawing.borders.len() as f32;
        let missed = drawing.borders.iter().filter(|&(&pair, &odds)| odds < 0.0 && parts(&grid, pair));
        let doubt = |message, edges: Vec<(&Pair, &f32)>| {
            let cells = edges.into_iter().filter_map(|(pair, _)| drawing.cell(pair[1])).collect();
            Doubt::new(DoubtCode::UnclearRegions, message).at(cells)
        };
        let mut doubts =
            Vec::from_iter(many.then(|| doubt("these thick lines do not outline equal regions", ignored.collect())));
        if is_irregular && missed.clone().count() > MOST_MISSED {
            doubts.push(doubt(
                "the borders beside these cells do not show, so the regions may be others",
                missed.collect(),
            ));
        }
        Some(Self { grid, are_printed, doubts })
    }
}

/// Joins cells across the thinnest edges first, never past `region_size`. A border that was missed then does no
/// harm, since the regions on its two sides are full before its turn comes.
fn outlined(evidence: &BorderOdds, size: usize, region_size: usize) -> Option<Grid> {
    let index = |spot: Spot| spot.row as usize * size + spot.col as usize;
    let mut edges: Vec<_> = evidence.iter().collect();
    edges.sort_by(|a, b| a.1.total_cmp(b.1));
    let mut regions = Partition::new(size * size);
    for [first, second] in edges.into_iter().map(|(pair, _)| pair.map(index)) {
        if regions.size(first) + regions.size(second) <= region_size {
            regions.join(first, second);
        }
    }
    let are_equal = size.is_multiple_of(region_size) && (0..size * size).all(|cell| regions.size(cell) == region_size);
    are_equal.then(|| Grid::from_fn(Cell::default(), size, |row, col| Some(regions.root(row * size + col))))
}

fn parts(grid: &Grid, pair: Pair) -> bool {
    let [first, second] = pair.map(|spot| grid.region_of(Cell::new(spot.row as usize, spot.col as usize)));
    first != second
}

fn borders(grid: &Grid, evidence: &BorderOdds) -> impl Iterator<Item = f32> {
    evidence.iter().filter(|(pair, _)| parts(grid, **pair)).map(|(_, odds)| odds.clamp(-EDGE_WEIGHT, EDGE_WEIGHT))
}

/// The log odds of all the edges that look other than the grid would have them.
fn misfit(grid: &Grid, evidence: &BorderOdds) -> f32 {
    let against = |(&pair, &odds): (&Pair, &f32)| if parts(grid, pair) { -odds } else { odds };
    evidence.iter().map(|edge| against(edge).clamp(0.0, EDGE_WEIGHT)).sum()
}
