//! The server of `play --browser`, spoken to as a browser would. `tests/browser` has the page.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::process::Child;

use crate::common::{Finished, KILLED, Sandbox, repository, signal, wait_until};
use crate::mutation::{mutants, rounds};
use serde_json::{Value, json};

struct Served {
    child: Option<Child>,
    /// `127.0.0.1:PORT`
    host: String,
    /// `/SECRET/`
    root: String,
}

impl Served {
    fn start(sandbox: &Sandbox, flags: &str) -> Served {
        let mut child = sandbox.spawn(&format!("play --browser --no-open {flags}"));
        let mut address = String::new();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut address).unwrap();
        let (host, secret) =
            address.trim().strip_prefix("http://").unwrap().split_once('/').unwrap();
        Served { host: host.to_owned(), root: format!("/{secret}"), child: Some(child) }
    }

    /// The status and the body. `head` lacks the body's length.
    fn exchange(&self, head: &str, body: &[u8]) -> (u16, String) {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let head = format!("{head}\r\nConnection: close\r\nContent-Length: {}\r\n\r\n", body.len());
        stream.write_all(&[head.as_bytes(), body].concat()).unwrap();
        let mut response = String::new();
        // A server that has not read all of a request resets the connection after its answer.
        let _ = stream.read_to_string(&mut response);
        (response[9..12].parse().unwrap(), response.split_once("\r\n\r\n").unwrap().1.to_owned())
    }

    fn request(&self, method: &str, path: &str, body: impl AsRef<[u8]>) -> (u16, String) {
        let Served { host, root, .. } = self;
        self.exchange(&format!("{method} {root}{path} HTTP/1.1\r\nHost: {host}"), body.as_ref())
    }

    #[track_caller]
    fn call(&self, call: Value) -> Value {
        let (status, body) = self.request("POST", "call", call.to_string());
        assert_eq!(status, 200, "{body}");
        serde_json::from_str(&body).unwrap()
    }

    #[track_caller]
    fn refuses(&self, call: Value, reason: &str) {
        let answer = || self.request("POST", "call", call.to_string());
        // Slow work fails only once it has been started.
        wait_until(|| !answer().1.contains(r#""isDone":false"#));
        let (status, body) = answer();
        assert!(status == 400 && body.contains(reason), "{status} {body}");
    }

    /// Ends it with Ctrl-C, or on Windows with a kill.
    fn interrupt(mut self) -> Finished {
        let (name, code) = if cfg!(unix) { ("INT", Some(130)) } else { ("KILL", KILLED) };
        let ended = signal(self.child.take().unwrap(), name);
        assert_eq!(ended.code, code, "{}", ended.stderr);
        ended
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.take().map(|mut child| child.kill().and_then(|()| child.wait()));
    }
}

#[test]
fn only_its_own_page_with_the_secret_is_answered() {
    let sandbox = Sandbox::new();
    let (served, other) = (Served::start(&sandbox, ""), Served::start(&sandbox, ""));
    let Served { host, root, .. } = &served;
    assert!(host.starts_with("127.0.0.1:") && root.len() == 34 && *root != other.root);
    let local = host.replace("127.0.0.1", "localhost");
    for (path, headers, status) in [
        (&root[..], format!("Host: {host}"), 200),
        (root, format!("Host: {local}\r\nOrigin: http://{local}"), 200),
        ("/", format!("Host: {host}"), 403),
        ("/play/main.js", format!("Host: {host}"), 403),
        (&other.root, format!("Host: {host}"), 403),
        (root, "Host: example.test".to_owned(), 403),
        (root, format!("Host: {}", other.host), 403),
        (root, format!("Host: {host}\r\nOrigin: http://example.test"), 403),
        (root, format!("Host: {host}\r\nOrigin: http://{}", other.host), 403),
        (root, format!("Host: {host}\r\nOrigin: null"), 403),
    ] {
        let head = format!("GET {path} HTTP/1.1\r\n{headers}");
        assert_eq!(served.exchange(&head, b"").0, status, "{head}");
    }
    sandbox.write("private.js", "");
    for path in ["private.js", "../private.js", "play/../dom.js", "mod.rs", "call"] {
        assert_eq!(served.request("GET", path, "").0, 404, "{path}");
    }
}

#[test]
fn a_request_that_is_too_large_or_wrong_is_told_so_and_changes_nothing() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "--two-players");
    let before = served.call(json!({"play": {"revision": 1, "move": "1/5 1L"}}));
    let too_large = served.request("POST", "open", vec![b' '; (4 << 20) + 1]);
    assert_eq!(too_large, (413, "this is larger than the limit of 4 MiB".to_owned()));
    assert_eq!(served.request("GET", &"x".repeat(9000), "").0, 400);
    assert_eq!(served.request("POST", "call", [0xff, b'{']).0, 400);

    let ask = |question: Value| json!({"ask": {"question": question, "fresh": true}});
    let won = "wwwww./bbbb../....../....../....../...... b";
    let turn = |played, value: Value| json!({"position": "1/5 1L", "played": played, "values": [value, "tie"], "missedWin": false});
    let retry = |key| ask(json!({"retry": {"key": key, "move": "2/5 1L"}}));
    let puzzle =
        |position, plies| json!({"position": position, "isDefence": false, "plies": plies});
    for (call, reason) in [
        (json!({"play": {"revision": 1, "move": "2/5 1L"}}), "the game has moved on"),
        (json!({"undo": {"revision": 1}}), "the game has moved on"),
        (json!({"play": {"revision": 2, "move": "1/5 1L"}}), "cell 1/5 is taken"),
        (json!({"play": {"revision": 2, "move": "2/5"}}), "needs a twist"),
        (json!({"frames": {"start": "start", "moves": ["1/5 1L", "1/5 1L"]}}), "is taken"),
        (ask(json!({"analysis": won})), "the game is over"),
        (ask(json!({"puzzle": {"theme": "win", "grade": 6, "seed": 1}})), "no grade 6"),
        (retry(turn("1/5 1L", json!("tie"))), "is taken"),
        (retry(turn("3/5 1L", json!({"winIn": 200}))), "no position has that value"),
        (ask(json!({"solution": puzzle("start", 0)})), "this is no puzzle"),
        (ask(json!({"solution": puzzle("start", 35)})), "this is no puzzle"),
        (ask(json!({"solution": puzzle(won, 3)})), "this is no puzzle"),
    ] {
        served.refuses(call, reason);
    }
    assert_eq!(served.call(json!({"game": {}})), before);
}

