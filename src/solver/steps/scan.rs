//! Looks for the moves that apply in a position, the easiest first.

use itertools::Itertools;

use super::chain;
use super::moves::Move;
use super::position::Position;
use super::probe::Figures;
use super::setting::{HouseKind, Setting, Source};
use crate::puzzle::step::Difficulty;
use crate::solver::mask::{Mask, is_fixed, values};

/// Two figures with more open cells than this are too much to hold in mind.
const MOST_OPEN_TOGETHER: usize = 14;
/// Those with no more than this are looked at first.
const FEW_TOGETHER: usize = 5;

/// What a person looks for, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    Singles,
    SmallFigures,
    Pointing,
    Pairs,
    Figures,
    Triples,
    Fish,
    Wings,
    LargePatterns,
    SmallOverlaps,
    Overlaps,
    Chains,
    Cases,
    Trials,
}

impl Level {
    pub const BEYOND_SINGLES: [Self; 12] = [
        Self::SmallFigures,
        Self::Pointing,
        Self::Pairs,
        Self::Figures,
        Self::Triples,
        Self::Fish,
        Self::Wings,
        Self::LargePatterns,
        Self::SmallOverlaps,
        Self::Overlaps,
        Self::Chains,
        Self::Cases,
    ];

    pub fn difficulty(self) -> Difficulty {
        match self {
            Self::Singles | Self::SmallFigures => Difficulty::Easy,
            Self::Pointing | Self::Pairs | Self::Figures => Difficulty::Medium,
            Self::Triples | Self::Fish | Self::Wings | Self::LargePatterns | Self::SmallOverlaps | Self::Overlaps => {
                Difficulty::Hard
            }
            Self::Chains | Self::Cases => Difficulty::Expert,
            Self::Trials => Difficulty::Extreme,
        }
    }
}

pub(super) struct Scan<'a> {
    pub setting: &'a Setting<'a>,
    pub position: &'a Position,
}

