//! Sorts each sentence: the standard rules, chatter, an example, a remark on which marks are given, or a rule.

use itertools::Itertools;

use super::names::Names;
use super::scope::{Look, Scope};
use super::sentences::{Language, Sentence};
use super::statement::{Role, Statement};
use super::terms::{Class, Term, any};
use crate::rules::Kind;

/// Without one of these, a sentence is not about the board.
const SUBJECT: &str = "digit cell two square region row column box clue given aregiven grid";
/// Relations that everyday prose is full of, and that make no rule unless something else comes with them.
const EVERYDAY: &str = "first last end middle set between same word extra point low high border away count choose \
    atleast atmost lacks plus joined around operation greater less even piece star letter rise fall corner turn position";
/// So many words that are not listed, in a sentence that demands something, are a rule in words that gridlift lacks.
const MANY_UNLISTED: usize = 3;

/// What a text holds besides the standard rules, chatter and examples.
#[derive(Default)]
pub(super) struct Sorted {
    pub statements: Vec<Statement>,
    /// Whether all of some marks are given.
    pub remarks: Vec<(Scope, bool)>,
    /// The marks that are said to mean nothing.
    pub decorations: Vec<Scope>,
    pub has_standard_rules: bool,
    /// It only refers to them, as in "Normal rules apply".
    refers_to_standard: bool,
    /// It says that there are no further rules.
    pub is_complete: bool,
}

pub(super) struct Sorter<'a> {
    pub names: &'a Names,
    /// The highest digit of each grid, if the text's numbers can be relied on.
    pub sizes: Option<Vec<usize>>,
}