#[test]
fn damaged_requests_are_answered_or_refused() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "--two-players");
    let game = json!({"start": "start", "moves": ["1/5 1L", "2/5 3R"]});
    let ask = |question: Value| json!({"ask": {"question": question, "fresh": true}});
    let position = "www.../bb..../...w../bb..../....../...... w";
    let player = |opponent: Value| json!({"name": "A", "opponent": opponent});
    let calls = [
        json!({"play": {"revision": 1, "move": "3/5 1L"}}),
        json!({"newGame": {"game": game, "w": player(Value::Null), "b": player(json!(1))}}),
        json!({"frames": game}),
        ask(json!({"analysis": position})),
        ask(json!({"puzzle": {"theme": "win", "grade": 1, "seed": 1}})),
        ask(json!({"solution": {"position": position, "isDefence": false, "plies": 1}})),
    ];
    let saved = std::fs::read_to_string(repository("tests/formats/v1/transcript.txt")).unwrap();
    let samples = calls.iter().map(|call| ("call", call.to_string())).chain([("open", saved)]);
    for (path, sample) in samples {
        assert_eq!(served.request("POST", path, &sample).0, 200, "{sample}");
        for mutant in mutants(sample.as_bytes()).take(5 * rounds()) {
            let (status, body) = served.request("POST", path, &mutant);
            let mutant = String::from_utf8_lossy(&mutant);
            assert!(status == 200 || (status == 400 && !body.is_empty()), "{status} {mutant}");
        }
    }
    // This fails if any thread has panicked.
    served.interrupt();
}

