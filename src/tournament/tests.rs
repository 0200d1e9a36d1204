use std::collections::HashMap;

use pentago_core::random::Random;

use super::numbering::GameNumbering;
use super::openings;
use super::ratings::{Ratings, Results, outscores};
use super::schedule::{Format, Schedule, Stage};
use super::sprt::{Hypothesis, Sprt};
use super::standings::Standings;
use super::statistics::{Sample, elo_of};
use super::verdict::{Caveats, verdict};
use crate::run::Shard;

fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

/// The expected values were computed by fastchess and fishtest.
#[test]
fn elo_its_margin_and_superiority_match_the_reference() {
    let cases: [(&[u64], [f64; 3]); 5] = [
        (&[96, 111, 136], [40.702458, 30.427218, 0.996010]),
        (&[356, 0, 34], [-407.988432, 63.164515, 0.0]),
        (&[34, 54, 63, 64, 75], [55.579780, 27.653430, 0.999970]),
        (&[365, 16618, 36229, 16974, 390], [0.999343, 0.923077, 0.983078]),
        (&[127, 4883, 10712, 5150, 104], [1.830282, 1.698967, 0.982636]),
    ];
    for (counts, expected) in cases {
        let elo = Sample::of(counts).unwrap().elo();
        [elo.estimate.unwrap(), elo.margin().unwrap(), elo.superiority]
            .into_iter()
            .zip(expected)
            .for_each(|(a, b)| assert_close(a, b));
    }
}

#[test]
fn the_log_likelihood_ratio_matches_the_reference() {
    let cases: [(&[u64], &str, f64); 6] = [
        (&[96, 111, 136], "0,50", 3.285588),
        (&[356, 0, 34], "0,10", -9.429449),
        (&[21184, 40708, 21404], "0.5,2.5", -1.571889),
        (&[34, 54, 63, 64, 75], "0,50", 7.732228),
        (&[223, 9863, 21279, 10037, 246], "0.5,2.5", -3.074126),
        (&[1, 0, 19], "0,50", 2.384131),
    ];
    for (counts, bounds, llr) in cases {
        assert_close(bounds.parse::<Sprt>().unwrap().llr(counts), llr);
    }
}

#[test]
fn one_sided_results_get_honest_bounds() {
    let elo = |counts: &[u64]| Sample::of(counts).unwrap().elo();
    // No bolder than the exact bound for nothing but wins.
    assert!(elo(&[0, 0, 0, 0, 50]).low.unwrap() < elo_of(0.025_f64.powf(1.0 / 50.0)));
    for (counts, text) in [
        (&[0, 0, 0, 0, 50][..], "at least +393"),
        (&[144, 3, 1, 0, 0], "at most -536"),
        (&[0, 0, 50, 0, 0], "+0 (-31 to +31)"),
        (&[6, 1, 25, 2, 16], "+74 (-1.4 to +145)"),
        (&[34, 54, 63, 64, 75], "+55.6 ± 27.7"),
        (&[0, 0, 0, 0, 2], "too few games"),
    ] {
        assert_eq!(elo(counts).to_string(), text);
    }
    assert!(Sample::of(&[0, 0, 0, 1, 0]).unwrap().leader().is_none());
    for code in 1..4_u64.pow(5) {
        let counts: [u64; 5] = std::array::from_fn(|bucket| {
            [0, 1, 3, 10_000_000][(code >> (2 * bucket) & 3) as usize]
        });
        let (sample, ratings) =
            (Sample::of(&counts).unwrap(), Ratings::fit(2, &[((0, 1), counts)], None));
        let llr = Sprt { elo0: 0.0, elo1: 10.0 }.llr(&counts);
        let text = format!(
            "{} {} {llr} {} {}",
            sample.elo(),
            sample.elo().superiority,
            ratings.elo[0],
            ratings.margins[0]
        );
        assert!(
            ["NaN", "inf", "± 0.0"].iter().all(|bad| !text.contains(bad)),
            "{counts:?}: {text}"
        );
    }
}