impl Sorter<'_> {
    pub fn sort<'a>(&self, sentences: impl Iterator<Item = Sentence<'a>>) -> Sorted {
        let (mut sorted, mut follows_example) = (Sorted::default(), false);
        for sentence in sentences {
            let terms = without_examples(&sentence.terms);
            let opens_example = !terms.iter().any(|term| term.is_telling() || term.is(SUBJECT) || term.is("rules"))
                && any(&sentence.terms, "example");
            let is_example = opens_example || (follows_example && continues_example(&terms));
            // An example that ended with its brackets does not go on.
            follows_example = is_example
                || sentence.terms.last().is_some_and(|last| !last.is("close")) && any(&sentence.terms, "example");
            if !is_example {
                self.add(&sentence, terms, &mut sorted);
            }
        }
        sorted
    }

    fn add(&self, sentence: &Sentence<'_>, mut terms: Vec<Term>, sorted: &mut Sorted) {
        sorted.is_complete |= any(&terms, "complete");
        let is_standard = match sentence.language {
            Language::English => any(&terms, "normal") && any(&terms, "rules"),
            _ => sentence.words.iter().any(|word| word.contains("sudoku")) && sentence.language == Language::Listed,
        };
        sorted.refers_to_standard |= is_standard;
        sorted.has_standard_rules |= is_standard || (any(&terms, "row") && any(&terms, "column"));
        // A rule is no less one for a remark that is tacked on to it.
        let clauses = terms.split_inclusive(|term| term.class == Class::Pause);
        let (remarks, rest): (Vec<_>, Vec<_>) = clauses.partition(|clause| any(clause, "chatter decoration"));
        let (remarks, rest) = (remarks.concat(), rest.concat());
        if rest.iter().any(|term| term.class == Class::Decisive) && any(&rest, SUBJECT) {
            let scope = Scope::of(&remarks);
            sorted.decorations.extend((any(&remarks, "decoration") && scope.names_marks()).then_some(scope));
            terms = rest;
        } else if any(&terms, "decoration") {
            return sorted.decorations.push(Scope::of(&terms));
        }
        terms.extend(self.other_range(&terms).into_iter().flatten());
        let role = match sentence.language {
            Language::English => Role::Rule,
            Language::Listed if is_foreign_rule(&terms, self.sizes.is_some()) => Role::Foreign,
            // Misread English looks like any language.
            Language::Unknown if self.sizes.is_some() && !any(&terms, "chatter") => Role::Foreign,
            Language::Unknown => Role::Rule,
            Language::Listed => return,
        };
        let named = self.named_in(sentence, &terms);
        if role == Role::Foreign {
            return sorted.statements.push(Statement::new(sentence.text, role, &terms, terms.clone(), named));
        }
        let all_given = says_all_given(&terms);
        sorted.remarks.extend(all_given.map(|is_so| (Scope::of(&terms), is_so)));
        if named.is_empty() && !is_rule(&terms, sorted.refers_to_standard) {
            return;
        }
        let is_second = !sorted.statements.is_empty();
        let is_aside = is_second && sentence.words.first().is_some_and(|word| word == "(" || word == "note");
        for part in parts(&terms) {
            let (stated, demanded) = without_leave(part);
            let role = match all_given {
                Some(true) if any(part, "converse absent") => Role::Converse,
                Some(false) if !demanded.iter().any(Term::is_demand) => continue,
                _ if !demanded.iter().any(Term::is_telling) && any(part, "may neednot") => Role::Permission,
                _ if is_aside || is_of_board(&terms) || (is_second && only_describes(part)) => Role::Aside,
                _ => Role::Rule,
            };
            if stated.iter().any(Term::is_telling) {
                let demanded = if role == Role::Permission { stated.clone() } else { demanded };
                sorted.statements.push(Statement::new(sentence.text, role, &stated, demanded, named.clone()));
            }
        }
    }

    /// The kinds that a sentence names as "Thermo: ..." or "a non-consecutive sudoku" does.
    fn named_in(&self, Sentence { words, .. }: &Sentence<'_>, terms: &[Term]) -> Vec<&'static Kind> {
        const LONGEST_LABEL: usize = 5;
        if !terms.iter().any(Term::is_telling) || any(terms, "chatter") {
            return Vec::new();
        }
        // As in "Also: antiknight" and "Green lines are German whispers".
        let tail = words.rsplit(|word| ["is", "are", ":"].contains(&&**word)).next().unwrap_or_default();
        let tail = tail.iter().filter(|word| !["also", "too", "apply", "applies"].contains(&&***word)).cloned();
        let naming = self.names.find(&tail.take(2 * LONGEST_LABEL).collect_vec());
        let is_only_names = naming.others.iter().all(|word| word.starts_with("line"));
        let has_strange_word = terms.iter().any(|term| term.class == Class::Unlisted);
        if is_only_names && !naming.names.is_empty() && (has_strange_word || words.len() <= LONGEST_LABEL) {
            return naming.names.into_iter().flat_map(|(_, kinds)| kinds).collect();
        }
        let label = words.iter().take(LONGEST_LABEL).position(|word| word == ":");
        let is_head = |word: &String| ["sudoku", "rules", "rule", "constraint", "constraints"].contains(&&**word);
        let before = |end: usize| {
            let naming = self.names.find(&words[end.saturating_sub(LONGEST_LABEL)..end]);
            naming.names.into_iter().filter(move |(name, _)| Some(end) == label || name.ends_with(&words[end - 1]))
        };
        words.iter().positions(is_head).chain(label).flat_map(before).flat_map(|(_, kinds)| kinds).collect()
    }

    /// The last number of "1 to 7", where no grid has so many digits.
    fn other_range(&self, terms: &[Term]) -> Option<[Term; 2]> {
        let highest = terms.iter().filter_map(|term| term.name.strip_prefix("1-")?.parse().ok()).collect_vec();
        let sizes = self.sizes.as_ref()?;
        let is_usual = highest.iter().any(|highest| sizes.contains(highest));
        let highest = highest.first().filter(|_| !is_usual)?;
        Some([Term::new("other_range", Class::Cue), Term::new(highest.to_string(), Class::Number)])
    }
}

