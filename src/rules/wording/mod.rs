//! What a heading and a rules paragraph say about a puzzle. It sees no pixels, and decides nothing: it only says
//! which sentences may be rules, and how like each kind's words they are.

mod bounds;
mod contrast;
mod lexicon;
mod likeness;
mod names;
mod remainder;
mod scope;
mod sentences;
mod sorting;
mod spelling;
mod statement;
mod terms;
#[cfg(test)]
mod tests;

use foldhash::HashMap;
use itertools::Itertools;

use self::contrast::Contrast;
use self::lexicon::ENGLISH;
use self::likeness::Profile;
use self::names::Names;
pub(super) use self::remainder::Wording;
pub(super) use self::scope::{Look, Scope};
use self::sorting::{Sorted, Sorter};
pub(super) use self::statement::{Role, Statement};
use self::terms::{Class, Term, any, words};
use crate::puzzle::transcript::Caption;
use crate::puzzle::{Constraint, Grid};
use crate::rules::Kind;

/// No setter's rules have more, and each is compared with every kind.
const MOST_STATEMENTS: usize = 40;
const MOST_LETTERS: usize = 20_000;
/// So many kinds are proposed for each statement and sort of figure.
const PROPOSED: usize = 10;
/// Below this, a statement and a kind have only stray words in common.
pub(super) const FAINT: f32 = 0.08;

#[derive(Default)]
pub(super) struct Brief {
    pub statements: Vec<Statement>,
    /// Whether all of some marks are given.
    pub remarks: Vec<(Scope, bool)>,
    /// The marks that are said to mean nothing.
    pub decorations: Vec<Scope>,
    /// The paragraph states some rule, if only the standard ones.
    pub has_rules: bool,
    /// The kinds whose names stand in the title.
    pub in_title: Vec<&'static Kind>,
    /// The title has no other words, which might make another kind of them.
    pub is_title_plain: bool,
    own: Vec<Profile>,
    /// For each kind by name, its likeness to each statement.
    likenesses: HashMap<&'static str, Vec<f32>>,
}

