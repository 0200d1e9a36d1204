//! Each technique does what its name says.

use super::*;

/// Alpha-beta on the public rules, cutting on alpha > beta, with cells row by row. It returns the
/// score and the positions that it reaches.
fn strict_by_rows(position: &Position, depth: u8, mut alpha: Score, beta: Score) -> (Score, u64) {
    if depth == 0 || position.outcome().is_some() {
        return naive(position, 0, &built_in("lines"));
    }
    let (mut moves, mut best, mut nodes) = (position.legal_moves(), -Score::INFINITY, 1);
    moves.sort_by_key(|mv| (mv.cell.row(), mv.cell.column()));
    for mv in moves {
        let (score, below) = strict_by_rows(&position.after(mv), depth - 1, -beta, -alpha);
        (best, nodes) = (best.max(-score), nodes + below);
        alpha = alpha.max(best);
        if alpha > beta {
            break;
        }
    }
    (best, nodes)
}

#[test]
fn a_strict_cutoff_in_a_fixed_order_counts_as_a_course_program_would() {
    let mut random = Random::new(15, 0);
    for (stones, depth) in [(0, 2), (9, 2), (22, 3), (27, 4), (29, 4), (30, 5), (31, 5)] {
        let position = random.position(stones);
        let found = search("alphabeta:cutoff=strict,order=rows", &position, depth);
        let expected = strict_by_rows(&position, depth, -Score::INFINITY, Score::INFINITY);
        assert_eq!((found.score, found.counters.nodes_visited), expected, "{position}");
        let leaves = search("minimax", &position, depth.min(3)).counters.leaves;
        assert_eq!(perft(&position, depth.min(3), &Stop::default()).unwrap(), leaves);
    }
}

#[test]
fn a_list_orders_moves_then_cells_and_twists_and_a_width_keeps_the_first() {
    let start = Position::start(pentago_core::Color::White);
    let first = |keys: &str| {
        let found = search(&format!("minimax:heuristic=none,{keys}"), &start, 2);
        (pentago_core::Move::join(&found.line), found.counters.nodes_visited)
    };
    assert_eq!(first("order=blocks,width=3"), ("1/1 1L;1/1 1L".to_owned(), 13));
    assert_eq!(first("order=4/5;3/5;2R,width=1"), ("4/5 2R;3/5 2R".to_owned(), 3));
    assert_eq!(first("order=rows;4/9 3R,unit=step"), ("4/9 3R".to_owned(), 1 + 36 + 288));
}

const MIDDLE_GAME: &str = "..b.../....w./ww..../..b.../.wbw../b....b w";

fn count(found: &SearchResult, name: &str) -> u64 {
    let counts = &found.counters.technique_counts;
    counts.iter().find(|(known, _)| known == name).map_or(0, |&(_, count)| count)
}

#[test]
fn bulk_refutes_only_what_a_search_would_even_where_games_end() {
    let (mut random, paths, mut refuted) = (Random::new(16, 0), paths(), 0);
    for stones in (4..34).cycle().take(900) {
        let position = random.position(stones);
        let depth = if stones < 22 { 3 } else { 3 + random.below(3) as u8 };
        let expected = search("pvs:hash=0", &position, depth).score;
        for &path in &paths {
            let mut bulk = searcher("pvs:hash=0,bulk=on", path).unwrap();
            let found = bulk.search(&task(&position, depth), None);
            assert_eq!(found.score, expected, "{position} at depth {depth}");
            refuted += count(&found, "refuted_in_bulk");
        }
    }
    assert!(refuted > 100_000);
}

#[test]
fn the_exact_additions_each_change_the_work_and_not_the_value() {
    let position = MIDDLE_GAME.parse().unwrap();
    let usual = search("pvs:hash=4", &position, 5);
    for spec_text in [
        "pvs:aspiration=on",
        "pvs:countermoves=on",
        "pvs:etc=on,etc_depth=3",
        "sss:name=x",
        "fastest:threads=4",
    ] {
        let found = search(&format!("{spec_text},hash=4"), &position, 5);
        assert_eq!((found.score, found.line.len()), (usual.score, 5), "{spec_text}");
        assert_ne!(found.counters.nodes_visited, usual.counters.nodes_visited, "{spec_text}");
        assert_eq!(count(&found, "etc_cutoff") > 0, spec_text.contains("etc"), "{spec_text}");
    }
}

