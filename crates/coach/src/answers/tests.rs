//! The static site's worker, spoken to as the page would.

use serde_json::{Value as Json, json};

use super::opponents::Opponents;
use super::worker::Worker;
use crate::play::level::Level;

/// White wins at once on 1/1 or 2/3, and else black does on 2/5.
const RACE: &str = ".wwww./bbbb../....../....../....../...... w";

/// Each request goes to a new worker, as the page may end one at any time.
fn send(request: Json, body: &str) -> Result<Json, String> {
    let answer = Worker::default().answer(request.to_string().as_bytes(), body.as_bytes(), &drop);
    answer.map_err(|error| format!("{error:#}"))
}

fn ask(question: Json) -> Result<Json, String> {
    send(json!({"ask": {}}), &question.to_string())
}

fn open(query: &str, text: &str) -> Result<Json, String> {
    send(json!({"open": {"query": query}}), text)
}

#[derive(Default)]
struct Page {
    stored: Json,
}

impl Page {
    fn call(&mut self, call: Json) -> Result<Json, String> {
        let request = json!({"call": {"stored": self.stored, "moment": {"seed": 1, "time": 5}}});
        let reply = send(request, &call.to_string())?;
        self.stored = reply["stored"].clone();
        Ok(reply["answer"].clone())
    }

    fn search(&mut self) -> Json {
        self.stored = send(json!({"search": {"stored": self.stored}}), "").unwrap();
        self.call(json!({"game": {}})).unwrap()
    }

    fn start(&mut self, moves: &[&str], opponent: Option<usize>) -> Json {
        let game = json!({"start": RACE, "moves": moves});
        let [w, b] = [None, opponent].map(|opponent| json!({"name": "A", "opponent": opponent}));
        self.call(json!({"newGame": {"game": game, "w": w, "b": b}})).unwrap()
    }

    fn transcript(&mut self) -> String {
        self.call(json!({"transcript": {}})).unwrap().as_str().unwrap().to_owned()
    }
}

#[test]
fn every_level_is_known_again_by_its_engine() {
    for level in Level::all() {
        assert_eq!(level.engine().unwrap().to_string(), level.spec);
        assert!(Opponents::new([]).index_of(level.spec).is_some());
    }
}

#[test]
fn a_lost_or_resigned_game_is_taken_back_and_its_transcript_opens() {
    let mut page = Page::default();
    assert_eq!(page.start(&["4/5 3L"], Opponents::new([]).usual())["isThinking"], true);
    let lost = page.search();
    assert_eq!(lost["outcome"], "b");
    let undone = page.call(json!({"undo": {"revision": lost["revision"]}})).unwrap();
    let resigned = page.call(json!({"resign": {"revision": undone["revision"]}})).unwrap();
    assert_eq!(open("", &page.transcript()).unwrap()["result"], resigned["result"]);
    let game = page.call(json!({"undo": {"revision": resigned["revision"]}})).unwrap();
    assert_eq!((&game["outcome"], &game["frames"]), (&Json::Null, &undone["frames"]));
    let opened = open("", &page.transcript()).unwrap();
    assert_eq!((&opened["result"], &opened["frames"]), (&Json::Null, &game["frames"]));
}

#[test]
fn a_finished_game_is_taken_up_with_one_result() {
    let mut page = Page::default();
    assert_eq!(page.start(&["4/5 3L", "2/5"], None)["outcome"], "b");
    assert_eq!(page.transcript().matches("Result:").count(), 1);
}

#[test]
fn a_mistake_is_tried_again_without_its_review() {
    let game = json!({"start": RACE, "moves": ["4/5 3L", "2/5"]});
    let review = ask(json!({"review": {"game": game, "names": ["A", "B"]}})).unwrap();
    let key = &review["moves"][0]["mistake"]["key"];
    for (mv, is_as_good) in [("2/3", true), ("4/9 3R", false)] {
        let retry = ask(json!({"retry": {"key": key, "move": mv}})).unwrap();
        assert_eq!(retry["isAsGood"], is_as_good, "{mv}");
    }
}

#[test]
fn a_linked_puzzle_must_be_one() {
    let link = |position: &str, is_defence, plies| {
        ask(
            json!({"linkedPuzzle": {"position": position, "isDefence": is_defence, "plies": plies}}),
        )
    };
    assert_eq!(link(RACE, false, 1).unwrap()["frame"]["position"], RACE);
    for (position, is_defence, plies) in [(RACE, false, 3), (RACE, true, 2), ("start", true, 4)] {
        assert!(link(position, is_defence, plies).is_err(), "{position} {plies}");
    }
}

#[test]
fn messages_speak_of_no_flag_and_no_place_in_a_request() {
    let frames =
        json!({"frames": {"start": "ww..../....../....../....../....../......", "moves": []}});
    let refusal = Page::default().call(frames).unwrap_err();
    assert!(refusal.contains("2 white") && !refusal.contains("column"), "{refusal}");

    let note = open("", "Colour: white\n3/8 1R\n2/4 3R").unwrap()["notes"].to_string();
    for message in [note, open("first=w", "b 3/8 1R\nw 2/4 3R").unwrap_err()] {
        assert!(message.contains("First move") && !message.contains("--first"), "{message}");
    }
    assert_eq!(open("first=b", "3/8 1R\n2/4 3R").unwrap()["frames"][0]["side"], "b");
}

#[test]
fn a_game_of_a_match_opens_as_a_spreadsheet_saves_it() {
    let log = "\u{feff}A title\r\nGame;White;Black;Start;Moves;Result;Forfeit reason;Ending\r\n\
               7.0;\"'=A \"\"x\"\"; y\";B;start w;\"1/5 1L; 2/5 1L\";b;crashed;forfeit\r\n8;B;A;start w;1/";
    let opened = open("game=7", log).unwrap();
    assert_eq!(opened["players"]["w"]["name"], "=A \"x\"; y");
    assert_eq!(opened["frames"][2]["move"], "2/5 1L");
    assert!(opened["result"].as_str().unwrap().contains("crashed"));
    for (query, log) in
        [("", log), ("game=8", log), ("game=9", log), ("game=7", &log.replace(";b;", ";w;"))]
    {
        assert!(open(query, log).is_err(), "{query}");
    }
}
