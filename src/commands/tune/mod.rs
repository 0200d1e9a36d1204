//! Fits a heuristic to the results of games and to exact values.

mod examples;

use std::ops::Range;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use clap::{Args, value_parser};
use pentago_coach::prose::with_commas;
use pentago_core::error::{UsageError, require};
use pentago_core::heuristic::{Evaluator, Network, Terms};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::random::Random;
use pentago_core::text::printable;
use pentago_core::threads::all_cores;
use pentago_core::train::example::{Example, mean_loss};
use pentago_core::train::trainer::{self, Trainer};
use pentago_core::train::{linear, practice};

use super::{flags, print};
use crate::files::{Disk, check_writable};
use crate::run::{Progress, map_in_order, note, write_result};
use examples::Examples;

/// The network learns from this many games at a time, and then plays better ones.
const GAMES_PER_ROUND: u64 = 2000;
/// Games that one thread plays in one go.
const GAMES_PER_TASK: u64 = 50;
/// Passes over examples from files, when there are no more rounds of practice than this.
const MIN_ROUNDS: u64 = 10;
const MIN_USEFUL_GAIN: f64 = 0.002;
const FIRST_RATE: f32 = 0.15;
const RESUMED_RATE: f32 = 0.015;
const MAX_LINEAR_PRACTICE: u64 = 1_000_000;
/// An interrupted fit of terms is made from at most this many examples, so that it ends soon.
const QUICK_FIT_EXAMPLES: usize = 200_000;

/// Fit a heuristic's weights to the results of games and to exact values
#[derive(Args)]
#[command(after_help = "\
Examples:
  pentago tune --heuristic mine.toml --games results/match --labels hard --out tuned.toml
  pentago tune --heuristic lines --practice 20000 --out tuned-lines.toml
  pentago tune --heuristic learned --practice 100000 --out mine.net")]
pub(crate) struct TuneArgs {
    /// The heuristic whose terms are fitted, by name or file; for `learned`, a new network is trained
    #[arg(long, value_name = "H", default_value = "twists")]
    heuristic: String,
    /// A selfplay folder or its games.csv; may be repeated
    #[arg(long, value_name = "PATH")]
    games: Vec<PathBuf>,
    /// A suite with exact values; may be repeated
    #[arg(long, value_name = "FILE")]
    labels: Vec<PathBuf>,
    /// Also learn from this many games that a network plays against itself
    #[arg(long, value_name = "GAMES", default_value_t = 0, value_parser = value_parser!(u64).range(..=1_000_000_000))]
    practice: u64,
    /// How far the network looks ahead in those games; each ply takes about twice as long
    #[arg(long, value_name = "PLIES", default_value_t = 2, value_parser = value_parser!(u8).range(2..=10))]
    lookahead: u8,
    /// Train the network that --heuristic names further, and not a new one
    #[arg(long)]
    resume: bool,
    /// The same seed and inputs give the same weights, with any --jobs
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// Practice games to play at once [default: all cores]
    #[arg(long, value_name = "N", value_parser = flags::threads())]
    jobs: Option<usize>,
    /// The weights file to write; a different one there is kept under another name
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
}

pub(crate) fn run(args: &TuneArgs, stop: &Stop) -> Result<()> {
    let start =
        Evaluator::load(&args.heuristic, &Disk(None)).map_err(UsageError::from_error)?.evaluator;
    let has_source = args.practice > 0 || !args.games.is_empty() || !args.labels.is_empty();
    require!(has_source, "there is nothing to learn from: give --games, --labels or --practice");
    let is_network = matches!(start, Evaluator::Network(_));
    require!(!args.resume || is_network, "--resume needs a network as --heuristic");
    check_writable(&args.out)?;
    let (mut examples, mut random) = (Examples::default(), Random::new(args.seed, 0));
    args.games.iter().try_for_each(|path| examples.read_games(path, &mut random, stop))?;
    args.labels.iter().try_for_each(|path| examples.read_labels(path, &mut random))?;

    let (evaluator, trained_on, loss) = match start.terms() {
        Some(terms) => fit_terms(&terms, &mut examples, args, &mut random, stop)?,
        None => train_network(&start, &mut examples, args, &mut random, stop)?,
    };
    write(&evaluator, args)?;
    let mean = examples.held_out.iter().map(|example| example.target).sum::<f32>()
        / examples.held_out.len() as f32;
    let constant_loss = mean_loss(&examples.held_out, |_| mean);
    if loss > constant_loss - MIN_USEFUL_GAIN {
        note(
            "warning: the fit is hardly better than a constant guess; it needs more games that are won and lost",
        );
    }
    let [trained_on, held_out] = [trained_on, examples.held_out.len()].map(with_commas);
    print(format!(
        "Fitted to {trained_on} positions. Loss on {held_out} positions of held-out games: \
         {loss:.4}, against {constant_loss:.4} for a constant guess.\nWrote {}.\n",
        printable(&args.out.to_string_lossy()),
    ))
}

fn write(evaluator: &Evaluator, args: &TuneArgs) -> Result<()> {
    write_result(&args.out, &evaluator.to_file().context("this heuristic has no file form")?)
}

