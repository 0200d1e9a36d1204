//! Players and heuristics from another crate.

use pentago::{
    Analysis, Color, Counters, Engine, EngineSpec, Error, Heuristic, Move, Player, Position,
    Request, Value,
};

/// Counts until it is told to stop, and then plays a fixed move.
struct Counter(Move);

impl Player for Counter {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let mut counters = Counters::default();
        while !request.should_stop(counters.nodes_visited) {
            counters.nodes_visited += 1;
        }
        Ok(Analysis::new(self.0, Value::Estimate(0), 1, counters))
    }
}

fn search(spec_text: &str) -> Result<Analysis, Error> {
    Engine::new(&spec_text.parse()?)?.search(&Position::start(Color::White))
}

#[test]
fn a_registered_player_gets_its_keys_and_limits_and_is_held_to_the_rules() {
    let start =
        |keys: &pentago::Keys| Ok(Counter(keys.get("move")?.ok_or(Error::new("no move="))?));
    pentago::register_player("counter", &["move"], start).unwrap();
    let found = search("counter:nodes=7,move=3/8 1R").unwrap();
    assert_eq!((found.line, found.counters.nodes_visited), (vec!["3/8 1R".parse().unwrap()], 7));
    assert!(search("counter:time=5ms,move=3/8 1R").unwrap().time.as_millis() >= 5);
    for (spec_text, message) in [
        ("counter:nodes=1", "no move="),
        ("counter:nodes=1,move=9", "move=9: a move is"),
        ("counter:nodes=1,move=3/8", "illegal move \"3/8\""),
        ("counter:mvoe=1", "counter takes depth, nodes, time, move, name"),
    ] {
        let error = search(spec_text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let specs: [EngineSpec; 2] =
        ["counter:nodes=1,move=1/5 1L", "random"].map(|text| text.parse().unwrap());
    assert_eq!(pentago::play_match(&specs[0], &specs[1], 4, 1).unwrap().losses, 4);
    assert!(pentago::register_player("Two words", &[], start).is_err());
}

#[test]
fn a_registered_heuristic_is_known_by_its_name() {
    struct Always;

    impl Heuristic for Always {
        fn evaluate(&self, _: &Position) -> i32 {
            41
        }
    }

    pentago::register_heuristic("always", Always).unwrap();
    assert_eq!(search("pvs:depth=1,heuristic=Always").unwrap().value, Value::Estimate(-41));
    assert!(search("pvs:heuristic=never").unwrap_err().to_string().contains("seasoned, always"));
}
