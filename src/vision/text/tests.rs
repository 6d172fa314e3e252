use super::decode::Steps;
use super::heading::Heading;
use super::*;
use crate::input::TextLine;
use crate::input::geometry::Point;
use crate::vision::alphabet::ALPHABET;

const PAGE_HEIGHT: f32 = 1400.0;
const CAGES: &str = "The digits in each cage add up to its clue.";
const KNIGHTS: &str = "Cells a knight apart hold different digits.";

fn line(text: &str, x: f32, y: f32, size: f32) -> TextLine {
    let max = Point::new(x + 0.45 * size * text.len() as f32, y + size);
    TextLine { text: text.into(), bounds: Rect { min: Point::new(x, y), max }, size, is_bold: false, is_link: false }
}

fn section(title: &str, rules: &str, x: f32, y: f32) -> [TextLine; 2] {
    [line(title, x, y, 24.0), line(rules, x, y + 36.0, 16.0)]
}

fn frame(x: f32, y: f32) -> Rect {
    Rect { min: Point::new(x, y), max: Point::new(x + 360.0, y + 360.0) }
}

fn page(lines: &[TextLine], frames: &[Rect], carried: &mut Carried) -> Captions {
    assign::captions(&sections::of(lines, frames, true, &|_| false), frames, PAGE_HEIGHT, carried)
}

fn rules(captions: &Captions) -> Vec<&str> {
    captions.of_boards.iter().map(|caption| caption.rules.as_deref().unwrap_or_default()).collect()
}

/// The caption of one board under these lines.
fn only(lines: &[TextLine]) -> Caption {
    page(lines, &[frame(50.0, 200.0)], &mut Carried::default()).of_boards.remove(0)
}

/// Lines of body text with ordinary leading.
fn stack(texts: &[&str]) -> Vec<TextLine> {
    texts.iter().enumerate().map(|(row, text)| line(text, 50.0, 95.0 + 20.0 * row as f32, 16.0)).collect()
}

/// Each step lists its likely characters, best first, with `_` for the blank.
fn steps(likelies: &[impl AsRef<str>]) -> Steps {
    let mut steps = Steps::default();
    for likely in likelies {
        let classes = ALPHABET.lines.characters.chars().chain(['_']);
        let logit = |c| likely.as_ref().find(c).map_or(0.0, |rank| 20.0 - rank as f32);
        steps.push(&classes.map(logit).collect::<Vec<_>>());
    }
    steps
}

#[test]
fn a_heading_has_numbers_a_name_and_points() {
    let heading = Heading::parse("3.9-10: Point Spread (25 points)");
    assert_eq!((heading.count(), heading.name.as_str(), heading.points), (2, "point spread", vec![25]));
    assert_eq!(Heading::parse("Arrow 10+30 pts").points, [10, 30]);
    assert!(!Heading::parse("Page 4").is_named());
}

#[test]
fn columns_keep_their_own_text_under_a_running_head() {
    let mut lines = [section("1. Killer", CAGES, 50.0, 100.0), section("2. Knights", KNIGHTS, 500.0, 100.0)].concat();
    lines.extend([line("Winter Sudoku Open", 300.0, 40.0, 20.0), line("20 points", 780.0, 100.0, 24.0)]);
    let captions = page(&lines, &[frame(50.0, 200.0), frame(500.0, 200.0)], &mut Carried::default());
    assert_eq!(rules(&captions), [CAGES, KNIGHTS]);
    assert_eq!(captions.of_boards[0].title.as_deref(), Some("1. Killer"));
    assert_eq!(captions.of_boards.iter().map(|caption| &caption.points[..]).collect::<Vec<_>>(), [&[][..], &[20]]);
    assert!(captions.orphan_headings.is_empty());
}

#[test]
fn the_board_under_a_heading_wins_over_a_nearer_one_in_the_next_column() {
    let lines = [section("1. Killer", CAGES, 50.0, 100.0), section("2. Knights", KNIGHTS, 430.0, 100.0)].concat();
    let captions = page(&lines, &[frame(50.0, 170.0), frame(430.0, 230.0)], &mut Carried::default());
    assert_eq!(rules(&captions), [CAGES, KNIGHTS]);
}

#[test]
fn text_at_the_left_serves_an_example_and_its_solution() {
    let lines = [section("1 Killer", CAGES, 20.0, 100.0), section("2 Knights", KNIGHTS, 20.0, 520.0)].concat();
    let frames = [frame(400.0, 100.0), frame(800.0, 100.0), frame(400.0, 520.0), frame(800.0, 520.0)];
    let captions = page(&lines, &frames, &mut Carried::default());
    assert_eq!(rules(&captions), [CAGES, CAGES, KNIGHTS, KNIGHTS]);
    let groups: Vec<_> = captions.of_boards.iter().map(|caption| caption.group).collect();
    assert!(groups[0] == groups[1] && groups[1] != groups[2]);
}