/// Pairs between equal engines, on openings that favour one side or the other.
fn equal_engines(random: &mut Random, pairs: usize) -> [u64; 5] {
    let mut counts = [0; 5];
    for _ in 0..pairs {
        let bias = 0.5 * random.fraction() - 0.1;
        let mut first_mover = || (3.0 * (random.fraction() + bias)).clamp(0.0, 2.0) as usize;
        counts[first_mover() + 2 - first_mover()] += 1;
    }
    counts
}

#[test]
fn intervals_cover_zero_95_times_in_100_for_equal_engines() {
    let (mut random, mut matches, mut joint, mut anchored) = (Random::new(12, 0), 0, 0, 0);
    for _ in 0..4000 {
        let results =
            [(0, 1), (0, 2), (1, 2)].map(|pairing| (pairing, equal_engines(&mut random, 400)));
        let elo = Sample::of(&results[0].1).unwrap().elo();
        matches += u32::from(elo.low.unwrap() <= 0.0 && elo.high.unwrap() >= 0.0);
        let ratings = Ratings::fit(3, &results, None);
        joint += u32::from(ratings.elo[0].abs() <= ratings.margins[0]);
        let ratings = Ratings::fit(3, &results, Some(2));
        assert_eq!((ratings.elo[2], ratings.margins[2]), (0.0, 0.0));
        anchored += u32::from(ratings.elo[0].abs() <= ratings.margins[0]);
    }
    assert!((3740..3860).contains(&anchored), "{anchored}");
    assert!((3740..3860).contains(&matches) && (3740..3860).contains(&joint), "{matches} {joint}");
}

/// How often equal engines take 0 to 4 half points from a pair: with no ties, as random players
/// do, with many ties, and with openings that decide most games.
const DISTRIBUTIONS: [[usize; 5]; 5] =
    [[1, 0, 2, 0, 1], [1, 0, 0, 0, 1], [1, 4, 6, 4, 1], [0, 1, 8, 1, 0], [1, 0, 12, 0, 1]];
const RUNS: usize = 20_000;

fn draw(random: &mut Random, weights: [usize; 5]) -> usize {
    let ticket = random.below(weights.iter().sum());
    (0..5).find(|&bucket| ticket < weights[..=bucket].iter().sum()).unwrap()
}

/// Each way that a match can go on by a pair, with its chance.
fn next(pairs: [u64; 5], chance: f64, odds: [usize; 5]) -> [([u64; 5], f64); 5] {
    std::array::from_fn(|bucket| {
        let mut pairs = pairs;
        pairs[bucket] += 1;
        (pairs, chance * odds[bucket] as f64 / odds.iter().sum::<usize>() as f64)
    })
}

/// Every way that a match can go is counted, so these are exact chances.
#[test]
#[ignore = "slow"]
fn equal_engines_get_a_winner_in_at_most_one_match_of_twenty() {
    let mut worst = 0.0_f64;
    for odds in DISTRIBUTIONS {
        // A verdict depends on the sum of the pairs' leads and of their squares.
        let leads = |counts: [u64; 5]| {
            let [lost, behind, _, ahead, won] = counts.map(|count| count as i64);
            (2 * (won - lost) + ahead - behind, 4 * (won + lost) + ahead + behind)
        };
        let mut matches = HashMap::from([((0, 0), (1.0, [0; 5]))]);
        for pairs in 1..=130 {
            let mut longer = HashMap::new();
            for &(chance, counts) in matches.values().filter(|(chance, _)| *chance > 1e-12) {
                for (counts, chance) in next(counts, chance, odds) {
                    longer.entry(leads(counts)).or_insert((0.0, counts)).0 += chance;
                }
            }
            matches = longer;
            let has_leader = |counts: &[u64]| Sample::of(counts).unwrap().leader().is_some();
            let decided = matches.values().filter(|(_, counts)| has_leader(counts));
            let rate: f64 = decided.map(|(chance, _)| chance).sum();
            assert!(rate <= 0.05, "{rate} after {pairs} pairs of {odds:?}");
            worst = worst.max(rate);
        }
    }
    assert!(worst > 0.04, "the test is needlessly timid: {worst}");
}