/// An example runs from its cue to the end of its brackets, or of the sentence. A mere "such as" ends at a demand.
fn without_examples(terms: &[Term]) -> Vec<Term> {
    let (mut kept, mut depth, mut example_at, mut is_instance) = (Vec::new(), 0, None, false);
    for term in terms {
        is_instance |= term.is("instance") && example_at.is_none();
        if is_instance && term.is("must not") {
            (example_at, is_instance) = (None, false);
        }
        depth += i32::from(term.is("open")) - i32::from(term.is("close"));
        example_at = example_at.filter(|&at| depth >= at).or(term.is("example").then_some(depth));
        kept.extend((example_at.is_none() && !term.is("instance")).then(|| term.clone()));
    }
    kept
}

fn continues_example(terms: &[Term]) -> bool {
    let has_numbers = terms.iter().any(|term| term.class == Class::Number || term.is("sample place"));
    let mut opening = terms.iter().filter(|term| !matches!(term.class, Class::Filler | Class::Pause));
    any(terms, "sample place")
        || opening.next().is_some_and(|first| first.is("hence") || (first.is("if") && has_numbers))
}

fn says_all_given(terms: &[Term]) -> Option<bool> {
    let is_of_marks = Scope::of(terms).names_marks() || any(terms, "x given aregiven rules");
    let is_left_open = any(terms, "neednot") || terms.iter().any(|term| term.is("may") && !term.is_denied);
    let is_each_marked =
        any(terms, "all") && any(terms, "aregiven") && !any(terms, "row diagonal shade line cage region");
    // As in "All dots are given; a 1 and a 2 may have either."
    let mut with_given = terms.split(|term| term.is("stop")).filter(|part| any(part, "aregiven"));
    let is_sure = with_given.any(|part| !any(part, "may")) && !any(terms, "neednot");
    match any(terms, "absent") {
        _ if any(terms, "notall") && (is_of_marks || is_left_open && any(terms, "may")) => Some(false),
        _ if any(terms, "converse") => Some(!any(terms, "neednot")),
        true if is_left_open => Some(false),
        true => any(terms, "not must").then_some(true),
        false => is_each_marked.then_some(is_sure || !is_left_open),
    }
}

/// Whether it is the standard rules, fitted to an unusual board.
fn is_of_board(terms: &[Term]) -> bool {
    let lists_houses = any(terms, "row") && any(terms, "column") && any(terms, "range");
    (lists_houses || (any(terms, "normal") && any(terms, "rules") && any(terms, "range twogrids")))
        && !Scope::of(terms).names_marks()
        && !any(terms, "other_range")
}

/// Whether it asks nothing of any digit, as "Lines may cross, but do not turn there" does not.
fn only_describes(terms: &[Term]) -> bool {
    !any(terms, "digit clue must only holds appears lacks distinct repeat")
        && terms.iter().all(|term| !matches!(term.class, Class::Number | Class::Decisive))
}

/// A text that refers to the standard rules goes on to add to them, so there a sentence needs less to be a rule.
fn is_rule(terms: &[Term], follows_reference: bool) -> bool {
    let count = |test: fn(&Term) -> bool| terms.iter().filter(|term| test(term)).count();
    let has_mark = Scope::of(terms).names_marks() || count(|term| term.class == Class::Colour) > 0;
    let (relations, pointed) = (count(Term::is_demand), count(|term| term.is_demand() && !term.is(EVERYDAY)));
    let is_parity = |(word, next): (&Term, &Term)| word.is("even") && (next.is("digit") || next.class == Class::Pause);
    let pointed =
        pointed + usize::from(terms.iter().chain([&Term::new("stop", Class::Pause)]).tuple_windows().any(is_parity));
    let (numbers, unlisted) = (count(|term| term.class == Class::Number), count(|term| term.class == Class::Unlisted));
    let is_standard = any(terms, "row") && any(terms, "column") && any(terms, "box region square grid");
    let demands = any(terms, "must only not non distinct repeat");
    let states = match is_standard && any(terms, "distinct range repeat all") {
        _ if pointed > 0 || has_mark || any(terms, "converse 0 other_range") => true,
        true => relations > 1,
        false if any(terms, "apply") && any(terms, "rules") => unlisted + relations > 0,
        false if follows_reference => any(terms, "digit cell clue must") && relations + numbers + unlisted > 0,
        false => relations > 1 || (demands && (relations + numbers > 0 || unlisted >= MANY_UNLISTED)),
    };
    let is_decisive = count(|term| term.class == Class::Decisive && !term.is(EVERYDAY)) > 0;
    if any(terms, "place") && count(|term| term.class == Class::Decisive) > 0 {
        return !any(terms, "chatter");
    }
    let is_of_board = any(terms, SUBJECT)
        || (follows_reference && (is_decisive || (numbers > 0 && pointed > 0)))
        || (has_mark && relations > 0)
        || any(terms, "sudoku rules converse");
    states && (is_of_board || (demands && (numbers + pointed > 0 || follows_reference))) && !any(terms, "chatter")
}

