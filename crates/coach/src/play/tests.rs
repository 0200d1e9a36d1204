//! The session, driven as a front end would drive it.

use pentago_core::game::{Color, Game, IllegalMove, Move};
use pentago_core::limits::Stop;

use super::engines::Engines;
use super::session::{Awaiting, Command, GameEvent, Refusal, SearchRequest, Session};
use super::setup::Setup;
use crate::hint::Hint;
use crate::record::Names;

/// Ann plays white against an engine.
fn start(position: &str) -> (Session, Engines) {
    let setup = Setup {
        game: Game::new(position.parse().unwrap()),
        names: Names(["Ann", "AI"].map(str::to_owned)),
        engines: [None, Some("alphabeta:depth=1".parse().unwrap())],
        seed: 1,
    };
    let engines = Engines::start(&setup, &Stop::default()).unwrap();
    (Session::start(setup).unwrap().0, engines)
}

const EMPTY: &str = "....../....../....../....../....../...... w";

fn play(text: &str) -> Command {
    Command::Play(text.parse().unwrap())
}

fn reply(session: &Session, engines: &mut Engines) -> Command {
    let Awaiting::Engine(request) = session.awaiting() else { panic!("no engine is to move") };
    engines.search(request, &Stop::default()).unwrap()
}

#[track_caller]
fn refusal(event: Option<GameEvent>) -> Refusal {
    let Some(GameEvent::Refused(refusal)) = event else { panic!("not refused: {event:?}") };
    refusal
}

#[test]
fn a_stone_waits_for_its_twist_and_can_be_taken_back() {
    let (mut session, _) = start(EMPTY);
    let cell = "3/8".parse::<Move>().unwrap().cell;
    assert!(matches!(session.handle(play("3/8")), Some(GameEvent::Placed)));
    assert_eq!(session.awaiting(), Awaiting::Twist(cell));
    assert!(matches!(session.handle(Command::Undo), Some(GameEvent::PlacementUndone)));
    assert_eq!(session.awaiting(), Awaiting::Move(Color::White));
    assert_eq!(refusal(session.handle(Command::Undo)), Refusal::NothingToUndo);

    session.handle(play("3/8"));
    let Some(GameEvent::Moved(played)) = session.handle(play("3/8 1R")) else { panic!() };
    assert_eq!((played.number, played.was_placed, played.utility), (1, true, Some(8)));
}

#[test]
fn the_engine_moves_when_its_search_is_brought_back() {
    let (mut session, mut engines) = start(EMPTY);
    session.handle(play("1/5 1L"));
    let found = reply(&session, &mut engines);
    assert_eq!(refusal(session.handle(play("2/5 1L"))), Refusal::EngineToMove);
    let Some(GameEvent::Moved(played)) = session.handle(found.clone()) else { panic!() };
    assert_eq!((played.number, played.search.unwrap().best_move), (2, played.mv));
    assert!(session.handle(found).is_none());

    let taken = IllegalMove::Occupied(session.game().moves()[0].cell);
    assert_eq!(refusal(session.handle(play("1/5 1L"))), Refusal::Illegal(taken));
    assert!(matches!(session.handle(Command::Undo), Some(GameEvent::Undone { moves_left: 0 })));
}

#[test]
fn a_search_of_a_position_that_was_left_is_ignored() {
    let (mut session, mut engines) = start(EMPTY);
    let start = session.game().position();
    let Some(GameEvent::HintRequested(request)) = session.handle(Command::Hint) else { panic!() };
    assert_eq!(request, SearchRequest::Hint(start));
    session.handle(play("1/5 1L"));
    let found = reply(&session, &mut engines);
    let Command::FoundMove(position, analysis) = &found else { panic!() };
    let hint = Command::FoundHint(start, Hint::new(position, analysis).unwrap());
    assert!(session.handle(hint.clone()).is_none());

    session.handle(Command::Undo);
    assert!(matches!(session.handle(hint), Some(GameEvent::Hinted(_))));
    session.handle(play("2/5 1L"));
    assert!(session.handle(found).is_none());
    assert_eq!(session.game().moves().len(), 1);
}

#[test]
fn a_game_that_is_won_or_resigned_takes_no_more_commands() {
    let (mut won, _) = start("wwww../bbbb../....../....../....../...... w");
    let Some(GameEvent::Moved(played)) = won.handle(play("2/2")) else { panic!() };
    assert_eq!(played.utility, None);
    let (mut resigned, _) = start(EMPTY);
    assert_eq!(resigned.result(), None);
    resigned.handle(Command::Resign);
    for (mut session, result) in [
        (won, "Ann (w) wins with five in a row by the placement."),
        (resigned, "AI (b) wins, as Ann (w) resigns."),
    ] {
        assert_eq!(
            (session.awaiting(), session.result().unwrap().as_str()),
            (Awaiting::Nothing, result)
        );
        assert_eq!(
            refusal(session.handle(play("4/9 1L"))),
            Refusal::Illegal(IllegalMove::GameOver)
        );
    }
}
