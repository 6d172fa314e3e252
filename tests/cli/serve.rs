//! Each test starts a server of its own on loopback, and speaks plain HTTP to it.

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::path::Path;
use std::process::Child;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::{Folder, UNIQUE};

const LARGEST_UPLOAD: usize = 64_000_000;

struct Server {
    child: Child,
    folder: Folder,
    host: String,
    root: String,
}

struct Answer {
    status: u16,
    head: String,
    body: Vec<u8>,
}

impl Server {
    fn start(options: &str) -> Self {
        let folder = Folder::with(&[]);
        let mut child = folder.command(format!("serve --port 0 {options}").trim()).spawn().unwrap();
        let mut url = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut url).unwrap();
        let (host, root) = url.trim().strip_prefix("http://").unwrap().split_once('/').unwrap();
        let server = Self { child, folder, host: host.into(), root: format!("/{root}") };
        assert!(server.host.starts_with("127.0.0.1:"), "{url}");
        server
    }

    /// `head` is the request line and the headers, parted by newlines.
    fn send(&self, head: &str, body: &[u8]) -> Answer {
        Answer::from(self.begin(head, body))
    }

    fn begin(&self, head: &str, body: &[u8]) -> TcpStream {
        let mut connection = TcpStream::connect(&self.host).unwrap();
        // Only so that a test which would wait for hours fails instead.
        connection.set_read_timeout(Some(Duration::from_secs(300))).unwrap();
        connection.write_all(format!("{}\r\n\r\n", head.replace('\n', "\r\n")).as_bytes()).unwrap();
        connection.write_all(body).unwrap();
        connection
    }

    fn begin_post(&self, route: &str, length: usize, body: &[u8]) -> TcpStream {
        self.begin(&format!("POST /api/{route} HTTP/1.1\nHost: localhost\nContent-Length: {length}"), body)
    }

    fn get(&self, path: &str) -> Answer {
        self.send(&format!("GET {path} HTTP/1.1\nHost: {}", self.host), b"")
    }

    fn post_with(&self, route: &str, headers: &str, body: &[u8]) -> Answer {
        self.send(&format!("POST {}api/{route} HTTP/1.1\nHost: {}\n{headers}", self.root, self.host), body)
    }

    fn post(&self, route: &str, body: impl AsRef<[u8]>) -> Answer {
        self.post_with(route, &format!("Content-Length: {}", body.as_ref().len()), body.as_ref())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.child.kill().unwrap();
        self.child.wait().unwrap();
    }
}

impl Answer {
    fn from(connection: TcpStream) -> Self {
        // A server that refuses at once may have closed already.
        _ = connection.shutdown(Shutdown::Write);
        let mut reader = BufReader::new(connection);
        let head: Vec<_> = reader.by_ref().lines().map(Result::unwrap).take_while(|line| !line.is_empty()).collect();
        let length = head.iter().find_map(|line| line.strip_prefix("Content-Length: ")?.parse().ok());
        let mut body = Vec::new();
        reader.take(length.unwrap_or(u64::MAX)).read_to_end(&mut body).unwrap();
        Answer { status: head[0][9..12].parse().unwrap(), head: head.join("\n"), body }
    }

    fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    fn refusal(&self) -> String {
        format!("{} {}", self.status, self.json()["error"].as_str().unwrap())
    }
}

fn sample(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("samples").join(name)).unwrap()
}

fn solution_of(kind: &str) -> Value {
    serde_json::from_slice::<Value>(&sample(&format!("{kind}.json"))).unwrap()["solution"].take()
}

#[test]
fn solve_answers_with_the_report_that_the_command_prints() {
    let answer = Server::start("").post("solve?name=R%C3%A4tsel.json", UNIQUE);
    let printed = Folder::with(&[("Rätsel.json", UNIQUE)]).run("solve --json Rätsel.json").reports();
    assert_eq!((answer.status, vec![answer.json()]), (200, printed));
}

