//! Fits a heuristic to the results of games and to exact values.

mod examples;

use std::ops::ControlFlow::Continue;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pentago_core::error::require;
use pentago_core::heuristic::{Evaluator, Network, Terms};
use pentago_core::limits::{Interrupted, Stop};
use pentago_core::random::Random;
use pentago_core::train::example::{Example, mean_loss};
use pentago_core::train::trainer::Trainer;
use pentago_core::train::{linear, practice, trainer};

use crate::files::check_writable;
use crate::report::number;
use crate::run::{Progress, note, run_in_order, write_result};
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

pub(crate) struct TuneOptions {
    /// A heuristic with the terms to fit, or a network.
    pub like: Evaluator,
    pub games: Vec<PathBuf>,
    pub labels: Vec<PathBuf>,
    /// Games to play for more examples: by the network being trained, or else by `learned`.
    pub practice: u64,
    /// How far the network looks ahead in them.
    pub plies: u8,
    /// Train the network `like` further, and not a new one.
    pub resume: bool,
    pub seed: u64,
    pub jobs: usize,
    pub out: PathBuf,
}

/// Writes the fitted heuristic, and returns a summary.
pub(crate) fn tune(options: &TuneOptions, stop: &Stop) -> Result<String> {
    let has_source =
        options.practice > 0 || !options.games.is_empty() || !options.labels.is_empty();
    require!(has_source, "there is nothing to learn from: give --games, --labels or --practice");
    require!(
        !options.resume || matches!(options.like, Evaluator::Network(_)),
        "--resume needs a network as --heuristic"
    );
    check_writable(&options.out)?;
    let (mut examples, mut random) = (Examples::default(), Random::new(options.seed, 0));
    options.games.iter().try_for_each(|path| examples.read_games(path, &mut random, stop))?;
    options.labels.iter().try_for_each(|path| examples.read_labels(path, &mut random))?;

    let (evaluator, trained_on, loss) = match options.like.terms() {
        Some(terms) => fit_terms(&terms, &mut examples, options, &mut random, stop)?,
        None => train_network(&mut examples, options, &mut random, stop)?,
    };
    write(&evaluator, options)?;
    let mean = examples.held_out.iter().map(|example| example.target).sum::<f32>()
        / examples.held_out.len() as f32;
    let constant_loss = mean_loss(&examples.held_out, |_| mean);
    if loss > constant_loss - MIN_USEFUL_GAIN {
        note(
            "warning: the fit is hardly better than a constant guess; it needs more games that are won and lost",
        );
    }
    Ok(format!(
        "Fitted to {} positions. Loss on {} positions of held-out games: {loss:.4}, against {:.4} for a constant guess.\nWrote {}.",
        number::count(trained_on as f64),
        number::count(examples.held_out.len() as f64),
        constant_loss,
        pentago_core::text::printable(&options.out.to_string_lossy()),
    ))
}

fn write(evaluator: &Evaluator, options: &TuneOptions) -> Result<()> {
    write_result(&options.out, &evaluator.to_file().context("this heuristic has no file form")?)
}

/// Writes what had been learned when the work was interrupted.
fn keep_unfinished(evaluator: &Evaluator, positions: usize, options: &TuneOptions) -> Result<()> {
    write(evaluator, options)?;
    let (file, positions) = (options.out.display(), number::count(positions as f64));
    note(&format!("{file} keeps an unfinished fit, to {positions} positions"));
    Ok(())
}

