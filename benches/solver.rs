//! Times the solver on sets of puzzles, by kind, and checks every answer.
//!
//! `cargo bench --bench solver -- [--json] [--only TEXT] FILE...`
//!
//! A file holds a classic of 81 characters on each line, or JSON Lines with a `puzzle`, a `kind` or
//! `set`, and the expected `solution` or `status`. The time is CPU time to search for a second solution,
//! set-up and checking included. `--only` keeps the puzzles whose id contains the text.

// The solver is private to the library, so the benchmark compiles its own copy.
#[allow(dead_code, unused_imports)]
#[path = "../src/puzzle/mod.rs"]
mod puzzle;
#[allow(dead_code, unused_imports)]
#[path = "../src/solver/mod.rs"]
mod solver;

use std::{env, error::Error, fs, hint::black_box, path::Path, time::Duration};

use cpu_time::ProcessTime;
use puzzle::{Digits, Puzzle};
use serde_json::{Value, json};
use solver::{Budget, Outcome};

/// A quick puzzle is solved again until this much time has passed, so that the clock's own cost is small.
const LEAST_TIME: Duration = Duration::from_micros(100);

struct Measurement {
    group: String,
    seconds: f64,
    nodes: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut as_json, mut only, mut paths) = (false, String::new(), Vec::new());
    let mut arguments = env::args().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.as_str() {
            "--bench" => {}
            "--json" => as_json = true,
            "--only" => only = arguments.next().ok_or("--only needs a text")?,
            _ => paths.push(argument),
        }
    }
    if paths.is_empty() {
        eprintln!("usage: cargo bench --bench solver -- [--json] [--only TEXT] FILE...");
    }
    for path in paths {
        let name = Path::new(&path).file_stem().unwrap_or_default().to_string_lossy();
        let mut measurements = Vec::new();
        for line in fs::read_to_string(&path).map_err(|error| format!("{path}: {error}"))?.lines() {
            let record = parse(line)?;
            let id = record["id"].as_str().unwrap_or(line);
            if id.contains(&only) {
                measurements.push(measure(&record, &name).map_err(|error| format!("{path}: {id}: {error}"))?);
            }
        }
        report(measurements, as_json);
    }
    Ok(())
}

fn parse(line: &str) -> Result<Value, Box<dyn Error>> {
    if line.starts_with('{') {
        return Ok(serde_json::from_str(line)?);
    }
    let rows: Vec<_> = line.as_bytes().chunks(9).map(String::from_utf8_lossy).collect();
    Ok(json!({"puzzle": {"version": 1, "givens": rows}}))
}

fn measure(record: &Value, file_name: &str) -> Result<Measurement, Box<dyn Error>> {
    let puzzle = Puzzle::from_value(&record["puzzle"])?;
    let (start, mut runs) = (ProcessTime::now(), 1);
    let search = solver::solve(&puzzle, Budget::default())?;
    let mut elapsed = start.elapsed();
    while elapsed < LEAST_TIME {
        black_box(solver::solve(black_box(&puzzle), Budget::default())?);
        (runs, elapsed) = (runs + 1, start.elapsed());
    }
    let recorded: Option<Digits> = serde_json::from_value(record["solution"].clone())?;
    let is_right = match (&search.outcome, record["status"].as_str()) {
        (Outcome::One(solution), None | Some("solved")) => recorded.is_none_or(|recorded| recorded == *solution),
        (Outcome::None, Some("contradictory")) | (Outcome::Many(..), Some("ambiguous")) => true,
        _ => false,
    };
    if !is_right {
        return Err(format!("unexpected outcome {:?}", search.outcome).into());
    }
    let group = record["set"].as_str().or(record["kind"].as_str()).unwrap_or(file_name).to_owned();
    Ok(Measurement { group, seconds: elapsed.as_secs_f64() / f64::from(runs), nodes: search.nodes })
}

fn report(mut measurements: Vec<Measurement>, as_json: bool) {
    measurements.sort_by(|a, b| a.group.cmp(&b.group).then(a.seconds.total_cmp(&b.seconds)));
    if !as_json {
        println!(
            "{:<16}{:>8}{:>12}{:>12}{:>12}{:>14}",
            "kind", "puzzles", "mean µs", "median µs", "worst µs", "mean guesses"
        );
    }
    for group in measurements.chunk_by(|a, b| a.group == b.group) {
        let (name, count) = (&group[0].group, group.len());
        let seconds: f64 = group.iter().map(|one| one.seconds).sum();
        let nodes: u64 = group.iter().map(|one| one.nodes).sum();
        if as_json {
            println!("{}", json!({"kind": name, "puzzles": count, "seconds": seconds, "guesses": nodes}));
        } else {
            let median = group[(count - 1) / 2].seconds.midpoint(group[count / 2].seconds);
            let [mean, median, worst] =
                [seconds / count as f64, median, group[count - 1].seconds].map(|time| time * 1e6);
            println!(
                "{name:<16}{count:>8}{mean:>12.1}{median:>12.1}{worst:>12.1}{:>14.1}",
                nodes as f64 / count as f64
            );
        }
    }
}