impl Scan<'_> {
    /// The moves of a level that change something.
    pub fn moves(&self, level: Level) -> Vec<Move> {
        let mut moves = match level {
            Level::Singles => self.singles(),
            Level::Pointing => self.missing().map(|(house, value)| Move::Pointing { house, value }).collect(),
            Level::Pairs => self.subsets(2),
            Level::Figures => self.held_digits().into_iter().filter(|held| self.is_plain_to_see(held)).collect(),
            Level::Triples => self.subsets(3),
            Level::Fish => self.fish(2),
            Level::Wings => self.wings(),
            Level::LargePatterns => [self.subsets(4), self.fish(3), self.fish(4)].concat(),
            Level::SmallOverlaps | Level::Overlaps => self.plain_overlaps(level),
            Level::Cases => self.held_digits().into_iter().chain(self.overlaps().map(Move::Figures)).collect(),
            Level::Chains => return chain::short(self.setting, self.position),
            Level::SmallFigures | Level::Trials => Vec::new(),
        };
        let figures = (0..self.setting.figures.len()).filter(|&figure| self.level_of(figure) == Some(level));
        moves.splice(0..0, figures.map(|figure| Move::Figures([figure; 2])));
        let is_in_time = || level == Level::Singles || !self.setting.is_late();
        moves.retain(|found| is_in_time() && found.effect(self.setting, self.position).is_some());
        moves
    }

    /// Where what a figure rules out by itself belongs. Subsets say all that a plain house could.
    pub fn level_of(&self, figure: usize) -> Option<Level> {
        let open = self.setting.open_count(figure, &self.position.masks);
        let own = &self.setting.figures[figure];
        match (&own.source, open) {
            (&Source::House(house), _) => (!self.setting.houses[house].is_plain).then_some(Level::Pairs),
            (Source::Leftover { houses: (houses, _), .. }, 0..=2) if houses.len() <= 3 => Some(Level::Pairs),
            (Source::Leftover { .. }, 0..=4) => Some(Level::Triples),
            (Source::Leftover { .. }, 5..=6) => Some(Level::Overlaps),
            (Source::Leftover { .. }, _) => None,
            (Source::Part(..), _) if own.is_thermometer() => None,
            (_, 0..=4) if own.has_parts => Some(Level::Pairs),
            (_, 5..=6) if own.has_parts => Some(Level::Figures),
            _ if own.has_parts => Some(Level::Cases),
            _ if own.is_thermometer() || open <= 2 || (open == 3 && own.sum.is_some()) => Some(Level::SmallFigures),
            (_, 3..=4) => Some(Level::Pairs),
            _ => Some(Level::Figures),
        }
    }

    /// Each house, with each value that it has yet to place.
    fn missing(&self) -> impl Iterator<Item = (usize, u32)> {
        (0..self.setting.houses.len()).flat_map(|house| values(self.missing_in(house)).map(move |value| (house, value)))
    }

    fn missing_in(&self, house: usize) -> Mask {
        let house = &self.setting.houses[house];
        let placed = house.cells.iter().filter(|&&cell| self.position.placed[cell]);
        placed.fold(house.needed, |missing, &cell| missing & !self.position.masks[cell])
    }

    fn singles(&self) -> Vec<Move> {
        let Position { masks, placed } = self.position;
        let mut singles: Vec<Move> = (0..masks.len())
            .filter(|&cell| !placed[cell] && is_fixed(masks[cell]))
            .map(|cell| Move::OnlyDigit { cell })
            .collect();
        for (house, own) in self.setting.houses.iter().enumerate() {
            let count = |(once, twice): (Mask, Mask), &cell: &usize| (once | masks[cell], twice | once & masks[cell]);
            let (_, twice) = own.cells.iter().fold((0, 0), count);
            singles.extend(values(self.missing_in(house) & !twice).map(|value| Move::OnlyPlace { house, value }));
        }
        singles
    }

    fn subsets(&self, size: usize) -> Vec<Move> {
        let (setting, position) = (self.setting, self.position);
        let mut moves = Vec::new();
        for figure in
            setting.figures.iter().filter(|figure| figure.cells.len() >= size && setting.are_all_peers(&figure.cells))
        {
            let few = position
                .open(&figure.cells)
                .into_iter()
                .filter(|&cell| position.masks[cell].count_ones() as usize <= size);
            let tight = few.combinations(size).filter(|cells| position.union(cells).count_ones() as usize == size);
            moves.extend(tight.map(|cells| Move::Naked { cells }));
        }
        for (house, own) in setting.houses.iter().enumerate() {
            let rare = values(self.missing_in(house)).filter(|&value| position.places(&own.cells, value).len() <= size);
            let sets = rare.combinations(size).map(|set| set.into_iter().fold(0, |digits, value| digits | 1 << value));
            moves.extend(sets.map(|digits| Move::Hidden { house, digits }));
        }
        moves
    }

    fn fish(&self, size: usize) -> Vec<Move> {
        let (houses, mut moves) = (&self.setting.houses, Vec::new());
        for (grid, by_rows) in self.setting.puzzle.grids.iter().cartesian_product([true, false]) {
            let lines = |is_row: bool| {
                let is_line =
                    move |kind| if is_row { matches!(kind, HouseKind::Row) } else { matches!(kind, HouseKind::Column) };
                (0..houses.len()).filter(move |&at| {
                    houses[at].is_plain && std::ptr::eq(houses[at].grid, grid) && is_line(houses[at].kind)
                })
            };
            let crossing: Vec<usize> = lines(!by_rows).collect();
            for value in values(self.setting.unique) {
                let crossed = |base: usize| {
                    let places = self.position.places(&houses[base].cells, value);
                    let has_place = |&at: &usize| places.iter().any(|cell| houses[crossing[at]].cells.contains(cell));
                    (base, (0..crossing.len()).filter(has_place).fold(0 as Mask, |set, at| set | 1 << at))
                };
                let few =
                    lines(by_rows).map(crossed).filter(|(_, set)| (2..=size).contains(&(set.count_ones() as usize)));
                for bases in few.combinations(size) {
                    let covers = bases.iter().fold(0, |all, (_, set)| all | set);
                    if covers.count_ones() as usize == size {
                        let covers = values(covers).map(|at| crossing[at as usize]).collect();
                        moves.push(Move::Fish {
                            value,
                            bases: bases.into_iter().map(|(base, _)| base).collect(),
                            covers,
                        });
                    }
                }
            }
        }
        moves
    }

    fn wings(&self) -> Vec<Move> {
        let (masks, mut moves) = (&self.position.masks, Vec::new());
        for pivot in (0..masks.len()).filter(|&cell| (2..=3).contains(&masks[cell].count_ones())) {
            let pairs = self.setting.peers_of[pivot].iter().copied().filter(|&cell| masks[cell].count_ones() == 2);
            for (first, second) in pairs.tuple_combinations().filter(|&(a, b)| masks[a] != masks[b]) {
                let shared = values(masks[first] & masks[second]);
                moves.extend(shared.map(|value| Move::Wing { cells: [pivot, first, second], value }));
            }
        }
        moves
    }

    /// For each figure and value, each set of its places that some other cell sees.
    fn held_digits(&self) -> Vec<Move> {
        let (setting, position) = (self.setting, self.position);
        let mut moves = Vec::new();
        for figure in self.marks().filter(|&figure| self.level_of(figure).is_some_and(|level| level <= Level::Triples))
        {
            let own = &setting.figures[figure].cells;
            let open = position.open(own);
            for value in values(position.union(&open) & setting.unique).take_while(|_| !setting.is_late()) {
                let places = position.places(&open, value);
                let others = places.iter().flat_map(|&place| position.places(&setting.peers_of[place], value));
                let seen = |other| {
                    places.iter().copied().filter(|&place| setting.peers.must_differ(place, other)).collect_vec()
                };
                let sets =
                    others.filter(|other| !own.contains(other)).unique().map(seen).filter(|cells| cells.len() > 1);
                moves.extend(sets.unique().map(|cells| Move::Holds { figure, value, cells }));
            }
        }
        moves
    }

    /// Whether a figure needs its digit whatever the candidates are, or has few enough fillings to show that it does.
    fn is_plain_to_see(&self, held: &Move) -> bool {
        let (setting, masks) = (self.setting, &self.position.masks);
        let (&Move::Holds { figure, value, ref cells }, Some(_)) = (held, held.effect(setting, self.position)) else {
            return false;
        };
        let (own, mut without) = (&setting.figures[figure].cells, setting.blank.clone());
        own.iter()
            .for_each(|&cell| without[cell] &= !(1 << value) | if cells.contains(&cell) { 0 } else { masks[cell] });
        let open = self.position.open(own);
        let has_few_sets = setting.are_all_peers(&open) && self.position.places(&open, value) == *cells;
        let listed = if has_few_sets { Setting::few_sets } else { Setting::few_fillings };
        !setting.can_fill(figure, &without) || listed(setting, [figure; 2], masks, &open).is_some()
    }

    /// The figures that are no houses, and still have a choice to make.
    fn marks(&self) -> impl Iterator<Item = usize> {
        let figures = self.setting.houses.len()..self.setting.figures.len();
        figures.filter(|&figure| {
            self.level_of(figure).is_some() && self.setting.open_count(figure, &self.position.masks) > 1
        })
    }

    /// What two figures rule out, as far as it can be shown: by a list of their fillings, or by a chain.
    fn plain_overlaps(&self, level: Level) -> Vec<Move> {
        let (setting, position) = (self.setting, self.position);
        let open = |pair| position.open(&setting.cells_of(pair));
        let pairs =
            self.overlaps().filter(|&pair| (open(pair).len() <= FEW_TOGETHER) == (level == Level::SmallOverlaps));
        let mut moves = Vec::new();
        for pair in pairs.take_while(|_| !setting.is_late()) {
            let Some(effect) = Move::Figures(pair).effect(setting, position) else { continue };
            let is_small = setting.may_list_together(pair, open(pair).len());
            if effect.is_dead_end || (is_small && setting.few_fillings(pair, &position.masks, &open(pair)).is_some()) {
                moves.push(Move::Figures(pair));
            } else {
                moves.extend(effect.candidates().filter_map(|gone| chain::within(setting, position, gone, pair)));
            }
        }
        moves
    }

    /// Figures that share an open cell, or that each have two in one house.
    fn overlaps(&self) -> impl Iterator<Item = Figures> {
        let (setting, position) = (self.setting, self.position);
        let is_single = |&figure: &usize| self.level_of(figure).is_some_and(|level| level <= Level::Triples);
        let marks: Vec<usize> = self.marks().filter(is_single).collect();
        let mut pairs = Vec::new();
        for cell in position.open(&(0..position.masks.len()).collect_vec()) {
            let here = setting.figures_at[cell].iter().filter(|figure| marks.binary_search(figure).is_ok());
            pairs.extend(here.tuple_combinations().map(|(&a, &b)| [a, b]).take_while(|_| !setting.is_late()));
        }
        for (index, house) in setting.houses.iter().enumerate() {
            let shared = |&figure: &usize| {
                position.open(&setting.figures[figure].cells).iter().filter(|cell| house.cells.contains(cell)).count()
            };
            let inside: Vec<usize> = marks.iter().copied().filter(|figure| shared(figure) > 1).collect();
            pairs.extend(inside.iter().map(|&figure| [figure, index]));
            pairs.extend(inside.iter().tuple_combinations().map(|(&a, &b)| [a, b]).take_while(|_| !setting.is_late()));
        }
        let is_small = |&pair: &Figures| position.open(&setting.cells_of(pair)).len() <= MOST_OPEN_TOGETHER;
        pairs.into_iter().sorted().dedup().filter(is_small)
    }
}
