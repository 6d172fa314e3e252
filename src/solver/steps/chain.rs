//! What if this cell were that digit? A chain follows singles and figures, without a choice, to a dead end.

use itertools::Itertools;

use super::moves::Move;
use super::position::Position;
use super::probe::Figures;
use super::scan::{Level, Scan};
use super::setting::Setting;
use super::way::{self, Trace};
use crate::puzzle::Digits;
use crate::solver::mask::{is_fixed, values};

/// A chain of more links, or through more cells, is a trial.
const MOST_LINKS: usize = 8;
const MOST_CELLS: usize = 27;
/// A figure with more open cells than this is no link that one can follow.
const MOST_OPEN_IN_LINK: usize = 7;
/// How many rounds of consequences are followed, for short chains and then for a trial.
const DEPTHS: [usize; 3] = [2, 4, 7];
const TRIAL_DEPTH: usize = 20;
/// The same for a chain that keeps to two figures, and its most links.
const OVERLAP_DEPTH: usize = 5;

/// The shortest chains there are.
pub(super) fn short(setting: &Setting, position: &Position) -> Vec<Move> {
    let is_short = |chain: &Move| length(chain) <= MOST_LINKS && cells(setting, position, chain).len() <= MOST_CELLS;
    let of_depth = |depth| all(setting, position, depth).filter(is_short).min_set_by_key(length);
    DEPTHS.into_iter().map(of_depth).find(|chains| !chains.is_empty()).unwrap_or_default()
}

/// A longer chain in a cell of two candidates, or else what the search found for the cell with the fewest.
pub(super) fn trial(setting: &Setting, position: &Position, solution: &Digits) -> Option<Move> {
    let is_decisive =
        |chain: &Move| matches!(chain, Move::Chain { cell, .. } if position.masks[*cell].count_ones() == 2);
    all(setting, position, TRIAL_DEPTH).filter(is_decisive).min_by_key(length).or_else(|| {
        let open = (0..position.masks.len()).filter(|&cell| !position.placed[cell]);
        let cell = open.min_by_key(|&cell| position.masks[cell].count_ones())?;
        Some(Move::Trial { cell, value: setting.puzzle.value_of(solution.get(setting.cell(cell))).into() })
    })
}

fn length(chain: &Move) -> usize {
    if let Move::Chain { links, .. } = chain { links.len() } else { 0 }
}

/// The open cells whose candidates a chain rests on.
pub(super) fn cells(setting: &Setting, position: &Position, chain: &Move) -> Vec<usize> {
    let read = chain
        .reads(setting)
        .into_iter()
        .filter(|&(cell, mask)| position.masks[cell] & mask != 0 && !position.placed[cell]);
    let assumed = if let Move::Chain { cell, .. } = chain { Some(*cell) } else { None };
    read.map(|(cell, _)| cell).chain(assumed).sorted().dedup().collect()
}

fn all<'a>(setting: &'a Setting, position: &'a Position, depth: usize) -> impl Iterator<Item = Move> + 'a {
    let open = (0..position.masks.len()).filter(|&cell| !is_fixed(position.masks[cell]));
    let candidates = open.flat_map(|cell| values(position.masks[cell]).map(move |value| (cell, value)));
    let candidates = candidates.take_while(|_| !setting.is_late());
    candidates.filter_map(move |(cell, value)| refute(setting, position, (cell, value), depth, None))
}

/// Why two figures together rule a candidate out, if that takes no choice.
pub(super) fn within(
    setting: &Setting,
    position: &Position,
    candidate: (usize, u32),
    figures: Figures,
) -> Option<Move> {
    refute(setting, position, candidate, OVERLAP_DEPTH, Some(figures)).filter(|chain| length(chain) <= OVERLAP_DEPTH)
}

/// A chain from a candidate, in so many rounds.
fn refute(
    setting: &Setting,
    before: &Position,
    (cell, value): (usize, u32),
    depth: usize,
    within: Option<Figures>,
) -> Option<Move> {
    let admits = |link: &Move| match (link, within) {
        (Move::OnlyDigit { cell }, Some(figures)) => {
            figures.iter().any(|&own| setting.figures[own].cells.contains(cell))
        }
        (Move::OnlyPlace { house: figure, .. } | Move::Figures([figure, _]), Some(figures)) => figures.contains(figure),
        _ => true,
    };
    let start = before.assuming(setting, cell, value);
    let (mut position, mut earlier, mut trace) = (start.clone(), before.masks.clone(), Trace::new());
    for _ in 0..depth {
        let scan = Scan { setting, position: &position };
        let changed = (0..earlier.len()).filter(|&cell| earlier[cell] != position.masks[cell]);
        let figures = changed.flat_map(|cell| &setting.figures_at[cell]).copied().sorted().dedup().filter(|&figure| {
            scan.level_of(figure).is_some_and(|level| level <= Level::Triples)
                && setting.open_count(figure, &position.masks) <= MOST_OPEN_IN_LINK
        });
        let singles = scan.moves(Level::Singles).into_iter();
        let mut links = singles.chain(figures.map(|figure| Move::Figures([figure; 2]))).filter(admits).collect_vec();
        // A dead end that is there already needs none of this round's other links.
        links.sort_by_cached_key(|link| link.effect(setting, &position).is_none_or(|effect| !effect.is_dead_end));
        earlier.clone_from(&position.masks);
        for link in links {
            let Some(effect) = link.effect(setting, &position) else { continue };
            if effect.is_dead_end {
                let needed = way::needed(setting, &trace, (link, effect, Level::Singles));
                let links = way::shortened(setting, &start, needed).into_iter().map(|(link, ..)| link).collect();
                return Some(Move::Chain { cell, value, links, within });
            }
            position.apply(&effect);
            trace.push((link, effect, Level::Singles));
        }
    }
    None
}