/// Writes what had been learned when the work was interrupted.
fn keep_unfinished(evaluator: &Evaluator, positions: usize, args: &TuneArgs) -> Result<()> {
    write(evaluator, args)?;
    let (file, positions) = (args.out.display(), with_commas(positions));
    note(&format!("{file} keeps an unfinished fit, to {positions} positions"));
    Ok(())
}

/// Returns the weighted terms, the number of examples that they fit, and their loss on those held out.
fn fit_terms(
    terms: &Terms,
    examples: &mut Examples,
    args: &TuneArgs,
    random: &mut Random,
    stop: &Stop,
) -> Result<(Evaluator, usize, f64)> {
    require!(!terms.weights().is_empty(), "this heuristic has no terms to fit");
    require!(
        args.practice <= MAX_LINEAR_PRACTICE,
        "a sum of terms takes at most {MAX_LINEAR_PRACTICE} practice games"
    );
    let fit = |training: &[Example], held_out: &[Example], stop: &Stop| {
        check_enough(training.len(), held_out)?;
        let progress = Progress::new(linear::STEPS, "steps");
        let (terms, loss) = linear::fit(terms, training, held_out, stop, &|loss| {
            progress.describe(&format!("held-out loss {loss:.4}"));
            progress.advance(1);
        })?;
        anyhow::Ok((Evaluator::from_terms(terms), training.len(), loss))
    };
    let mut practice = Ok(());
    if args.practice > 0 {
        let teacher = Network::shipped()?;
        let progress = Progress::new(args.practice, "games");
        practice = play_practice(&teacher, 0..args.practice, args, &progress, stop, |game| {
            examples.add_game(game, random)
        });
    }
    let Examples { training, held_out } = examples;
    let fitted = practice.and_then(|()| fit(training, held_out, stop));
    if fitted.as_ref().is_err_and(|error| error.is::<Interrupted>()) {
        training.truncate(QUICK_FIT_EXAMPLES);
        held_out.truncate(QUICK_FIT_EXAMPLES / 10);
        if let Ok((evaluator, positions, _)) = fit(training, held_out, &Stop::default()) {
            keep_unfinished(&evaluator, positions, args)?;
        }
    }
    fitted
}

fn check_enough(training: usize, held_out: &[Example]) -> Result<()> {
    ensure!(
        training > 0 && !held_out.is_empty(),
        "there are too few examples to hold some out: give more games or labels"
    );
    Ok(())
}

/// Plays numbered practice games on all jobs, and hands over their examples in order.
fn play_practice(
    network: &Network,
    games: Range<u64>,
    args: &TuneArgs,
    progress: &Progress,
    stop: &Stop,
    mut take: impl FnMut(Vec<Example>) + Send,
) -> Result<()> {
    let play = |first: u64, _: &Stop| {
        let game = |number: u64| {
            practice::play(network, args.lookahead, &mut Random::new(args.seed, 1 + number))
        };
        Ok((first..games.end.min(first + GAMES_PER_TASK)).map(game).collect::<Vec<_>>())
    };
    let tasks = games.clone().step_by(GAMES_PER_TASK as usize);
    map_in_order(args.jobs.unwrap_or_else(all_cores), tasks, stop, play, |games| {
        progress.advance(games.len() as u64);
        games.into_iter().for_each(&mut take);
    })
}

/// Returns the network, the number of examples that it saw, and its loss on those held out.
fn train_network(
    start: &Evaluator,
    examples: &mut Examples,
    args: &TuneArgs,
    random: &mut Random,
    stop: &Stop,
) -> Result<(Evaluator, usize, f64)> {
    let rounds = args.practice.div_ceil(GAMES_PER_ROUND).max(MIN_ROUNDS);
    let progress = Progress::new(args.practice + args.practice.min(GAMES_PER_ROUND), "games");
    let (mut trainer, first_rate) = match start {
        Evaluator::Network(network) if args.resume => (Trainer::resume(network), RESUMED_RATE),
        _ => (Trainer::new(random), FIRST_RATE),
    };
    let mut seen = 0;
    let mut train = || {
        for round in 0..rounds {
            let (network, mut batch) = (trainer.network()?, examples.training.clone());
            let games = args.practice * round / rounds..args.practice * (round + 1) / rounds;
            play_practice(&network, games, args, &progress, stop, |game| batch.extend(game))?;
            random.shuffle(&mut batch);
            let unseen = match args.practice {
                0 => &examples.held_out,
                _ => &batch[..batch.len().min(5000)],
            };
            let loss = trainer::loss(&network, unseen);
            progress.describe(&format!("loss on games not yet seen {loss:.4}"));
            trainer.train(&batch, first_rate * (1.0 - round as f32 / rounds as f32).max(0.03));
            seen += batch.len();
        }
        let last_games = args.practice..args.practice + args.practice.min(GAMES_PER_ROUND);
        play_practice(&trainer.network()?, last_games, args, &progress, stop, |game| {
            examples.held_out.extend(game)
        })
    };
    let (ending, network) = (train(), Arc::new(trainer.network()?));
    drop(progress);
    if ending.is_err() && seen > 0 {
        keep_unfinished(&Evaluator::Network(Arc::clone(&network)), seen, args)?;
    }
    ending?;
    check_enough(seen, &examples.held_out)?;
    let loss = trainer::loss(&network, &examples.held_out);
    Ok((Evaluator::Network(network), seen, loss))
}