impl Brief {
    /// `own` are the user's kinds.
    pub fn new(caption: &Caption, grids: &[Grid], own: &[&'static Kind]) -> Self {
        let names = Names::new(own, caption.is_exact);
        let sorter = Sorter { names: &names, sizes: caption.is_exact.then(|| grids.iter().map(Grid::size).collect()) };
        let text = caption.rules.as_deref().unwrap_or_default();
        let (read, unread) = text.split_at(text.floor_char_boundary(MOST_LETTERS));
        let Sorted { mut statements, remarks, decorations, has_standard_rules, is_complete, .. } =
            sorter.sort(sentences::sentences(read, caption.is_exact));
        if statements.len() > MOST_STATEMENTS || !unread.is_empty() {
            statements.truncate(MOST_STATEMENTS);
            statements.push(Statement::new("", Role::Unread, &[], Vec::new(), Vec::new()));
        }
        let has_rules = has_standard_rules || !statements.is_empty();
        let mut brief = Self { statements, remarks, decorations, has_rules, ..Self::default() };
        caption.title.iter().for_each(|title| brief.add_title(title, &names, is_complete));
        if !brief.statements.is_empty() {
            brief.own = own.iter().map(|&kind| Profile::of(kind)).collect();
            let likenesses = |profile: &Profile| brief.statements.iter().map(|own| own.likeness(profile)).collect();
            brief.likenesses = brief.profiles().map(|profile| (profile.kind.name(), likenesses(profile))).collect();
        }
        brief
    }

    /// A title stands for the rules that the text leaves out. Beside a stated rule, only a name that has no marks to
    /// show for it, and is worded like no pun, must be applied.
    fn add_title(&mut self, text: &str, names: &Names, is_complete: bool) {
        const LONGEST_TITLE: usize = 200;
        let text = &text[..text.floor_char_boundary(LONGEST_TITLE)];
        // A date or a series may stand before a colon, and a level or a part after it.
        let parts = text.rsplit(':').map(words).collect_vec();
        let words = parts.iter().find(|words| !names.find(words).names.is_empty()).unwrap_or(&parts[0]);
        let naming = names.find(words);
        let is_alone = self.statements.iter().all(|statement| statement.role == Role::Converse) && !is_complete;
        if words.iter().any(|word| word == "pairs") && self.remarks.is_empty() {
            self.remarks.push((Scope::default(), false));
        }
        let is_pointed = || ENGLISH.terms(words).iter().any(|term| term.is("wrong prime doubler"));
        if is_alone && (naming.is_modified() || (naming.names.is_empty() && is_pointed())) {
            return self.statements.push(Statement::new(text, Role::Title, &[], Vec::new(), Vec::new()));
        }
        self.is_title_plain = naming.others.is_empty();
        for (name, kinds) in naming.names {
            let is_unmarked = kinds.iter().all(|kind| kind.has_no_marks());
            let is_denial = name.starts_with("anti") || name.starts_with("non");
            let is_of_sudoku = words.iter().any(|word| word == "sudoku");
            let is_binding = match naming.others.is_empty() {
                true => is_alone || (is_unmarked && (is_denial || is_of_sudoku)),
                false => is_alone && is_unmarked && is_denial,
            };
            self.in_title.extend(&kinds);
            if is_alone || kinds.iter().any(|kind| kind.has_no_marks()) {
                let role = if is_binding { Role::Title } else { Role::Allusion };
                self.statements.push(Statement::new(text, role, &[], Vec::new(), kinds));
            }
        }
    }

    fn profiles(&self) -> impl Iterator<Item = &Profile> {
        let is_in_force = |profile: &&Profile| self.own.iter().all(|own| own.kind != profile.kind);
        self.own.iter().chain(likeness::built_in().iter().filter(is_in_force))
    }

    fn profile(&self, kind: &Kind) -> Option<&Profile> {
        self.own.iter().find(|profile| profile.kind == kind).or_else(|| likeness::built_in_of(kind))
    }

    /// A kind's likeness to each statement, from 0 to 1.
    pub fn likenesses(&self, kind: &Kind) -> &[f32] {
        self.likenesses.get(kind.name()).map_or(&[], Vec::as_slice)
    }

    /// The likeness of the kind that is likest to a statement, whether or not it fits the board.
    pub fn greatest_likeness(&self, statement: usize) -> f32 {
        self.likenesses.values().map(|likenesses| likenesses[statement]).fold(0.0, f32::max)
    }

    /// Whether the text has a word for what a kind's rule turns on, as "sum" is for a killer, or else its name.
    pub fn has_a_demand_of(&self, kind: &'static Kind) -> bool {
        let is_said =
            |profile| self.statements.iter().any(|own| own.named.contains(&kind) || own.has_a_demand_of(profile));
        self.in_title.contains(&kind) || self.profile(kind).is_some_and(is_said)
    }

    /// Whether a kind's rule turns on something that the text never speaks of, as "or the larger of them" does.
    pub fn leaves_out_part_of(&self, kind: &Kind) -> bool {
        let said = || self.statements.iter().flat_map(|statement| &statement.demanded);
        let is_unsaid = |term: &Term| said().all(|own| own.name != term.name && !own.mirrors(term));
        ENGLISH.terms(&words(kind.rule())).iter().any(|term| term.class == Class::Decisive && is_unsaid(term))
    }

    /// The rule files that are worth trying: for each statement, the likest of each sort of figure.
    pub fn proposed(&self) -> Vec<&'static Kind> {
        if self.statements.is_empty() {
            return Vec::new();
        }
        let files = self.profiles().map(|profile| profile.kind).filter(|kind| !kind.is_coded());
        let by_subject = files
            .map(|kind| (kind, self.likenesses(kind)))
            .into_group_map_by(|(kind, _)| kind.file().map(|file| file.rule.subject() as u8));
        let mut proposed = self.in_title.clone();
        for (place, (_, kinds)) in (0..self.statements.len()).cartesian_product(&by_subject) {
            let alike = kinds.iter().map(|&(kind, all)| (kind, all[place])).filter(|&(_, own)| own >= FAINT);
            proposed.extend(alike.sorted_by(|a, b| b.1.total_cmp(&a.1)).take(PROPOSED).map(|(kind, _)| kind));
        }
        // A rule with a liar would explain any misreading away, so it needs a word for that.
        let speaks_of_lies = self.statements.iter().any(|own| any(&own.demanded, "wrong"));
        let has_liars = |kind: &Kind| kind.file().is_some_and(|file| file.rule.fields.liars.is_some());
        proposed
            .retain(|kind| !kind.is_coded() && (speaks_of_lies || !has_liars(kind) || self.in_title.contains(kind)));
        proposed.into_iter().sorted_by_key(|kind| kind.name()).dedup().collect()
    }

    /// The words for a kind, as these constraints apply it.
    pub fn wording(&self, kind: &Kind, constraints: &[Constraint]) -> Option<Wording<'_>> {
        let clues = constraints.iter().filter_map(Constraint::as_clue).filter(|clue| clue.name() == kind.name());
        Some(Wording {
            profile: self.profile(kind)?,
            parameters: clues.flat_map(|clue| clue.parameters.values()).unique().map(i32::to_string).collect(),
            is_exhaustive: constraints.iter().any(Constraint::is_exhaustive),
        })
    }

    /// The two looks of a kind, if the text gives each the meaning that the other usually has.
    pub fn reversed_looks(&self, kind: &Kind) -> Option<[Look; 2]> {
        let contrast = self.profile(kind)?.contrast.get_or_init(|| Contrast::in_rule(kind.rule())).as_ref()?;
        contrast.is_reversed_in(&self.statements).then_some(contrast.looks)
    }
}

/// Whether the caption states or names any rule, which text that is read the wrong way up never does.
pub(crate) fn names_a_kind(caption: &Caption) -> bool {
    let brief = Brief::new(caption, &[], &[]);
    let is_classic = caption.title.iter().flat_map(|title| words(title)).any(|word| word == "classic");
    let is_stated = |likenesses: &Vec<f32>| likenesses.iter().any(|&likeness| likeness > 0.5);
    is_classic || (brief.has_rules && brief.statements.is_empty()) || brief.likenesses.values().any(is_stated)
}

/// Whether a text states a rule besides the standard ones.
pub(crate) fn states_a_rule(Caption { rules, is_exact, .. }: &Caption) -> bool {
    let untitled = Caption { rules: rules.clone(), is_exact: *is_exact, ..Caption::default() };
    !Brief::new(&untitled, &[], &[]).statements.is_empty()
}

/// What headings call a coded kind.
pub(super) fn titles(kind: &Kind) -> Vec<&'static str> {
    likeness::listed(kind, "titles").flat_map(|titles| titles.split(", ")).collect()
}