#[test]
fn quiescence_follows_threats_past_the_depth_and_nothing_else() {
    let wins_in_three: Position = ".w..../.w..../....../...wb./..w.../b..bb. b".parse().unwrap();
    assert!(!search("alphabeta", &wins_in_three, 1).score.is_decisive());
    let found = search("alphabeta:quiescence=on", &wins_in_three, 1);
    assert_eq!((found.score, found.line.len()), (Score::win_at(11), 3));
    assert!(count(&found, "quiescence_node") > 0);
    assert!(
        !search("alphabeta:quiescence=on,quiescence_plies=1", &wins_in_three, 1)
            .score
            .is_decisive()
    );

    let quiet = Position::start(pentago_core::Color::White);
    assert_eq!(
        search("alphabeta:quiescence=on", &quiet, 2).counters,
        search("alphabeta", &quiet, 2).counters
    );
}

#[test]
fn the_pruning_techniques_save_nodes_where_their_constants_let_them() {
    let position = MIDDLE_GAME.parse().unwrap();
    let exact = search("pvs:hash=4", &position, 5);
    for (key, counter, harmless) in [
        ("null_move", "null_move_cutoff", None),
        ("reductions", "reduction_held", Some("reductions_after=288")),
        ("futility", "futile", Some("futility_margin=1000000")),
    ] {
        let pruned = search(&format!("pvs:hash=4,{key}=on"), &position, 5);
        assert!(count(&pruned, counter) > 0, "{key}");
        assert!(pruned.counters.nodes_visited < exact.counters.nodes_visited, "{key}");
        assert_eq!(position.legal_line(pruned.line.clone()), pruned.line, "{key}");
        if let Some(constant) = harmless {
            // With reductions on, deepening orders the root in another way.
            let [with, without] = [format!(",{key}=on,{constant}"), String::new()]
                .map(|keys| search(&format!("pvs:hash=4,deepen=off{keys}"), &position, 4));
            assert_eq!(with.counters, without.counters, "{key}");
        }
    }
}

#[test]
fn a_null_move_does_not_pass_into_a_threat() {
    // White makes an open four, and black then loses after any move, and after a pass.
    let position: Position = ".www../....../....../b...../b...b./...... w".parse().unwrap();
    let exact = search("alphabeta", &position, 3).score;
    let found = search("alphabeta:null_move=on,null_move_reduction=0", &position, 3);
    assert!(exact.is_decisive() && found.score == exact && count(&found, "null_move_try") > 0);
}

#[test]
fn every_inexact_setting_gives_a_legal_line_at_any_stage() {
    let mut random = Random::new(17, 0);
    let mut inexact = techniques();
    inexact.retain(|row| row.exactness == Exactness::Inexact);
    for stones in (0..36).cycle().take(144) {
        let (position, mut spec_text) = (random.position(stones), "pvs:hash=1".to_owned());
        for row in inexact.iter().filter(|_| random.below(2) == 0) {
            let value = if row.keys[0].values == "on|off" { "on" } else { "5" };
            spec_text += &format!(",{}={value}", row.keys[0].name);
        }
        if spec_text.contains("beam") && !spec_text.contains("instant_wins") {
            spec_text += ",instant_wins=on";
        }
        let found = search(&spec_text, &position, if stones < 26 { 2 } else { 5 });
        assert_eq!(position.legal_line(found.line.clone()), found.line, "{spec_text} {position}");
    }
}

#[test]
fn instant_wins_sees_a_win_one_ply_beyond_the_depth() {
    let wins_in_three: Position = ".w..../.w..../....../...wb./..w.../b..bb. b".parse().unwrap();
    assert!(!search("alphabeta", &wins_in_three, 2).score.is_decisive());
    for spec_text in ["alphabeta:instant_wins=on", "pvs:hash=1,instant_wins=on,heuristic=learned"] {
        assert_eq!(search(spec_text, &wins_in_three, 2).score, Score::win_at(11), "{spec_text}");
    }
}