/// Whether a sentence in a listed language speaks of the board in more words than the standard rules need.
fn is_foreign_rule(terms: &[Term], is_exact: bool) -> bool {
    let unlisted = terms.iter().filter(|term| term.class == Class::Unlisted).count();
    let is_pointed = terms.iter().any(|term| term.is_demand() || term.class == Class::Mark);
    let is_standard = any(terms, "row") && any(terms, "column") && 6 * unlisted <= terms.len();
    let is_wordy = any(terms, "digit cell row column box") && unlisted > usize::from(!is_exact) && !is_standard;
    (is_pointed || is_wordy) && !any(terms, "chatter")
}

/// A sentence that gives each of two looks a rule of its own is two statements.
pub(super) fn parts(terms: &[Term]) -> Vec<&[Term]> {
    let looks = |terms: &[Term]| terms.iter().filter_map(Look::named_by).collect_vec();
    let states = |terms: &[Term]| {
        terms.iter().any(|term| term.is_demand() && !term.is("joined adjacent") || term.class == Class::Number)
    };
    let (mut parts, mut start) = (Vec::new(), 0);
    for at in terms.iter().positions(|term| term.is("comma stop and")) {
        let (before, after) = (&terms[start..at], &terms[at + 1..]);
        let next = after.split(|term| term.is("comma stop and")).find(|clause| !clause.is_empty()).unwrap_or_default();
        let is_new =
            |look: &Look| looks(before).iter().any(|old| old.is_rival_of(*look)) && !looks(before).contains(look);
        if states(before) && states(after) && looks(next).iter().any(is_new) {
            parts.push(before);
            start = at + 1;
        }
    }
    parts.push(&terms[start..]);
    parts
}

/// The terms without what need not be so, and those again without what only may be.
fn without_leave(terms: &[Term]) -> (Vec<Term>, Vec<Term>) {
    let (mut stated, mut demanded, mut leave) = (Vec::new(), Vec::<Term>::new(), None);
    let is_restricted = any(terms, "only wrong");
    for clause in terms.split_inclusive(|term| term.class == Class::Pause) {
        let opens = |concept| clause.iter().any(|term| term.is(concept) && !term.is_denied);
        let own = ["neednot", "may"].into_iter().find(|&concept| opens(concept) && !is_restricted);
        // As in "cells that a knight could jump between must differ".
        let own = own.filter(|&own| {
            own != "may" || !clause.iter().skip_while(|term| !term.is("may")).any(|term| term.is("must"))
        });
        if own.is_some()
            && any(&demanded, "if")
            && demanded.iter().filter(|term| term.is("comma")).count() <= 2
            && !any(&demanded, "must open")
        {
            // All that came before was the condition of this leave.
            demanded.clear();
        }
        leave = own.or(leave.filter(|_| !opens("must")));
        if leave != Some("neednot") {
            stated.extend(clause.iter().cloned());
        }
        if leave.is_none() {
            demanded.extend(clause.iter().cloned());
        }
        leave = leave.filter(|_| !any(clause, "close stop"));
    }
    (stated, demanded)
}