#[test]
fn a_range_of_numbers_reaches_over_pages_and_no_further() {
    let mut carried = Carried::default();
    page(&section("1-2 Knights", KNIGHTS, 50.0, 100.0), &[frame(50.0, 200.0)], &mut carried);
    assert_eq!(rules(&page(&[], &[frame(50.0, 200.0)], &mut carried)), [KNIGHTS]);
    assert_eq!(rules(&page(&[], &[frame(50.0, 200.0)], &mut carried)), [""]);
    let titled = page(&[line("9 Knights", 50.0, 150.0, 24.0)], &[frame(50.0, 200.0)], &mut carried);
    assert_eq!(rules(&titled), [KNIGHTS]);
}

#[test]
fn a_heading_without_a_board_is_an_orphan_unless_it_is_listed_or_its_board_follows() {
    let mut lines: Vec<_> = (1..5).map(|n| line(&format!("{n} Arrow Sudoku"), 50.0, 24.0 * n as f32, 16.0)).collect();
    lines.extend([section("5 Killer", CAGES, 50.0, 300.0), section("6 Knights", KNIGHTS, 50.0, 1200.0)].concat());
    let mut carried = Carried::default();
    assert_eq!(page(&lines, &[], &mut carried).orphan_headings, ["5 Killer"]);
    assert_eq!(rules(&page(&[], &[frame(50.0, 50.0)], &mut carried)), [KNIGHTS]);
    assert_eq!(carried.last_orphan(), None);
}

#[test]
fn other_puzzles_give_no_rules() {
    let text = "In Kakuro the digits of each run have this sum.";
    assert_eq!(only(&[line(text, 50.0, 150.0, 16.0)]).rules, None);
}

#[test]
fn rules_in_other_languages_are_handed_on() {
    let german = "Jede Ziffer steht in jeder Region genau einmal.";
    assert_eq!(only(&[line(german, 50.0, 150.0, 16.0)]).rules.as_deref(), Some(german));
    let finnish = "Vierekkäiset luvut eivät saa olla peräkkäisiä.";
    assert_eq!(only(&section("3. Sudoku", finnish, 50.0, 100.0)).rules.as_deref(), Some(finnish));
}

#[test]
fn in_a_picture_foreign_prose_needs_a_title() {
    let french = "Chaque ligne de la grille contient tous les chiffres.";
    let rules =
        |lines: &[TextLine]| sections::of(lines, &[frame(50.0, 200.0)], false, &|_| false).pop().map(|s| s.rules);
    assert_eq!(rules(&[line(french, 50.0, 150.0, 16.0)]), None);
    assert_eq!(rules(&section("Sudoku", french, 50.0, 100.0)).as_deref(), Some(french));
}

#[test]
fn a_heading_is_parted_into_title_author_and_points() {
    let cases = [
        ("4 Arrows by Ada Byron [25 points]", "4 Arrows", Some("Ada Byron"), &[25][..]),
        ("Arrows (25 pts) by ada_b", "Arrows", Some("ada_b"), &[25]),
        ("2. Thermo – 3o polnts", "2. Thermo", None, &[30]),
        ("Thermo, Points: 40", "Thermo", None, &[40]),
        ("Liars 8 * 100 Points", "Liars", None, &[]),
        ("Divide by Three", "Divide by Three", None, &[]),
        ("Side by Side Sudoku", "Side by Side Sudoku", None, &[]),
        ("3 Point Lines", "3 Point Lines", None, &[]),
    ];
    for (text, title, author, points) in cases {
        let heading = Heading::parse(text);
        assert_eq!((&*heading.title, heading.author.as_deref(), &*heading.points), (title, author, points));
    }
    assert_eq!(Heading::parse("A.1.1—A.1.3: Sudoku").count(), 3);
    assert_eq!(Heading::parse("3 2/17/23: Arrows").numbers, Some(3..=3));
}