#[test]
fn deeper_hits_answers_from_an_earlier_deeper_search() {
    let position = MIDDLE_GAME.parse().unwrap();
    let shallow_after_deep = |spec_text| {
        let mut searcher = searcher(spec_text, CodePath::chosen()).unwrap();
        let deep = searcher.search(&task(&position, 4), None).score;
        (deep, searcher.search(&task(&position, 3), None).score)
    };
    let (deep, shallow) = shallow_after_deep("alphabeta:hash=8");
    assert_ne!(deep, shallow);
    assert_eq!(shallow_after_deep("alphabeta:hash=8,deeper_hits=on"), (deep, deep));
}

#[test]
fn a_beam_leaves_moves_out_but_only_claims_wins_and_losses_that_are_real() {
    let (mut random, mut claims) = (Random::new(18, 0), 0);
    let keys = "hash=1,heuristic=learned,instant_wins=on";
    for stones in (14..34).cycle().take(100) {
        let position = random.position(stones);
        let exact = search(&format!("pvs:{keys}"), &position, 3).score;
        let wide =
            search(&format!("pvs:{keys},beam=on,beam_width=288,beam_gap=1000000"), &position, 3);
        assert_eq!(wide.score, exact, "{position}");
        let narrow =
            search(&format!("pvs:{keys},beam=on,beam_width=1,beam_width_per_ply=0"), &position, 3);
        if narrow.score.is_decisive() {
            assert!(exact.is_decisive() && exact.is_loss() == narrow.score.is_loss(), "{position}");
            claims += 1;
        }
    }
    assert!(claims > 20);
    let position = MIDDLE_GAME.parse().unwrap();
    let [all, few] =
        ["off", "on"].map(|beam| search(&format!("pvs:{keys},beam={beam}"), &position, 4));
    assert!(count(&few, "beam_cut") > 0 && few.counters.nodes_visited < all.counters.nodes_visited);
}

#[test]
fn batches_keep_the_value_of_a_network_too() {
    let mut random = Random::new(19, 0);
    for stones in 6..34 {
        let position = random.position(stones);
        let expected = search("alphabeta:heuristic=learned", &position, 2).score;
        for batch in ["batch", "hashed_batch"] {
            let found =
                search(&format!("alphabeta:heuristic=learned,hash=1,{batch}=on"), &position, 2);
            assert_eq!(found.score, expected, "{position}");
        }
    }
}

#[test]
fn undo_keeps_the_value_with_fewer_nodes_for_any_heuristic() {
    let position = MIDDLE_GAME.parse().unwrap();
    for (keys, depth) in [("lines", 5), ("twists", 4), ("learned", 4), ("lines,unit=step", 8)] {
        let [usual, undone] = ["off", "on"]
            .map(|undo| search(&format!("pvs:heuristic={keys},undo={undo}"), &position, depth));
        assert_eq!(undone.score, usual.score, "{keys}");
        assert!(undone.counters.nodes_visited < usual.counters.nodes_visited, "{keys}");
        assert!(
            (1..=count(&undone, "undo_try")).contains(&count(&undone, "undo_refuted")),
            "{keys}"
        );
    }
}

/// Late boards are full of ties, double fives and wins by a twist, after which no reply comes.
#[test]
fn undo_and_fastest_give_the_value_of_alpha_beta_where_moves_end_the_game() {
    let mut random = Random::new(18, 0);
    let quick = ["alphabeta:undo=on", "mtdf:hash=1,undo=on,undo_replies=2", "fastest:hash=1"];
    let mut quick = quick.map(|spec| (spec, searcher(spec, CodePath::chosen()).unwrap()));
    let mut kinds = std::collections::BTreeSet::new();
    for (round, stones) in (20..34).cycle().take(420).enumerate() {
        let position = quiet_position(&mut random, stones);
        let depth = 3 + (round / 14 % 4) as u8;
        let expected = search("pvs:hash=1", &position, depth).score;
        kinds.insert((expected.is_decisive(), expected.cmp(&Score::TIE)));
        for (spec, searcher) in &mut quick[usize::from(depth > 4 && stones < 26)..] {
            let found = searcher.search(&task(&position, depth), None);
            assert_eq!(found.score, expected, "{spec} on {position} at depth {depth}");
        }
    }
    assert_eq!(kinds.len(), 5, "wins, losses, ties and estimates of either sign");
}
