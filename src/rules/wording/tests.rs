use super::terms::entries;
use super::*;

fn read(title: &str, rules: &str, is_exact: bool) -> Brief {
    let some = |text: &str| (!text.is_empty()).then(|| text.to_owned());
    let caption = Caption { title: some(title), rules: some(rules), is_exact, ..Caption::default() };
    Brief::new(&caption, &[Grid::usual(9).unwrap()], &[])
}

fn kinds(names: &str) -> Vec<&'static Kind> {
    names.split(' ').map(|name| Kind::named(name).unwrap()).collect()
}

/// Asserts something of each line of `examples.txt` under this heading, as letters and as if read from a picture.
fn assert_each(heading: &str, is_right: impl Fn(&str, &Brief, bool) -> bool) {
    let examples = entries(include_str!("examples.txt")).filter(|entry| entry.0 == heading).collect_vec();
    assert!(!examples.is_empty());
    let cases = examples.into_iter().cartesian_product([true, false]);
    let faults = cases.filter(|&((_, label, text), is_exact)| !is_right(label, &read("", text, is_exact), is_exact));
    let faults = faults.map(|((_, label, text), _)| format!("{label}: {text}")).dedup().collect_vec();
    assert!(faults.is_empty(), "{faults:#?}");
}

/// How many kinds are liker to the statement that suits this one best.
fn rank(brief: &Brief, kind: &Kind) -> Option<usize> {
    let liker =
        |place: usize| brief.likenesses.values().filter(|own| own[place] > brief.likenesses(kind)[place]).count();
    (0..brief.statements.len()).map(liker).min()
}

