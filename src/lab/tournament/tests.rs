use super::openings;
use super::ratings::Ratings;
use super::sprt::Sprt;
use super::statistics::{Elo, Sample, elo_of};
use crate::support::random::Random;

fn assert_close(actual: f64, expected: f64) {
    assert!((actual - expected).abs() < 1e-4, "{actual} is not {expected}");
}

/// The expected values were computed by fastchess and fishtest.
#[test]
fn elo_its_margin_and_superiority_match_the_reference() {
    let cases: [(&[u64], [f64; 3]); 6] = [
        (&[96, 111, 136], [40.702458, 30.427218, 0.996010]),
        (&[356, 0, 34], [-407.988432, 63.164515, 0.0]),
        (&[34, 54, 63, 64, 75], [55.579780, 27.653430, 0.999970]),
        (&[365, 16618, 36229, 16974, 390], [0.999343, 0.923077, 0.983078]),
        (&[127, 4883, 10712, 5150, 104], [1.830282, 1.698967, 0.982636]),
        (&[6, 1, 25, 2, 16], [74.063312, 65.444518, 0.989735]),
    ];
    for (counts, expected) in cases {
        let sample = Sample::of(counts).unwrap();
        let Elo::Between { elo, margin, .. } = sample.elo() else { panic!("{counts:?}") };
        [elo, margin, sample.superiority()]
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
    let Elo::AtLeast(bound) = elo(&[0, 0, 0, 0, 50]) else { panic!() };
    assert_close(bound, elo_of(0.05_f64.powf(1.0 / 50.0)));
    assert!(matches!(elo(&[1, 0, 19]), Elo::AtLeast(100.0..511.0)));
    assert!(matches!(elo(&[144, 3, 1, 0, 0]), Elo::AtMost(-827.0..-400.0)));
    assert!(matches!(elo(&[0, 0, 50, 0, 0]), Elo::Between { elo: 0.0, margin: 10.0.., .. }));
    assert!(Sample::of(&[0, 0, 0, 1, 0]).unwrap().leader().is_none());
    for code in 1..4_u64.pow(5) {
        let counts: [u64; 5] = std::array::from_fn(|bucket| {
            [0, 1, 3, 10_000_000][(code >> (2 * bucket) & 3) as usize]
        });
        let (sample, ratings) =
            (Sample::of(&counts).unwrap(), Ratings::fit(2, &[((0, 1), counts)]));
        let llr = Sprt { elo0: 0.0, elo1: 10.0 }.llr(&counts);
        let text = format!(
            "{} {} {llr} {} {}",
            sample.elo(),
            sample.superiority(),
            ratings.elo[0],
            ratings.margin(0)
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
    let (mut random, mut matches, mut joint) = (Random::new(12, 0), 0, 0);
    for _ in 0..4000 {
        let results =
            [(0, 1), (0, 2), (1, 2)].map(|pairing| (pairing, equal_engines(&mut random, 400)));
        let elo = Sample::of(&results[0].1).unwrap().elo();
        matches += u32::from(matches!(elo, Elo::Between { low: ..=0.0, high: 0.0.., .. }));
        let ratings = Ratings::fit(3, &results);
        joint += u32::from(ratings.elo[0].abs() <= ratings.margin(0));
    }
    assert!((3740..3860).contains(&matches) && (3740..3860).contains(&joint), "{matches} {joint}");
}

#[test]
fn joint_ratings_add_up_along_a_chain() {
    let ratings =
        Ratings::fit(3, &[((0, 1), [2500, 0, 0, 0, 7500]), ((1, 2), [2500, 0, 0, 0, 7500])]);
    assert!((ratings.elo[0] - ratings.elo[2] - 2.0 * elo_of(0.75)).abs() < 0.1);
    assert_close(ratings.elo.iter().sum(), 0.0);
}

#[test]
fn openings_are_distinct_up_to_symmetry_and_a_longer_pool_extends_a_shorter() {
    assert_eq!([0, 1, 2].map(|plies| openings::pool(1, plies, 1000).len()), [1, 6, 165]);
    assert_eq!(openings::pool(1, 4, 300)[..50], openings::pool(1, 4, 50));
}
