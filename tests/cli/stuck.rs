use serde_json::json;

use crate::{Folder, UNIQUE};

/// The solution is 1243, 3421, 4312, 2134.
fn begun(entries: [&str; 4]) -> Folder {
    let extra = format!(r#", "entries": {}, "answer_lines": ["r2"]}}"#, json!(entries));
    Folder::with(&[("a.json", &UNIQUE.replace('}', &extra))])
}

#[test]
fn a_check_shows_only_the_mistakes() {
    let check = |first_row| {
        let run = begun([first_row, "....", "....", "...."]).run("solve a.json --check");
        (run.status, run.stdout.replace("a.json: solved (classic)", "").trim().to_string())
    };
    assert_eq!(check(".23."), (1, "wrong entries at r1c3".into()));
    assert_eq!(check(".1.."), (1, "wrong entries at r1c2\n    r1c2: The box at r1c1 has a 1 in r1c1 too.".into()));
    assert_eq!(check(".24."), (0, "no mistakes among 2 written".into()));
    assert_eq!(check("...."), (0, "no written digits to check".into()));
}

#[test]
fn a_hint_is_the_easiest_cell_and_does_not_build_on_a_mistake() {
    let run = begun([".4..", "4...", "4.1.", "...."]).run("solve a.json --hint");
    let (check, hint) = run.stdout.split_once("  hint: ").unwrap();
    assert!(run.status == 0 && check.contains("wrong entries at r1c2 r2c1\n"), "{check}");
    assert_eq!(hint, "r3c4 is 2\n    1. r3c4 is the last open cell of row 3, so it is 2. [last cell]\n\n");
}

#[test]
fn a_finished_puzzle_is_told_so_and_has_no_hint() {
    let folder = begun([".243", "34.1", "4.12", "213."]);
    let run = folder.run("solve a.json --hint");
    assert!(run.stdout.contains("finished, and every digit is right") && run.stdout.contains("no hint"));
    assert_eq!(folder.run("solve a.json --check --json").reports()[0]["puzzles"][0]["finished"], true);
}

#[test]
fn explain_numbers_its_steps_and_writes_nothing_unasked() {
    let folder = begun([".24.", "....", "....", "...."]);
    let run = folder.run("explain a.json");
    assert!(run.status == 0 && run.stdout.contains("\n  10. ") && !run.stdout.contains("\n  11. "), "{}", run.stdout);
    assert!(run.stdout.contains("rated easy"));
    assert_eq!(folder.list(), ["a.json"]);
}

#[test]
fn a_walkthrough_has_a_picture_for_each_step_and_keeps_text_as_text() {
    let folder = Folder::with(&[("a.json", &UNIQUE.replace('}', r#", "title": "<script>x</script>"}"#))]);
    for (out, file) in [("pages", "pages/a.steps.html"), ("walk.html", "walk.html")] {
        let run = folder.run(&format!("explain a.json --json --out {out}"));
        let (steps, page) =
            (run.reports()[0]["puzzles"][0]["steps"].clone(), String::from_utf8(folder.read(file)).unwrap());
        assert_eq!(page.matches("<use href").count(), steps.as_array().unwrap().len() + 2);
        assert!(page.contains(steps[0]["text"].as_str().unwrap()) && !page.contains("<script"));
    }
    folder.write("walk.html", "my notes");
    assert_eq!(
        (folder.run("explain a.json --out walk.html").status, folder.read("walk.html")),
        (2, b"my notes".into())
    );
    assert!(folder.run("explain a.json a.json --out two.html").stderr.contains("must be a folder"));
}

#[test]
fn the_report_holds_neither_the_solution_nor_the_key() {
    for (option, has_hint) in [("--check", false), ("--hint", true)] {
        let run = begun(["...."; 4]).run(&format!("solve a.json --json {option}"));
        let has = |field| run.reports()[0]["puzzles"][0].get(field).is_some();
        assert_eq!(["solution", "answer_key", "hint"].map(has), [false, false, has_hint]);
        assert!(!run.stdout.contains("3421"));
    }
}