fn goes_beyond(brief: &Brief, kinds: &[&'static Kind]) -> bool {
    let wordings = kinds.iter().map(|kind| brief.wording(kind, &[]).unwrap()).collect_vec();
    let remainders = brief.statements.iter().map(|statement| statement.remainder(&wordings, 9));
    remainders.into_iter().any(|remainder| remainder.says_more || remainder.says_otherwise)
}

#[test]
fn every_heading_of_the_wordings_is_a_kind() {
    assert_eq!(entries(include_str!("wordings.txt")).find(|line| Kind::named(line.0).is_err()), None);
}

#[test]
fn a_rule_in_other_words_is_among_the_five_likest() {
    assert_each("known", |label, brief, _| {
        kinds(label).iter().all(|kind| rank(brief, kind).is_some_and(|rank| rank < 5))
    });
}

#[test]
fn a_rule_in_other_words_says_no_more_than_its_kind() {
    assert_each("known", |label, brief, _| !brief.statements.is_empty() && !goes_beyond(brief, &kinds(label)));
}

#[test]
fn a_near_twin_says_something_else() {
    assert_each("beyond", |label, brief, _| !brief.statements.is_empty() && goes_beyond(brief, &kinds(label)));
}

#[test]
fn a_rule_in_strange_words_is_still_a_statement() {
    assert_each("strange", |label, brief, is_exact| {
        let role = if label == "foreign" { Role::Foreign } else { Role::Rule };
        !is_exact || brief.statements.iter().map(|statement| statement.role).eq([role])
    });
}

#[test]
fn the_standard_rules_chatter_and_examples_state_nothing() {
    assert_each("boilerplate", |_, brief, _| brief.statements.is_empty());
}

#[test]
fn the_converse_is_read_either_way() {
    assert_each("converse", |label, brief, _| brief.remarks.iter().map(|remark| remark.1).min() == label.parse().ok());
    assert!(matches!(read("Kropki Pairs", "", true).remarks[..], [(_, false)]));
}

#[test]
fn a_remark_concerns_the_marks_that_it_names() {
    let brief = read("", "Not all dots are given. All possible Xs and Vs are given.", true);
    let concerns =
        brief.remarks.iter().map(|(scope, _)| [false, true].map(|is_lettered| scope.may_concern(is_lettered)));
    assert_eq!(concerns.collect_vec(), [[true, false], [false, true]]);
}

#[test]
fn misread_letters_are_forgiven() {
    let brief = read("4 Ki1ler Sudoku", "Thc surn of each dashcd eage is in its comer. Shadedcells are 0dd.", false);
    assert_eq!(brief.in_title, kinds("killer"));
    assert!(kinds("killer odd").iter().all(|kind| rank(&brief, kind) == Some(0)));
}

#[test]
fn the_longest_name_in_a_title_wins_in_any_listed_language() {
    for (title, named) in [
        ("7. Little Killer + Anti-Knight", "little_killer anti_knight"),
        ("Renban Lines", "renban"),
        ("May 4: Antiwindoku", "anti_windoku"),
        ("Killersudoku", "killer"),
        ("Hochhäuser-Sudoku", "skyscraper"),
        ("Sudoku flèches", "arrow"),
        ("Sudoku asesino", "killer"),
        ("Diagonaal sudoku", "diagonal"),
        ("Nesousledné sudoku", "non_consecutive"),
        ("Sudoku termometri", "thermo"),
    ] {
        assert_eq!(read(title, "", true).in_title, kinds(named), "{title}");
    }
}

#[test]
fn a_title_binds_unless_it_may_be_a_pun() {
    let roles = |title, rules| read(title, rules, true).statements.iter().map(|own| own.role).collect_vec();
    for title in ["Sudoku X", "Anti-Knight Sudoku: Easy", "May 4: Non-Consecutive", "Daily Anti-King Sudoku II"] {
        assert_eq!(roles(title, ""), [Role::Title], "{title}");
    }
    assert_eq!(roles("Kropki Lines Sudoku", ""), [Role::Title]);
    assert_eq!(roles("Pirate Treasure", ""), [Role::Allusion]);
    assert_eq!(roles("Killer", "Normal rules apply, and that's it."), []);
    assert_eq!(roles("Spiral", "Cages show their sums."), [Role::Rule, Role::Allusion]);
    assert_eq!(roles("Anti-King Killer", "Cages show their sums."), [Role::Rule, Role::Title]);
}

#[test]
fn two_looks_are_reversed_only_where_the_text_says_so() {
    let reversed = |kind, text| read("", text, true).reversed_looks(Kind::named(kind).unwrap());
    let dots = Some([Look::Colour("white"), Look::Colour("black")]);
    assert_eq!(reversed("kropki", "Black dots join consecutive digits, and white dots a digit and its double."), dots);
    assert_eq!(reversed("kropki", "White dots join consecutive digits, and black dots a digit and its double."), None);
    assert!(reversed("xv", "Digits at an X sum to 5. Digits at a V sum to 10.").is_some());
}

#[test]
fn a_line_break_within_a_sentence_does_not_end_it() {
    let count = |text| read("", text, true).statements.len();
    assert_eq!(count("Digits on either side of an\r\nX must sum to\r\n10."), 1);
    assert_eq!(count("1. Cages show their sums\n2. Grey cells are odd"), 2);
}

#[test]
fn a_looser_twin_has_a_part_that_the_text_leaves_out() {
    let brief = read("", "A number between two cells is their difference.", true);
    assert!(brief.leaves_out_part_of(kinds("difference_or_greater")[0]));
    assert!(
        !read("", "Digits on a line have a difference of 5 or more.", true)
            .leaves_out_part_of(kinds("german_whispers")[0])
    );
}

#[test]
fn a_word_of_many_prefixes_is_one_word() {
    assert!(read("", &"non".repeat(6000), true).statements.is_empty());
}

#[test]
fn decoration_is_declared() {
    let brief = read("", "Usual rules. The shading is purely decorative.", true);
    assert_eq!((brief.decorations.len(), brief.statements.len()), (1, 0));
}

#[test]
fn a_text_too_long_to_weigh_is_never_accounted_for() {
    let brief = read("", &"Cages show their sums. ".repeat(2 * MOST_STATEMENTS), true);
    assert_eq!((brief.statements.len(), brief.statements.last().unwrap().role), (MOST_STATEMENTS + 1, Role::Unread));
}