#[test]
fn no_malformed_request_ends_the_game_or_prints_anything() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "--two-players");
    let Served { host, root, .. } = &served;
    let before = served.call(json!({"game": {}}));
    let send = |request: &[u8]| {
        let (mut stream, mut response) = (TcpStream::connect(host).unwrap(), String::new());
        stream.write_all(request).and_then(|()| stream.shutdown(Shutdown::Write)).unwrap();
        stream.read_to_string(&mut response).unwrap();
        response[9..12].parse::<u16>().unwrap()
    };
    let post = format!("POST {root}call HTTP/1.1\r\nHost: {host}\r\n");
    for (request, status) in [
        (format!("GET index.html HTTP/1.1\r\nHost: {host}\r\n\r\n"), 403),
        (format!("OPTIONS * HTTP/1.1\r\nHost: {host}\r\n\r\n"), 403),
        (format!("GET {root} HTTP/1.1\r\nHost: {host}\r\nHost: other\r\n\r\n"), 403),
        (format!("GET {root} HTTP/3\r\n\r\n"), 400),
        (format!("{post}{}\r\n", "A: b\r\n".repeat(500)), 400),
        (format!("{post}Content-Length: 12\r\n\r\n{{"), 400),
        (format!("{post}Content-Length: -1\r\n\r\n"), 411),
        (format!("{post}Transfer-Encoding: chunked\r\n\r\nffffffffffffffff\r\n"), 411),
        (format!("{post}Content-Length: 4000000000\r\n\r\n"), 413),
        (String::new(), 400),
    ] {
        assert_eq!(send(request.as_bytes()), status, "{request}");
    }
    for sample in [
        format!("GET /index.html?a=b HTTP/1.1\r\nHost: {host}\r\nExpect: 100-continue\r\n\r\n"),
        format!("{post}Content-Length: 11\r\n\r\n{{\"game\":{{}}}}"),
    ] {
        for mutant in mutants(sample.as_bytes()).take(10 * rounds()) {
            assert!(matches!(send(&mutant), 200 | 400..=413));
            // This client leaves without its answer.
            TcpStream::connect(host).unwrap().write_all(&mutant).unwrap();
        }
    }
    let _idle = Vec::from_iter((0..80).map(|_| TcpStream::connect(host).unwrap()));
    assert_eq!(served.call(json!({"game": {}})), before);
    // An answer shows that it has printed all that it does at its start.
    let other = Served::start(&sandbox, "");
    other.call(json!({"game": {}}));
    assert_eq!(served.interrupt().stderr, other.interrupt().stderr);
}

#[test]
fn save_and_open_keep_the_start_the_moves_the_level_and_a_resignation() {
    let sandbox = Sandbox::new();
    for start in ["start", "'1/5 1L; 2/5 1L'"] {
        let served = Served::start(&sandbox, &format!("--level 3 --seed 1 --position {start}"));
        served.call(json!({"play": {"revision": 1, "move": "3/5 1L"}}));
        wait_until(|| served.call(json!({"game": {}}))["revision"] == 3);
        let game = served.call(json!({"resign": {"revision": 3}}));
        let saved = served.call(json!({"save": {}}));
        let opened = served.request("POST", "open", saved.as_str().unwrap()).1;
        let opened: Value = serde_json::from_str(&opened).unwrap();
        for field in ["frames", "players", "result"] {
            assert_eq!(opened[field], game[field], "{field} from {saved}");
        }
    }
}

#[test]
fn a_game_of_a_match_is_opened_by_its_number() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "");
    let log = "game,white,black,start,moves,result,forfeit_reason,ending\n\
               7,A,B,start w,1/5 1L,w,crashed,forfeit\n8,B,A,start w,1/";
    let opened: Value =
        serde_json::from_str(&served.request("POST", "open?game=7", log).1).unwrap();
    assert_eq!(opened["frames"][1]["move"], "1/5 1L");
    assert!(opened["result"].as_str().unwrap().contains("crashed"));
    for path in ["open", "open?game=8"] {
        assert_eq!(served.request("POST", path, log).0, 400, "{path}");
    }
}

#[cfg(unix)]
#[test]
fn the_file_to_resume_holds_this_game_whatever_else_ran_in_the_folder() {
    let sandbox = Sandbox::new();
    let new_game = |mv: &str| {
        let served = Served::start(&sandbox, "--two-players");
        let person = json!({"name": "A", "opponent": null});
        let game = json!({"start": "start", "moves": [mv]});
        served.call(json!({"newGame": {"game": game, "w": person, "b": person}}));
        served
    };
    let moves_to_resume = |output: &str| {
        let file = output.split_once("--resume ").unwrap().1.lines().next().unwrap();
        sandbox.json(&format!("replay {file}"))[0]["moves"].clone()
    };
    let mut terminal = sandbox.spawn("play --two-players");
    terminal.stdin.as_mut().unwrap().write_all(b"1/5 1L\n").unwrap();
    sandbox.wait_for("Output.txt", |text| text.contains("Utility"));
    let (second, third) = (new_game("2/5 1L"), new_game("3/5 1L"));
    assert_eq!(moves_to_resume(&signal(terminal, "INT").stdout), json!(["1/5 1L"]));
    assert_eq!(moves_to_resume(&second.interrupt().stderr), json!(["2/5 1L"]));
    std::fs::remove_file(sandbox.path("Output.txt")).unwrap();
    assert_eq!(moves_to_resume(&third.interrupt().stderr), json!(["3/5 1L"]));
}