#[test]
fn an_authors_line_is_no_part_of_the_rules() {
    for (byline, y) in [("by ada_b", 100.0), ("Author: ada_b", 100.0), ("Puzzle by ada_b", 150.0), ("by ada_b", 570.0)]
    {
        let lines = [line("Killer", 50.0, 70.0, 24.0), line(byline, 50.0, y, 16.0), line(CAGES, 50.0, 125.0, 16.0)];
        let caption = only(&lines);
        assert_eq!((caption.author.as_deref(), caption.rules.as_deref()), (Some("ada_b"), Some(CAGES)), "{byline}");
    }
    let caption = only(&stack(&["Digits in two cells that are joined", "by Kropki dots", "are consecutive."]));
    assert_eq!(caption.author, None);
}

#[test]
fn a_justified_column_is_read_in_order_under_a_broken_heading() {
    let bold = |text, y| TextLine { is_bold: true, ..line(text, 20.0, y, 16.0) };
    let mut lines = vec![bold("7 May 1, 2022: Open", 100.0), bold("Knights [45", 120.0), bold("points]", 140.0)];
    lines.push(line("Normal sudoku rules apply to", 20.0, 160.0, 16.0));
    lines.extend(
        [("a", 20.0), ("grid", 70.0), ("whose", 130.0), ("boxes", 186.0)].map(|(w, x)| line(w, x, 180.0, 16.0)),
    );
    lines.extend([("are", 20.0), ("numbered", 163.0)].map(|(word, x)| line(word, x, 200.0, 16.0)));
    lines.extend([line("1 2 3", 20.0, 220.0, 16.0), line("7A", 260.0, 182.0, 16.0)]);
    let caption = page(&lines, &[frame(330.0, 100.0)], &mut Carried::default()).of_boards.remove(0);
    assert_eq!((caption.title.as_deref(), &*caption.points), (Some("7 May 1, 2022: Open Knights"), &[45][..]));
    assert_eq!(caption.rules.as_deref(), Some("Normal sudoku rules apply to a grid whose boxes are numbered 1 2 3"));
}

#[test]
fn a_running_head_does_not_join_the_columns_under_it() {
    let bold = |text, x, y| TextLine { is_bold: true, ..line(text, x, y, 16.0) };
    let lines = [
        bold("The Winter Cup, Second Qualifier", 220.0, 70.0),
        bold("1. A Long Morning Walk Uphill [5 points]", 100.0, 98.0),
        bold("2. Evening Run [9 points]", 420.0, 98.0),
    ];
    let captions = page(&lines, &[frame(30.0, 120.0), frame(420.0, 120.0)], &mut Carried::default()).of_boards;
    let titles: Vec<_> = captions.iter().map(|caption| caption.title.as_deref()).collect();
    assert_eq!(titles, [Some("1. A Long Morning Walk Uphill"), Some("2. Evening Run")]);
}

#[test]
fn the_start_of_a_sentence_is_no_title() {
    let caption = only(&stack(&["Standard Sudoku", "rules apply to the grid."]));
    assert_eq!((caption.title, caption.rules.as_deref()), (None, Some("Standard Sudoku rules apply to the grid.")));
}

#[test]
fn paragraphs_and_hyphens_follow_the_layout() {
    let lines =
        ["Normal rules apply.", "Digits in neigh-", "bouring cells of the grid are non-", "consecutive.", "Example"];
    let expected = "Normal rules apply.\nDigits in neighbouring cells of the grid are non-consecutive.";
    assert_eq!(only(&stack(&lines)).rules.as_deref(), Some(expected));
}

#[test]
fn a_subheading_does_not_end_the_rules() {
    let mut lines = stack(&[CAGES, "Knights:", KNIGHTS]);
    lines[1].is_bold = true;
    lines.push(line("Mixture", 50.0, 60.0, 24.0));
    let caption = only(&lines);
    assert_eq!(caption.title.as_deref(), Some("Mixture"));
    assert_eq!(caption.rules, Some(format!("{CAGES}\nKnights:\n{KNIGHTS}")));
}

#[test]
fn garble_is_no_title() {
    for garble in ["\u{e012}\u{e044}\u{e031} \u{e00f}a", "Xkrtw Zzzzq", "aBcDeF gHiJ"] {
        assert_eq!(only(&section(garble, CAGES, 50.0, 100.0)).title, None, "{garble}");
    }
    for title in ["XV", "KrazyDad's 159", "Čtvrt"] {
        assert_eq!(only(&section(title, CAGES, 50.0, 100.0)).title.as_deref(), Some(title));
    }
}

