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
    TextLine { text: text.into(), bounds: Rect { min: Point::new(x, y), max }, size, is_bold: false }
}

fn section(title: &str, rules: &str, x: f32, y: f32) -> [TextLine; 2] {
    [line(title, x, y, 24.0), line(rules, x, y + 36.0, 16.0)]
}

fn frame(x: f32, y: f32) -> Rect {
    Rect { min: Point::new(x, y), max: Point::new(x + 360.0, y + 360.0) }
}

fn page(lines: &[TextLine], frames: &[Rect], carried: &mut Carried) -> Captions {
    assign::captions(&sections::of(lines, frames, true), frames, PAGE_HEIGHT, carried)
}

fn rules(captions: &Captions) -> Vec<&str> {
    captions.of_boards.iter().map(|caption| caption.rules.as_deref().unwrap_or_default()).collect()
}

#[test]
fn a_heading_has_numbers_a_name_and_points() {
    let heading = Heading::parse("3.9-10: Point Spread (25 points)");
    assert_eq!((heading.count(), heading.name.as_str(), heading.points), (2, "point spread", Some(25)));
    assert_eq!(Heading::parse("Arrow 10+30 pts").points, None);
    assert!(!Heading::parse("Page 4").is_named());
}

#[test]
fn columns_keep_their_own_text_under_a_running_head() {
    let mut lines = [section("1. Killer", CAGES, 50.0, 100.0), section("2. Knights", KNIGHTS, 500.0, 100.0)].concat();
    lines.extend([line("Winter Sudoku Open", 300.0, 40.0, 20.0), line("20 points", 780.0, 100.0, 24.0)]);
    let captions = page(&lines, &[frame(50.0, 200.0), frame(500.0, 200.0)], &mut Carried::default());
    assert_eq!(rules(&captions), [CAGES, KNIGHTS]);
    assert_eq!(captions.of_boards[0].title.as_deref(), Some("1. Killer"));
    assert_eq!(captions.of_boards.iter().map(|caption| caption.points).collect::<Vec<_>>(), [None, Some(20)]);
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
fn other_languages_and_other_puzzles_give_no_rules() {
    for text in ["Jede Ziffer steht in jeder Region genau einmal.", "In Kakuro the digits of each run have this sum."] {
        assert_eq!(
            rules(&page(&[line(text, 50.0, 150.0, 16.0)], &[frame(50.0, 200.0)], &mut Carried::default())),
            [""]
        );
    }
}

#[test]
fn a_word_list_stops_before_the_footer() {
    let rows = [("123 4567", 420.0), ("89, 246", 450.0), ("Page 12", 480.0), ("77", 700.0)];
    let words = word_list::typed(&rows.map(|(text, y)| line(text, 60.0, y, 20.0)), frame(50.0, 50.0));
    assert_eq!(words.iter().map(|readings| readings[0].0.as_str()).collect::<Vec<_>>(), ["123", "4567", "89", "246"]);
}

#[test]
fn steps_decode_to_text_and_to_ranked_numbers() {
    let mut steps = Steps::default();
    for likely in ["1", "1", "_", "1", "38", " ", "A"] {
        let classes = ALPHABET.lines.characters.chars().chain(['_']);
        steps.push(&classes.map(|c| likely.find(c).map_or(0.0, |rank| 20.0 - rank as f32)).collect::<Vec<_>>());
    }
    assert_eq!(steps.text().0, "113 A");
    let numbers = steps.numbers();
    assert_eq!((numbers.len(), numbers[0][0].0.as_str(), numbers[0][1].0.as_str()), (1, "113", "118"));
    assert!((numbers[0][0].1 - 0.73).abs() < 0.01);
}