/// The hardest case is two equal engines at the top, and the others far below.
#[test]
#[ignore = "slow"]
fn equal_engines_get_a_strongest_in_at_most_one_tournament_of_twenty() {
    let mut random = Random::new(7, 0);
    for (engines, equals) in [(3, 3), (3, 2), (5, 2)] {
        for odds in [DISTRIBUTIONS[0], DISTRIBUTIONS[2]] {
            let names = vec![String::new(); engines];
            let pairings = Schedule { names, ..Schedule::default() }.pairings();
            let (mut crowned, lengths) = ([0; 8], [2, 3, 5, 7, 10, 15, 25, 40]);
            for _ in 0..RUNS {
                let mut results: Vec<Results> =
                    pairings.iter().map(|&pair| (pair, [0; 5])).collect();
                for round in 1..=40 {
                    for ((first, second), pairs) in &mut results {
                        let is_uneven = *first < equals && *second >= equals;
                        pairs
                            [draw(&mut random, if is_uneven { [1, 0, 5, 1, 30] } else { odds })] +=
                            1;
                    }
                    let Some(length) = lengths.iter().position(|&length| length == round) else {
                        continue;
                    };
                    let tops = |a: usize| (0..engines).all(|b| a == b || outscores(&results, a, b));
                    crowned[length] += usize::from((0..equals).any(tops));
                }
            }
            assert!(crowned.iter().all(|&count| count <= RUNS / 20), "{engines}: {crowned:?}");
        }
    }
    let clear: [Results; 3] =
        [((0, 1), [0, 0, 1, 0, 9]), ((0, 2), [0, 0, 0, 0, 10]), ((1, 2), [0, 0, 2, 0, 8])];
    assert!(outscores(&clear, 0, 1) && outscores(&clear, 1, 2) && !outscores(&clear, 2, 1));
}

/// A test says "is stronger" when it accepts H1 and the interval agrees.
#[test]
#[ignore = "slow"]
fn an_sprt_calls_one_of_two_equal_engines_stronger_at_most_once_in_twenty() {
    let sprt = Sprt { elo0: 0.0, elo1: 100.0 };
    for odds in [DISTRIBUTIONS[0], DISTRIBUTIONS[1]] {
        let (mut running, mut not_called) = (HashMap::from([([0; 5], 1.0)]), 0.0);
        while !running.is_empty() {
            let mut longer = HashMap::new();
            for (pairs, chance) in
                running.iter().flat_map(|(&pairs, &chance)| next(pairs, chance, odds))
            {
                *longer.entry(pairs).or_insert(0.0) += chance;
            }
            longer.retain(|pairs, chance| {
                let Some(accepted) = sprt.decide(pairs) else { return *chance > 1e-7 };
                if accepted == Hypothesis::H0 || Sample::of(pairs).unwrap().leader().is_none() {
                    not_called += *chance;
                }
                false
            });
            running = longer;
        }
        assert!(not_called >= 0.95, "{not_called} for {odds:?}");
    }
}

#[test]
fn the_figures_of_a_match_tell_the_same_story_as_its_words() {
    let mut random = Random::new(3, 0);
    for _ in 0..RUNS {
        let (weights, mut counts) = (std::array::from_fn(|_| 1 + random.below(5).pow(2)), [0; 5]);
        (0..=random.below(15).pow(2)).for_each(|_| counts[draw(&mut random, weights)] += 1);
        let (sample, ratings) =
            (Sample::of(&counts).unwrap(), Ratings::fit(2, &[((0, 1), counts)], None));
        let text = sample.elo().to_string();
        let figures = Vec::from_iter(text.split([' ', '(', ')']).flat_map(str::parse::<f64>));
        let excludes_zero = match figures[..] {
            [elo, margin] => elo.abs() > margin,
            [_, low, high] => low * high > 0.0,
            [bound] => (bound > 0.0) == text.starts_with("at least"),
            _ => false,
        };
        let is_likely = !(0.025..=0.975).contains(&sample.elo().superiority);
        let ratings_part = ratings.elo[0].abs() > ratings.margins[0];
        assert_eq!(
            [excludes_zero, is_likely, ratings_part],
            [sample.leader().is_some(); 3],
            "{counts:?}: {text}"
        );
    }
}

