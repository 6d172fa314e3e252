//! The way to the next digit: moves are made, the easiest first, until a digit follows, and then all that it does not
//! need are taken back.

use itertools::Itertools;

use super::chain;
use super::moves::Move;
use super::position::{Effect, Position};
use super::scan::{Level, Scan};
use super::setting::{HouseKind, Setting};
use crate::puzzle::Digits;
use crate::solver::mask::{Mask, values};

/// So many of the digits that follow have their ways shortened and compared.
const MOST_COMPARED: usize = 6;

/// Moves in order, each with its level. The last places a digit.
pub(super) type Way = Vec<(Move, Level)>;

/// Moves that were made, with what each did.
pub(super) type Trace = Vec<(Move, Effect, Level)>;

/// Nothing if the board is full, or no move is left. `spoilt` cells hold a wrong entry, and come last.
pub(super) fn to_next_digit(
    setting: &Setting,
    start: &Position,
    solution: Option<&Digits>,
    spoilt: &[usize],
) -> Option<Way> {
    let (mut position, mut trace) = (start.clone(), Trace::new());
    position.placed.contains(&false).then_some(())?;
    loop {
        let scan = Scan { setting, position: &position };
        let singles = scan.moves(Level::Singles);
        if !singles.is_empty() {
            return shortest(setting, start, &trace, &position, singles, spoilt);
        }
        let found = Level::BEYOND_SINGLES.into_iter().map(|level| (level, scan.moves(level)));
        let mut found = found.take_while(|(_, moves)| !moves.is_empty() || !setting.is_late());
        let (level, moves) = match found.find(|(_, moves)| !moves.is_empty()) {
            Some(found) => found,
            None => (Level::Trials, vec![chain::trial(setting, &position, solution?)?]),
        };
        for made in moves {
            match made.effect(setting, &position) {
                Some(Effect { is_dead_end: true, .. }) => return None,
                Some(Effect { places: Some(_), .. }) => return Some(vec![(made, level)]),
                Some(effect) => {
                    position.apply(&effect);
                    trace.push((made, effect, level));
                }
                None => {}
            }
        }
    }
}

fn shortest(
    setting: &Setting,
    start: &Position,
    trace: &Trace,
    end: &Position,
    singles: Vec<Move>,
    spoilt: &[usize],
) -> Option<Way> {
    let cost = |trace: &Trace| {
        let (single, effect, _) = &trace[trace.len() - 1];
        let is_spoilt = effect.places.is_some_and(|(cell, _)| spoilt.contains(&cell));
        let effort: usize = trace.iter().map(|&(.., level)| 2 + level as usize).sum();
        (is_spoilt, effort, glance(setting, start, single), effect.places)
    };
    let mut ways = Vec::new();
    for single in singles {
        let effect = single.effect(setting, end).filter(|effect| !effect.is_dead_end)?;
        ways.push(needed(setting, trace, (single, effect, Level::Singles)));
    }
    let likeliest = ways.into_iter().sorted_by_cached_key(cost).take(if trace.is_empty() { 1 } else { MOST_COMPARED });
    let best = likeliest.map(|way| shortened(setting, start, way)).min_by_key(cost)?;
    Some(best.into_iter().map(|(made, _, level)| (made, level)).collect())
}

/// How quickly a single is seen: the last cell of a house, then a digit that steps have left alone in its cell, then
/// a digit's only place in a region or a line, and last a cell that sees all other digits.
fn glance(setting: &Setting, start: &Position, single: &Move) -> usize {
    match *single {
        Move::OnlyPlace { house, .. } => match &setting.houses[house] {
            house if house.cells.iter().filter(|&&cell| !start.placed[cell]).count() == 1 => 0,
            house => 2 + usize::from(!matches!(house.kind, HouseKind::Region)),
        },
        Move::OnlyDigit { cell } => {
            let seen = setting.peers_of[cell].iter().filter(|&&peer| start.placed[peer]);
            let unseen = seen.fold(setting.blank[cell], |unseen, &peer| unseen & !start.masks[peer]);
            if unseen.count_ones() > 1 { 1 } else { 4 }
        }
        _ => 4,
    }
}