/// Returns the weighted terms, the number of examples that they fit, and their loss on those held out.
fn fit_terms(
    like: &Terms,
    examples: &mut Examples,
    options: &TuneOptions,
    random: &mut Random,
    stop: &Stop,
) -> Result<(Evaluator, usize, f64)> {
    require!(!like.weights().is_empty(), "this heuristic has no terms to fit");
    require!(
        options.practice <= MAX_LINEAR_PRACTICE,
        "a sum of terms takes at most {MAX_LINEAR_PRACTICE} practice games"
    );
    let fit = |training: &[Example], held_out: &[Example], stop: &Stop| {
        check_enough(training.len(), held_out)?;
        let progress = Progress::new(linear::STEPS, "steps");
        let (terms, loss) = linear::fit(like, training, held_out, stop, &|loss| {
            progress.describe(&format!("held-out loss {loss:.4}"));
            progress.advance(1);
        })?;
        anyhow::Ok((Evaluator::from_terms(terms), training.len(), loss))
    };
    let mut practice = Ok(());
    if options.practice > 0 {
        let teacher = Network::shipped()?;
        let progress = Progress::new(options.practice, "games");
        practice = play_practice(&teacher, 0..options.practice, options, &progress, stop, |game| {
            examples.add_game(game, random)
        });
    }
    let Examples { training, held_out } = examples;
    let fitted = practice.and_then(|()| fit(training, held_out, stop));
    if fitted.as_ref().is_err_and(|error| error.is::<Interrupted>()) {
        training.truncate(QUICK_FIT_EXAMPLES);
        held_out.truncate(QUICK_FIT_EXAMPLES / 10);
        if let Ok((evaluator, positions, _)) = fit(training, held_out, &Stop::default()) {
            keep_unfinished(&evaluator, positions, options)?;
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
    games: std::ops::Range<u64>,
    options: &TuneOptions,
    progress: &Progress,
    stop: &Stop,
    mut take: impl FnMut(Vec<Example>) + Send,
) -> Result<()> {
    let play = |_: &mut (), first: u64, _: &Stop| {
        let game = |number: u64| {
            practice::play(network, options.plies, &mut Random::new(options.seed, 1 + number))
        };
        Ok((first..games.end.min(first + GAMES_PER_TASK)).map(game).collect::<Vec<_>>())
    };
    run_in_order(
        &mut vec![(); options.jobs],
        games.clone().step_by(GAMES_PER_TASK as usize),
        stop,
        play,
        |games| {
            progress.advance(games.len() as u64);
            games.into_iter().for_each(&mut take);
            Ok(Continue(()))
        },
    )
}

/// Returns the network, the number of examples that it saw, and its loss on those held out.
fn train_network(
    examples: &mut Examples,
    options: &TuneOptions,
    random: &mut Random,
    stop: &Stop,
) -> Result<(Evaluator, usize, f64)> {
    let rounds = options.practice.div_ceil(GAMES_PER_ROUND).max(MIN_ROUNDS);
    let progress = Progress::new(options.practice + options.practice.min(GAMES_PER_ROUND), "games");
    let (mut trainer, first_rate) = match &options.like {
        Evaluator::Network(network) if options.resume => (Trainer::resume(network), RESUMED_RATE),
        _ => (Trainer::new(random), FIRST_RATE),
    };
    let mut seen = 0;
    let mut train = || {
        for round in 0..rounds {
            let (network, mut batch) = (trainer.network()?, examples.training.clone());
            let games = options.practice * round / rounds..options.practice * (round + 1) / rounds;
            play_practice(&network, games, options, &progress, stop, |game| batch.extend(game))?;
            random.shuffle(&mut batch);
            let unseen = if options.practice > 0 {
                &batch[..batch.len().min(5000)]
            } else {
                &examples.held_out
            };
            progress.describe(&format!(
                "loss on games not yet seen {:.4}",
                trainer::loss(&network, unseen)
            ));
            trainer.train(&batch, first_rate * (1.0 - round as f32 / rounds as f32).max(0.03));
            seen += batch.len();
        }
        let last_games = options.practice..options.practice + options.practice.min(GAMES_PER_ROUND);
        play_practice(&trainer.network()?, last_games, options, &progress, stop, |game| {
            examples.held_out.extend(game)
        })
    };
    let (ending, network) = (train(), Arc::new(trainer.network()?));
    drop(progress);
    if ending.is_err() && seen > 0 {
        keep_unfinished(&Evaluator::Network(Arc::clone(&network)), seen, options)?;
    }
    ending?;
    check_enough(seen, &examples.held_out)?;
    let loss = trainer::loss(&network, &examples.held_out);
    Ok((Evaluator::Network(network), seen, loss))
}