/// The verdict on A, B and C, from the pairs of A against B, A against C and B against C.
fn verdict_on(pairs: [[u64; 5]; 3]) -> String {
    let schedule =
        Schedule { names: ["A", "B", "C"].map(String::from).into(), ..Schedule::default() };
    let mut standings = Standings::new(&schedule);
    standings.rounds = pairs[0].iter().sum();
    for (pairing, pairs) in standings.pairings.iter_mut().zip(pairs) {
        (pairing.pairs, pairing.distinct, pairing.played_out) = (pairs, pairs, pairs);
    }
    verdict(&standings, &Caveats::default())
}

#[test]
fn a_round_robin_names_every_contender_and_a_match_that_points_the_other_way() {
    let (won, lost) = ([20, 0, 0, 0, 80], [80, 0, 0, 0, 20]);
    let circle = verdict_on([won, lost, won]);
    assert!(
        circle.contains("A, B and C") && circle.contains("A beat B, and lost to C"),
        "{circle}"
    );
    let upset = verdict_on([[65, 0, 0, 0, 35], [0, 0, 0, 0, 100], lost]);
    assert!(upset.starts_with("A is the strongest") && upset.contains("lost to B"), "{upset}");
    assert!(!verdict_on([won; 3]).contains("head to head"));
}

#[test]
fn late_entries_renumber_nothing_and_every_pairing_gets_every_round() {
    for format in [Format::RoundRobin, Format::Gauntlet] {
        let games_of = |engines: usize, stages: &[Stage], games: u64| {
            let names = vec![String::new(); engines];
            let schedule =
                Schedule { names, format, stages: stages.to_vec(), ..Schedule::default() };
            let numbering = GameNumbering::new(&schedule);
            let placed =
                |number| numbering.slot(number).map(|game| (number, (game.round, game.engines)));
            Vec::from_iter(numbering.numbers(games).flat_map(placed))
        };
        let stages = [Stage { engines: 3, games: 4 }, Stage { engines: 5, games: 6 }];
        let (second, third) = (games_of(5, &stages[..1], 6), games_of(6, &stages, 10));
        assert!(second.starts_with(&games_of(3, &[], 4)) && third.starts_with(&second));
        for games in [2, 6, 10] {
            let [late, on_time] = [&stages[..], &[]].map(|stages| {
                let mut all =
                    Vec::from_iter(games_of(6, stages, games).into_iter().map(|game| game.1));
                all.sort_unstable();
                all
            });
            assert_eq!(late, on_time);
        }
    }
}

#[test]
fn a_shard_counts_its_games_without_listing_them() {
    let shards = (1..=5).map(|number| Some(Shard { number, count: 5 }));
    for shard in shards.chain([None]) {
        let stages = vec![Stage { engines: 2, games: 6 }, Stage { engines: 3, games: 10 }];
        let names = vec![String::new(); 5];
        let numbering =
            GameNumbering::new(&Schedule { names, stages, shard, ..Schedule::default() });
        for games in [0, 2, 6, 8, 10, 30] {
            assert_eq!(
                numbering.count(games),
                numbering.numbers(games).count() as u64,
                "{shard:?}"
            );
        }
    }
}

#[test]
fn joint_ratings_add_up_along_a_chain() {
    let ratings =
        Ratings::fit(3, &[((0, 1), [2500, 0, 0, 0, 7500]), ((1, 2), [2500, 0, 0, 0, 7500])], None);
    assert!((ratings.elo[0] - ratings.elo[2] - 2.0 * elo_of(0.75)).abs() < 0.1);
    assert_close(ratings.elo.iter().sum(), 0.0);
}

#[test]
fn openings_are_distinct_up_to_symmetry_and_a_longer_pool_extends_a_shorter() {
    assert_eq!([0, 1, 2].map(|plies| openings::pool(1, plies, 1000).len()), [1, 6, 165]);
    assert_eq!(openings::pool(1, 4, 300)[..50], openings::pool(1, 4, 50));
}