/// `last`, after those moves that removed something which it or a later one of them looks at.
pub(super) fn needed(setting: &Setting, trace: &[(Move, Effect, Level)], last: (Move, Effect, Level)) -> Trace {
    let mut wanted = vec![0; setting.blank.len()];
    let want =
        |wanted: &mut [u32], made: &Move| made.reads(setting).into_iter().for_each(|(cell, mask)| wanted[cell] |= mask);
    want(&mut wanted, &last.0);
    let mut kept = vec![last];
    for made in trace.iter().rev() {
        if made.1.removes.iter().any(|&(cell, gone)| wanted[cell] & gone != 0) {
            want(&mut wanted, &made.0);
            kept.push(made.clone());
        }
    }
    kept.reverse();
    kept
}

/// Leaves out each move, the hardest first, without which the last still ends the way.
pub(super) fn shortened(setting: &Setting, start: &Position, mut trace: Trace) -> Trace {
    let mut is_left_out = vec![false; trace.len()];
    let Some(goal) = trace.last().map(|(_, effect, _)| effect.places) else { return trace };
    let compound_work = |trace: &Trace| {
        let compound = trace.iter().filter(|(made, ..)| made.is_compound(setting));
        compound.map(|(_, effect, _)| effect.candidates().count()).sum::<usize>()
    };
    let as_it_is = remade(setting, start, trace.iter().map(|(made, _, level)| (made, *level)));
    let most_work = compound_work(&as_it_is);
    let remake = |is_left_out: &[bool]| {
        let kept = trace.iter().zip(is_left_out).filter(|(_, is_left_out)| !**is_left_out);
        let remade = remade(setting, start, kept.map(|((made, _, level), _)| (made, *level)));
        // One large step in place of several small ones is no shorter to follow.
        (ends_in(&remade, goal) && compound_work(&remade) <= most_work).then_some(remade)
    };
    let mut best = ends_in(&as_it_is, goal).then_some(as_it_is);
    for index in
        (0..trace.len() - 1).sorted_by_key(|&index| (trace[index].2, index)).rev().take_while(|_| !setting.is_late())
    {
        is_left_out[index] = true;
        match remake(&is_left_out) {
            Some(shorter) => best = Some(shorter),
            None => is_left_out[index] = false,
        }
    }
    best.unwrap_or(std::mem::take(&mut trace))
}

fn ends_in(trace: &Trace, goal: Option<(usize, u32)>) -> bool {
    trace.last().is_some_and(|(_, effect, _)| effect.ends_the_way() && effect.places == goal)
}

/// No more of an effect than the `rest` of the way needs.
pub(super) fn least_effect(setting: &Setting, start: &Position, whole: &Effect, rest: &[(Move, Level)]) -> Effect {
    let after = |removes: &[(usize, Mask)]| {
        let mut position = start.clone();
        position.apply(&start.removing(removes.iter().copied()).unwrap_or_default());
        remade(setting, &position, rest.iter().map(|(made, level)| (made, *level)))
    };
    let mut removes = whole.removes.clone();
    let Some(goal) = after(&removes).last().and_then(|(_, effect, _)| effect.places) else { return whole.clone() };
    for index in (0..removes.len()).take_while(|_| !setting.is_late()) {
        let gone = removes[index].1;
        for spared in [gone].into_iter().chain(values(gone).map(|value| 1 << value)) {
            let before = removes[index].1;
            removes[index].1 &= !spared;
            if removes[index].1 != before && !ends_in(&after(&removes), Some(goal)) {
                removes[index].1 = before;
            }
        }
    }
    start.removing(removes).unwrap_or_default()
}

/// Makes the moves that still apply, as far as a dead end.
fn remade<'a>(setting: &Setting, start: &Position, moves: impl Iterator<Item = (&'a Move, Level)>) -> Trace {
    let (mut position, mut trace) = (start.clone(), Trace::new());
    for (made, level) in moves {
        if let Some(effect) = made.effect(setting, &position) {
            position.apply(&effect);
            trace.push((made.clone(), effect, level));
            if trace[trace.len() - 1].1.is_dead_end {
                break;
            }
        }
    }
    trace
}

/// What the links of a chain do.
pub(super) fn replay(setting: &Setting, start: &Position, links: &[Move]) -> Trace {
    remade(setting, start, links.iter().map(|link| (link, Level::Singles)))
}