#[test]
fn one_heading_serves_two_grids_side_by_side_with_their_own_points() {
    let small = Rect { min: Point::new(50.0, 840.0), max: Point::new(290.0, 1080.0) };
    let frames = [frame(50.0, 100.0), small, frame(330.0, 720.0)];
    for labels in [["10 points", "30 points"], ["1 (10 Points)", "2 (30 Points)"]] {
        let mut lines = [section("1-2 Killer", CAGES, 50.0, 30.0), section("Knights", KNIGHTS, 50.0, 600.0)].concat();
        lines.extend([line(labels[0], 120.0, 815.0, 16.0), line(labels[1], 460.0, 695.0, 16.0)]);
        let captions = page(&lines, &frames, &mut Carried::default());
        assert_eq!(rules(&captions), [CAGES, KNIGHTS, KNIGHTS]);
        let points: Vec<_> = captions.of_boards.iter().map(|caption| caption.points.clone()).collect();
        assert_eq!(points, [vec![], vec![10], vec![30]]);
    }
}

#[test]
fn in_a_picture_a_lone_title_serves_the_grids_that_it_stands_over() {
    let frames = [frame(50.0, 200.0), frame(450.0, 200.0), frame(850.0, 200.0)];
    let found = sections::of(&[line("Twin Sudoku", 360.0, 150.0, 24.0)], &frames, false, &|_| false);
    let captions = assign::captions(&found, &frames, PAGE_HEIGHT, &mut Carried::default()).of_boards;
    let titles: Vec<_> = captions.iter().map(|caption| caption.title.as_deref()).collect();
    assert_eq!(titles, [Some("Twin Sudoku"), Some("Twin Sudoku"), None]);
}

#[test]
fn listed_points_are_dealt_out_to_puzzles_but_not_to_an_example() {
    let lines = section("1-2 Killer 10+30 Points", CAGES, 50.0, 100.0);
    for (is_filled, expected) in [([false, false], [vec![10], vec![30]]), ([false, true], [vec![], vec![]])] {
        let mut captions = page(&lines, &[frame(50.0, 200.0), frame(450.0, 200.0)], &mut Carried::default());
        captions.share_points(&is_filled);
        assert_eq!(captions.of_boards.into_iter().map(|caption| caption.points).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn titles_match_apart_from_numbering_and_slips_but_not_as_near_twins() {
    let titles = ["1.1-1.4: Classic Sudoku", "2.1 Kropki", "2.2 Anti-Knight Sudoku", "Sum 10", "Sum 12", "Sudoku X"];
    let find = |title, is_exact| same_title((title, is_exact), titles.iter().map(|&title| (title, true)));
    let found = [("7. KROPKI SUDOKU (20 points)", 1), ("Antiknight", 2), ("Sum 12", 4), ("Sudoku 6x6", 0), ("1.3", 0)];
    for (title, at) in found.into_iter().chain([("X-Sudoku", 5)]) {
        assert_eq!(find(title, true), Some(at), "{title}");
    }
    assert_eq!([find("Anti-Kniqht Sudoku", false), find("Anti-Kniqht Sudoku", true)], [Some(2), None]);
    for twin in ["Kropki Lines", "Anti-King", "Sum 11", "9.9"] {
        assert_eq!(find(twin, false), None, "{twin}");
    }
}

#[test]
fn a_letter_at_the_seam_of_two_tiles_is_read_once() {
    let mut joined = steps(&"_a____________b_______".chars().map(String::from).collect::<Vec<_>>());
    joined.splice(steps(&"________b_______c_".chars().map(String::from).collect::<Vec<_>>()), 8);
    assert_eq!(joined.text().0, "abc");
}

#[test]
fn an_unsure_letter_is_doubled_only_where_words_do_that() {
    assert_eq!(steps(&["s", "u_", "_", "u_", "m", " ", "w", "e_", "_", "e_", "k"]).text().0, "sum week");
}

#[test]
fn a_word_list_stops_before_the_footer() {
    let rows = [("123 4567", 420.0), ("89, 246", 450.0), ("Page 12", 480.0), ("77", 700.0)];
    let words = word_list::typed(&rows.map(|(text, y)| line(text, 60.0, y, 20.0)), frame(50.0, 50.0));
    assert_eq!(words.iter().map(|readings| readings[0].0.as_str()).collect::<Vec<_>>(), ["123", "4567", "89", "246"]);
}

#[test]
fn steps_decode_to_text_and_to_ranked_numbers() {
    let steps = steps(&["1", "1", "_", "1", "38", " ", "A"]);
    assert_eq!(steps.text().0, "113 A");
    let numbers = steps.numbers();
    assert_eq!((numbers.len(), numbers[0][0].0.as_str(), numbers[0][1].0.as_str()), (1, "113", "118"));
    assert!((numbers[0][0].1 - 0.73).abs() < 0.01);
}
