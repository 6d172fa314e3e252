//! The links of sites other than f-puzzles, which hold cells and no document.

use super::*;

/// A 5 in r1c1 and a 7 in r9c9.
fn cells() -> String {
    format!("5{}7", "0".repeat(79))
}

fn givens() -> Digits {
    Digits::from_rows(&cells().replace('0', ".").as_bytes().chunks(9).map(String::from_utf8_lossy).collect_vec())
        .unwrap()
}

/// `width` places for the number of each cell.
fn coded(width: u32, base: u32, number: impl Fn(u32) -> u32) -> String {
    let places = |number: u32| {
        (0..width).rev().map(move |place| char::from_digit(number / base.pow(place) % base, base).unwrap())
    };
    (0..81).map(number).flat_map(places).collect()
}

/// The content of each cell in SudokuWiki's version B: the givens, a 3 entered in r1c2, and a candidate 1 in r1c3.
fn content(place: u32) -> u32 {
    [(0, 5), (1, 9 + 3), (2, 18 + 1), (80, 7)].into_iter().find(|(at, _)| *at == place).map_or(0, |(_, code)| code)
}

/// The same in the older form.
fn older_content(place: u32) -> u32 {
    [(0, 1 << 5 | 1), (1, 1 << 3), (80, 1 << 7 | 1)]
        .into_iter()
        .find(|(at, _)| *at == place)
        .map_or(1022, |(_, code)| code)
}

fn wiki(page: &str, board: &str) -> Result<Puzzle, Error> {
    parse(&format!("https://www.sudokuwiki.org/{page}?bd={board}"))
}

#[test]
fn a_classic_is_read_wherever_a_link_holds_its_cells() {
    let (cells, runs) = (cells(), format!("t{}A7", "o".repeat(12)));
    let links = [
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={cells}"),
        format!("sudokuwiki.org/Sudoku.aspx?bd={}", cells.replace('0', ".")),
        format!("See <https://example.org/en/play/{cells}> for more"),
        format!("https://example.org/?solution={}&s={}&d=2", "123456789".repeat(9), cells.chars().join("%2C")),
        format!("https://example.org/solver#{}", cells.replace('0', "_")),
        format!("https://sudokuexchange.com/play/?s={runs}"),
        format!("https://sudokupad.app/scf{runs}?setting-nogrid=1"),
        "puzz.link/p?sudoku/9/9/5zzzy7".into(),
    ];
    for link in links {
        assert_eq!(parse(&link).unwrap(), Puzzle::new(givens()), "{link}");
    }
    assert_eq!(
        parse("http://pzv.jp/p.html?sudoku/16/16/a-10zzzzzzzzzzzzt").unwrap().givens.to_rows()[0],
        "AG.............."
    );
}

#[test]
fn the_link_of_a_variant_is_never_a_classic() {
    let cells = cells();
    let links = [
        format!("https://example.org/sudokux/{cells}"),
        format!("https://example.org/SudokuXPlayer?p={cells}"),
        format!("https://example.org/HyperSudoku.php?p={cells}"),
        format!("https://killersudoku.example.org/?p={cells}"),
        format!("https://example.org/?p={cells}&rules=4"),
        format!("https://example.org/?p={cells}&title=Anti-Knight"),
        format!("https://example.org/{cells}/{}", "111222333".repeat(9)),
        format!("https://www.sudokuwiki.org/ColourSudoku.aspx?bd={cells}"),
        format!("https://www.sudokuwiki.org/jigsaw.htm?bd={cells}"),
        format!("https://www.sudokuwiki.org/killersudoku.htm?bd={cells}"),
        format!("https://sudokupad.app/scft{}A7*k", "o".repeat(12)),
        "https://puzz.link/p?sudoku/v:/9/9/5zzzy7".into(),
        "https://puzz.link/p?sudoku/9/9/5zzzy7&cages=1,2,3".into(),
        format!("https://example.org/?killer={cells}"),
        format!("https://example.org/?Jigsaw={cells}"),
        format!("https://example.org/#sudokux={cells}"),
        format!("https://example.org/killer/scft{}A7", "o".repeat(12)),
        format!("https://example.org/scft{}A7?cages=1,2,3", "o".repeat(12)),
    ];
    for link in links {
        let puzzle = parse(&link).unwrap();
        assert!(puzzle.givens == givens() && !puzzle.is_supported(), "{link}");
    }
}