#[test]
fn the_page_can_name_no_program_and_no_file() {
    let sandbox = Sandbox::new();
    let served = Served::start(&sandbox, "");
    let program = "oneshot:cmd=touch ran";
    let new_game = |opponent: Value| {
        let player = json!({"name": "A", "opponent": opponent});
        json!({"newGame": {"game": {"start": "start", "moves": []}, "w": player, "b": player}})
    };
    served.refuses(new_game(json!(program)), "invalid type");
    served.refuses(new_game(json!(99)), "there is no such opponent");
    served.refuses(json!({"save": {"path": "saved.txt"}}), "unknown field `path`");

    let transcript =
        format!("Pentago transcript, format 1\nEngine (w): {program}\nStart: start w\n");
    let opened: Value =
        serde_json::from_str(&served.request("POST", "open", transcript).1).unwrap();
    assert_eq!(opened["players"]["w"]["opponent"], served.call(json!({"opponents": {}}))["usual"]);
    sandbox.write("game.txt", "1/5 1L");
    assert_eq!(served.request("POST", "open", "game.txt").0, 400);
    served.interrupt();
    assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
}

#[cfg(unix)]
#[test]
fn the_transcript_is_the_terminals_and_is_whole_after_ctrl_c_in_a_search() {
    let sandbox = Sandbox::new();
    let flags = "--color w --first human --seed 1 --engine alphabeta:depth=12";
    sandbox.write("Output.txt", "an earlier game");
    let served = Served::start(&sandbox, flags);
    assert_eq!(sandbox.read("Output.txt"), "an earlier game");
    assert_eq!(served.call(json!({"play": {"revision": 1, "move": "3/8 1R"}}))["isThinking"], true);
    served.interrupt().fails(130, "Continue with: pentago play --resume Output.txt");
    assert_eq!(sandbox.read("Output-1.txt"), "an earlier game");

    let mut terminal = sandbox.spawn(&format!("play {flags} --output typed.txt"));
    terminal.stdin.as_mut().unwrap().write_all(b"3/8 1R\n").unwrap();
    sandbox.wait_for("typed.txt", |text| text.contains("Utility"));
    signal(terminal, "INT");
    let typed = sandbox.read("typed.txt").replace("typed.txt", "Output.txt");
    let is_prompt = |line: &&str| line.starts_with("Type a move") || line.starts_with("Your move");
    let told = typed.lines().filter(|line| !is_prompt(line));
    assert_eq!(Vec::from_iter(sandbox.read("Output.txt").lines()), Vec::from_iter(told));
}

#[cfg(unix)]
#[test]
fn a_program_that_crashes_is_reported_and_started_again_after_an_undo() {
    let sandbox = Sandbox::new();
    let answers = "ugi) echo ugiok;; isready) echo readyok;; \
                   go*) mkdir crashed && exit 3; echo bestmove 2/5-1L;;";
    sandbox.write("bot.sh", format!("while read line; do case $line in {answers} esac; done"));
    let served = Served::start(&sandbox, "--engine 'ugi:cmd=sh bot.sh'");
    let reply_to = |revision: u64| {
        served.call(json!({"play": {"revision": revision, "move": "1/5 1L"}}));
        wait_until(|| served.call(json!({"game": {}}))["isThinking"] == false);
        served.call(json!({"game": {}}))
    };
    assert!(reply_to(1)["trouble"].as_str().unwrap().starts_with("the engine has failed: crashed"));
    served.call(json!({"undo": {"revision": 2}}));
    assert_eq!(reply_to(3)["frames"][2]["move"], "2/5 1L");
}

#[test]
fn a_game_is_resumed_after_a_chosen_move_in_either_front_end() {
    let sandbox = Sandbox::new();
    let moves = "1/5 1L\n2/5 1L\n3/5 1L\nresign\n";
    sandbox.run_with("play --two-players --output game.txt", moves).succeeds();
    sandbox.run("play --resume game.txt").fails(1, "go on from an earlier move with --after N");
    sandbox.run("play --resume game.txt --after 4").fails(2, "the game ends with move 3");
    let typed = sandbox.run_with("play --resume game.txt --after 2", "4/5 1L\n").succeeds();
    assert!(typed.contains("Move 3: Human 1 (w) plays 4/5 1L") && !typed.contains("3/5 1L"));

    let game = Served::start(&sandbox, "--resume game.txt --after 1").call(json!({"game": {}}));
    let frames = game["frames"].as_array().unwrap();
    assert_eq!((frames.len(), &frames[1]["move"]), (2, &json!("1/5 1L")));
}

#[test]
fn a_port_that_is_taken_is_named() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let port = taken.local_addr().unwrap().port();
    let finished = Sandbox::new().run(&format!("play --browser --no-open --port {port}"));
    finished.fails(1, &format!("cannot listen on port {port}"));
}
