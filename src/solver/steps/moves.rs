//! The arguments that a person makes. Each can be made again in another position, which is how a way is shortened.

use super::position::{Effect, Position};
use super::probe::Figures;
use super::setting::Setting;
use super::way;
use crate::solver::mask::{Mask, is_fixed, values};

#[derive(Clone)]
pub(super) enum Move {
    OnlyPlace {
        house: usize,
        value: u32,
    },
    OnlyDigit {
        cell: usize,
    },
    /// A cell sees all the places that a house has for a value.
    Pointing {
        house: usize,
        value: u32,
    },
    /// Peers that have as many candidates among them as they are cells.
    Naked {
        cells: Vec<usize>,
    },
    /// Values that have as many places in a house as they are values.
    Hidden {
        house: usize,
        digits: Mask,
    },
    /// Rows whose places for a value lie in as many columns, or the other way round.
    Fish {
        value: u32,
        bases: Vec<usize>,
        covers: Vec<usize>,
    },
    /// A pivot and two cells that it sees, one of which three holds the value.
    Wing {
        cells: [usize; 3],
        value: u32,
    },
    /// What a figure rules out in its own cells, or two together.
    Figures(Figures),
    /// A figure must have a value in one of these cells.
    Holds {
        figure: usize,
        value: u32,
        cells: Vec<usize>,
    },
    /// Placing the value leads, link by link, to a dead end.
    Chain {
        cell: usize,
        value: u32,
        links: Vec<Move>,
        /// The two figures that it keeps to, if it shows what they rule out together.
        within: Option<Figures>,
    },
    /// The search has ruled out every other candidate.
    Trial {
        cell: usize,
        value: u32,
    },
}

impl Move {
    /// Nothing, if it does not apply or changes nothing.
    pub fn effect(&self, setting: &Setting, position: &Position) -> Option<Effect> {
        let masks = &position.masks;
        let house = |&house: &usize| &setting.houses[house].cells[..];
        let placing = |cell: usize, value| (!position.placed[cell]).then(|| position.placing(setting, cell, value));
        match self {
            Self::OnlyPlace { house: index, value } => match position.places(house(index), *value)[..] {
                [] => Some(Effect::dead_end()),
                [cell] => placing(cell, *value),
                _ => None,
            },
            &Self::OnlyDigit { cell } if masks[cell] == 0 => Some(Effect::dead_end()),
            &Self::OnlyDigit { cell } => is_fixed(masks[cell]).then(|| placing(cell, masks[cell].trailing_zeros()))?,
            &Self::Trial { cell, value } => placing(cell, value),
            Self::Pointing { house: index, value } => {
                position.removing(position.seeing_all(setting, house(index), *value))
            }
            Self::Naked { cells } => {
                let digits =
                    Some(position.union(cells)).filter(|digits| digits.count_ones() as usize == cells.len())?;
                let seeing = |value| position.seeing_all(setting, cells, value);
                (digits & !setting.unique == 0).then(|| position.removing(values(digits).flat_map(seeing)))?
            }
            Self::Hidden { house: index, digits } => {
                let cells = house(index).iter().filter(|&&cell| masks[cell] & digits != 0);
                let is_tight = cells.clone().count() == digits.count_ones() as usize;
                is_tight.then(|| position.removing(cells.map(|&cell| (cell, !digits))))?
            }
            Self::Fish { value, bases, covers } => {
                let places =
                    |houses: &[usize]| houses.iter().flat_map(|index| position.places(house(index), *value)).collect();
                let [inside, covered]: [Vec<usize>; 2] = [places(bases), places(covers)];
                let outside = covered.iter().filter(|cell| !inside.contains(cell)).map(|&cell| (cell, 1 << value));
                inside.iter().all(|cell| covered.contains(cell)).then(|| position.removing(outside))?
            }
            Self::Wing { cells, value } => {
                let [pivot, first, second] = cells.map(|cell| masks[cell] & !(1 << value));
                let is_wing = is_fixed(first) && is_fixed(second) && pivot & !((first | second) & setting.unique) == 0;
                is_wing.then(|| position.removing(position.seeing_all(setting, cells, *value)))?
            }
            &Self::Figures(figures) => match setting.allowed(figures, masks) {
                Some(allowed) => position.removing(allowed.iter().map(|&(cell, kept)| (cell, !kept))),
                None => Some(Effect::dead_end()),
            },
            Self::Holds { figure, value, cells } => {
                let effect = position.removing(position.seeing_all(setting, cells, *value))?;
                let mut without = masks.clone();
                cells.iter().for_each(|&cell| without[cell] &= !(1 << value));
                (!setting.can_fill(*figure, &without)).then_some(effect)
            }
            Self::Chain { cell, value, links, .. } => {
                let effect = position.removing([(*cell, 1 << value)])?;
                let trace = way::replay(setting, &position.assuming(setting, *cell, *value), links);
                trace.last()?.1.is_dead_end.then_some(effect)
            }
        }
    }

    /// Whether it does the work of simpler moves too, if they are left out.
    pub fn is_compound(&self, setting: &Setting) -> bool {
        matches!(*self, Self::Figures([first, second]) if first != second || setting.figures[first].has_parts)
    }

    /// The cells that it looks at, each with the candidates whose absence may matter.
    pub fn reads(&self, setting: &Setting) -> Vec<(usize, Mask)> {
        let each = |cells: &[usize], mask: Mask| cells.iter().map(|&cell| (cell, mask)).collect::<Vec<_>>();
        let house = |house: usize, mask| each(&setting.houses[house].cells, mask);
        match self {
            Self::OnlyPlace { house: index, value } | Self::Pointing { house: index, value } => {
                house(*index, 1 << value)
            }
            Self::OnlyDigit { cell } => each(&[*cell], !0),
            Self::Trial { .. } => Vec::new(),
            Self::Naked { cells } => each(cells, !0),
            Self::Hidden { house: index, digits } => house(*index, *digits),
            Self::Fish { value, bases, .. } => bases.iter().flat_map(|&base| house(base, 1 << value)).collect(),
            Self::Wing { cells, .. } => each(cells, !0),
            Self::Figures(figures) => each(&setting.cells_of(*figures), !0),
            Self::Holds { figure, .. } => each(&setting.figures[*figure].cells, !0),
            Self::Chain { links, .. } => links.iter().flat_map(|link| link.reads(setting)).collect(),
        }
    }
}