#[test]
fn diagonals_and_windows_come_from_the_page_or_from_a_letter() {
    let (packed, runs) = (coded(2, 36, content), format!("t{}A7", "o".repeat(12)));
    for (page, head, letter, rules) in
        [("SudokuX.aspx", "X9B", 'x', vec!["diagonal"; 2]), ("windoku.htm", "W9B", 'w', vec!["extra_region"; 4])]
    {
        let scf = parse(&format!("https://sudokupad.app/scf{runs}*{letter}tTwo**Stars*aAda%20L.")).unwrap();
        assert_eq!((scf.title.as_deref(), scf.author.as_deref()), (Some("Two*Stars"), Some("Ada L.")));
        for puzzle in [wiki(page, &cells()).unwrap(), wiki("sudoku.htm", &format!("{head}{packed}")).unwrap(), scf] {
            assert_eq!((types(&puzzle), &puzzle.givens), (rules.clone(), &givens()));
        }
    }
    let window = wiki("windoku.htm", &cells()).unwrap().constraints.remove(1);
    assert_eq!(json!(window)["cells"], json!(["r2c6", "r2c7", "r2c8", "r3c6", "r3c7", "r3c8", "r4c6", "r4c7", "r4c8"]));
}

#[test]
fn only_a_page_of_sudokuwiki_applies_a_variant_and_tracking_says_nothing() {
    let cells = cells();
    for start in ["sudokuwiki.org/sudoku.htm?bd=", "example.org/?p="] {
        let with = |rest| parse(&format!("https://{start}{cells}&{rest}")).unwrap();
        for idle in ["utm_source=x", "utm_campaign=killer&gclid=a-x", "ref=windoku", "author=A.%20King"] {
            assert_eq!(with(idle), Puzzle::new(givens()), "{idle}");
        }
        for remark in ["title=Puzzle%20X", "name=windoku"] {
            assert_eq!(types(&with(remark)), ["unknown"], "{remark}");
        }
    }
    assert_eq!(types(&parse(&format!("https://example.org/x?bd={cells}")).unwrap()), ["unknown"]);
}

#[test]
fn sudokuwikis_packed_forms_tell_givens_from_entries() {
    for board in [format!("S9B{}", coded(2, 36, content)), coded(2, 32, older_content)] {
        let puzzle = wiki("sudoku.htm", &board).unwrap();
        assert_eq!((&puzzle.givens, puzzle.constraints.len()), (&givens(), 0));
        assert_eq!(puzzle.entries.unwrap().to_rows().concat().trim_end_matches('.'), ".3");
    }
}

#[test]
fn sudokuwikis_killers_and_jigsaws_keep_their_cages_and_regions() {
    // Each row is a cage, and each column a region.
    let (colour, sum, region) = (|place| place / 9 % 2, |place| if place % 9 == 0 { 45 } else { 0 }, |place| place % 9);
    let killer = |place| colour(place) << 16 | sum(place) << 10 | content(place);
    let plain = format!("{},{}", coded(1, 10, |place| colour(place) + 1), coded(2, 10, sum));
    let map = format!("&shape=33&jigmap={}", coded(1, 10, |place| region(place) + 1));
    let older = format!("{},{}", coded(2, 32, |place| sum(place) << 3 | colour(place)), coded(2, 32, older_content));
    let boards = [
        ("killersudoku.htm", plain.clone(), true, false),
        ("killersudoku.htm", older, true, false),
        ("killersudoku.htm", format!("L9B{}", coded(4, 36, killer)), true, false),
        ("jigsaw.htm", cells() + &map, false, true),
        ("jigsaw.htm", format!("J9B{}", coded(3, 36, |place| region(place) << 10 | content(place))), false, true),
        ("KillerJigsaw.aspx", plain + &map, true, true),
        ("KillerJigsaw.aspx", format!("M9B{}", coded(5, 36, |place| region(place) << 19 | killer(place))), true, true),
    ];
    for (page, board, has_cages, has_regions) in boards {
        let puzzle = wiki(page, &board).unwrap();
        let cages = puzzle.grid().rows().into_iter().map(|cells| Constraint::Cage { cells, sum: Some(45) });
        assert_eq!(puzzle.constraints, cages.filter(|_| has_cages).collect_vec(), "{board}");
        assert_eq!(puzzle.grid().regions() == puzzle.grid().columns(), has_regions, "{board}");
    }
}