#[test]
fn eight_clients_at_once_each_get_their_own_answer_and_nothing_is_kept() {
    let server = Server::start("");
    thread::scope(|scope| {
        for kind in ["diagonal", "irregular", "kropki", "odd", "even", "renban", "thermo", "extra_region"] {
            let server = &server;
            scope.spawn(move || {
                let report = server.post(&format!("solve?name={kind}"), sample(&format!("{kind}.png"))).json();
                assert_eq!((&report["file"], &report["puzzles"][0]["solution"]), (&json!(kind), &solution_of(kind)));
            });
        }
    });
    assert!(server.folder.list().is_empty());
}

#[test]
fn bad_input_gets_a_clear_error() {
    let server = Server::start("");
    assert_eq!(server.post("solve", [0xff; 40]).refusal(), "422 not an image, a PDF or a puzzle");
    assert_eq!(server.post("solve", "").refusal(), "422 it is empty");
    assert_eq!(server.post("review", r#"{"version": 1}"#).status, 422);
    assert_eq!(server.post("overlay", UNIQUE).refusal(), "422 it is empty");
    assert_eq!(server.post("solve?colour=red", UNIQUE).refusal(), "400 colour: there is no such option");
    assert!(server.post("solve?outline=9,9,1,2", UNIQUE).refusal().starts_with("400 outline: must be"));
    assert_eq!(server.post_with("solve", "Content-Length: 5000", b"{").refusal(), "400 the upload broke off");
    assert_eq!(["/api/solve", "/../Cargo.toml"].map(|path| server.get(path).status), [405, 404]);
}

#[test]
fn an_upload_past_the_limit_is_refused_however_it_is_sent() {
    let server = Server::start("");
    let large = vec![b' '; LARGEST_UPLOAD + 1];
    assert_eq!(server.post("solve", &large).refusal(), "413 too large: the limit is 64 MB an upload");
    let chunked = |body: &[u8]| [format!("{:x}\r\n", body.len()).as_bytes(), body, b"\r\n0\r\n\r\n"].concat();
    assert_eq!(server.post_with("solve", "Transfer-Encoding: chunked", &chunked(&large)).status, 413);
    assert_eq!(server.post_with("solve", "Content-Length: 1000000000000000", b"").status, 413);
    assert_eq!(server.post_with("solve", "Transfer-Encoding: chunked", &chunked(UNIQUE.as_bytes())).status, 200);
}

#[test]
fn uploads_that_stall_give_way_to_one_that_does_not() {
    let server = Server::start("");
    let declared: Vec<_> = (0..6).map(|_| server.begin_post("solve", LARGEST_UPLOAD, b"{")).collect();
    let [begun, _other] = [(); 2].map(|()| server.begin_post("solve", LARGEST_UPLOAD, &vec![b' '; 20_000_000]));
    assert_eq!(server.post("solve", sample("classic.jpg")).json()["puzzles"][0]["solution"], solution_of("classic"));
    // The photo did not have to wait for any of them to be given up on.
    for connection in declared.iter().chain([&begun]) {
        connection.set_nonblocking(true).unwrap();
        assert!(connection.peek(&mut [0]).is_err());
    }
    let large = [sample("classic.jpg"), vec![0; 20_000_000]].concat();
    assert_eq!(server.post("solve", large).json()["puzzles"][0]["solution"], solution_of("classic"));
    assert!(declared.iter().all(|connection| connection.peek(&mut [0]).is_err()));
}

#[test]
fn work_stops_when_its_client_leaves() {
    let server = Server::start("");
    let rules = ["anti_knight", "anti_king", "non_consecutive"].map(|name| json!({"type": name}));
    let hours =
        format!("{}\n", json!({"version": 1, "givens": vec![".".repeat(16); 16], "constraints": rules})).repeat(9000);
    for route in ["solve", "read"] {
        let clients: Vec<_> = (0..4).map(|_| server.begin_post(route, hours.len(), hours.as_bytes())).collect();
        // The first byte of a reply shows that the server has the whole request, and has begun or queued its work.
        if route == "solve" {
            clients.iter().for_each(|client| client.shutdown(Shutdown::Write).unwrap());
        }
        while !clients.iter().any(|client| client.set_nonblocking(true).is_ok() && client.peek(&mut [0]).is_ok()) {
            thread::yield_now();
        }
        drop(clients);
        assert_eq!(server.post("solve", UNIQUE).json()["puzzles"][0]["status"], "solved");
    }
}

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let server = Server::start("");
    let status = |headers: &str| server.send(&format!("GET / HTTP/1.1\n{headers}"), b"").status;
    assert_eq!(status("Host: localhost:9000\nOrigin: http://localhost:9000"), 200);
    for foreign in [
        "Accept: */*",
        "Host: puzzles.example",
        "Host: 127.0.0.1.puzzles.example:80",
        "Host: localhost\nOrigin: http://puzzles.example",
        "Host: localhost:9000\nOrigin: http://localhost:9001",
        "Host: localhost\nOrigin: null",
    ] {
        assert_eq!(status(foreign), 403, "{foreign}");
    }
    assert_eq!(server.post_with("solve", "Origin: http://puzzles.example", b"").status, 403);
}

#[test]
fn lan_needs_a_fresh_token_and_shows_a_qr_code() {
    let (mut server, other) = (Server::start("--lan 127.0.0.1"), Server::start("--lan 127.0.0.1"));
    assert_eq!(server.root.len(), 34);
    assert_eq!([&server.root, &other.root, "/", "/main.js"].map(|path| server.get(path).status), [200, 403, 403, 403]);
    assert_eq!(server.post("solve", UNIQUE).status, 200);
    let notes = BufReader::new(server.child.stderr.take().unwrap()).lines().map(Result::unwrap);
    assert!(notes.take_while(|line| !line.starts_with("Scan")).any(|line| line.contains("█▀▀▀▀▀█")));
}

#[test]
fn a_port_in_use_is_an_error() {
    let server = Server::start("");
    let run = server.folder.run(&format!("serve --port {}", server.host.rsplit(':').next().unwrap()));
    assert_eq!((run.status, run.stderr.contains("cannot listen on 127.0.0.1")), (2, true));
}

#[test]
fn every_file_of_the_page_is_served_under_a_strict_policy() {
    let (server, page) = (Server::start(""), Path::new(env!("CARGO_MANIFEST_DIR")).join("web/page"));
    for entry in walkdir::WalkDir::new(&page).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file()) {
        let answer = server.get(&format!("/{}", entry.path().strip_prefix(&page).unwrap().display()));
        assert!(answer.body == fs::read(entry.path()).unwrap(), "{entry:?}");
        assert!(answer.head.contains("Content-Security-Policy: default-src 'none'"));
    }
}

#[test]
fn an_outline_reads_only_the_grid_within_it() {
    let (server, page) = (Server::start(""), sample("two_grids.png"));
    let second = server.post("solve", &page).json()["puzzles"][1].take();
    let corners: [[i32; 2]; 4] = serde_json::from_value(second["corners"].clone()).unwrap();
    let roughly: Vec<_> = corners.as_flattened().iter().map(|length| (length + 3).to_string()).collect();
    let size = second["solution"].as_array().unwrap().len();
    let report = server.post(&format!("solve?outline={size},{size},{}", roughly.join(",")), &page).json();
    assert_eq!(report["puzzles"].as_array().unwrap().len(), 1);
    assert_eq!(report["puzzles"][0]["solution"], solution_of("two_grids-2"));
    let twisted = server.post("solve?outline=9,9,0,0,99,99,99,0,0,99", &page);
    assert_eq!(twisted.refusal(), "422 the outline is twisted or dented");
}