#[test]
fn a_link_that_lacks_a_part_of_its_puzzle_says_which() {
    let faults = [
        (wiki("jigsaw.htm", &format!("{}&shape=7", cells())), "only as a number"),
        (wiki("sudoku.htm", &cells()[1..]), "cut short"),
        (wiki("str8ts.htm", &format!("T9B{}", coded(3, 36, content))), "no sudoku of 9 by 9"),
        (wiki("killersudoku.htm", &format!("{},{}", "1".repeat(81), "00".repeat(81))), "cage at r1c1 has no sum"),
        (parse("https://puzz.link/p?sudoku/9/9/5zzz"), "does not hold 81"),
        (parse("https://puzz.link/p?sudoku/99999999999/99999999999/"), "no usual boxes"),
        (parse("https://sudokupad.app/scftoo"), "holds no puzzle"),
    ];
    for (read, cause) in faults {
        let error = read.unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_stray_letter_anywhere_gives_a_valid_puzzle_or_an_error() {
    let links = [
        format!("https://sudokuwiki.org/?bd=S9B{}", coded(2, 36, content)),
        format!(
            "https://sudokuwiki.org/?bd={}&jigmap={}",
            coded(2, 32, older_content),
            coded(1, 10, |place| place % 9)
        ),
        format!("https://sudokupad.app/scft{}A7*xtA", "o".repeat(12)),
        "https://puzz.link/p?sudoku/4/4/-01u".into(),
    ];
    for link in links {
        let mutated = (0..link.len()).cartesian_product(["", "数", "f", "0", "%", ","]);
        let mutated = mutated.map(|(at, letter)| parse(&[&link[..at], letter, &link[at + 1..]].concat()));
        let (read, refused): (Vec<_>, Vec<_>) = mutated.partition_result();
        assert!(read.iter().all(|puzzle| puzzle.validate().is_ok()) && !read.is_empty() && !refused.is_empty());
    }
}

#[test]
fn a_link_is_read_from_markdown_and_from_a_redirect() {
    let encoded =
        |link: &str| percent_encoding::utf8_percent_encode(link, percent_encoding::NON_ALPHANUMERIC).to_string();
    let redirect = |link: &str| format!("https://mail.example.org/?url={}&data=05", encoded(link));
    let dotted = format!("https://sudokuwiki.org/SudokuX.aspx?bd=5{}", ".".repeat(80));
    for link in [dotted, export(&Puzzle::new(givens()), None, ExportFormat::SudokuPad).text] {
        let sentences = [format!("Try [this]({link})."), format!("**[{link}]({link})**"), format!("(See <{link}>)!")];
        for form in sentences.into_iter().chain([redirect(&link), redirect(&redirect(&link))]) {
            assert_eq!(parse(&form).unwrap(), parse(&link).unwrap(), "{form}");
        }
    }
    assert!(!parse(&redirect(&format!("https://example.org/{}?cages=1", cells()))).unwrap().is_supported());
}

#[test]
fn a_bare_address_without_a_puzzle_is_a_title() {
    let address = format!("www.example.org/{}hard", "archive/".repeat(9));
    assert_eq!(parse(&format!("{address}\n{}", cells())).unwrap().title, Some(address));
}
