//! `solve`: exact values, forced wins, and labels for suites.

mod answer;
mod options;

use std::io::Write;
use std::path::Path;
use std::time::Instant;

use anyhow::{Result, bail};
use pentago_core::error::require;
use pentago_core::game::{Position, Verdict};
use pentago_core::limits::Stop;
use pentago_core::solve::Solver;
use pentago_core::words::counted;

use crate::commands::findings::{heading, json_line, report_if_finished};
use crate::files::check_writable;
use crate::proof_file;
use crate::run::{Label, LabelFile, Progress, Shard, Suite, SuitePart, note, write_result};
use answer::{Answer, no_moves, to_json, to_text};
pub(crate) use options::SolveOptions;

pub(crate) fn solve(
    suite: &Suite,
    options: &SolveOptions,
    output: &mut impl Write,
    stop: &Stop,
) -> Result<()> {
    if let Some(path) = &options.proof {
        require!(suite.0.len() == 1, "--proof takes one position");
        require!(
            suite.0[0].position.outcome().is_none(),
            "the game is over: there is nothing to prove"
        );
        check_writable(path)?;
    }
    let Some(path) = &options.label else {
        return solve_each(&suite.clone().without_labels(), options, output, stop, |_, _| Ok(()));
    };
    check_writable(path)?;
    let part = options.shard.map(|shard| SuitePart::new(shard, suite)).transpose()?;
    let mut suite =
        if options.skip_labelled { suite.clone() } else { suite.clone().without_labels() };
    if let Some(part) = &part {
        suite = share_of(suite, part, path)?;
    }
    let mut file = LabelFile::open(path, suite, part.as_ref())?;
    let suite = file.suite().clone();
    let ending = solve_each(&suite, options, output, stop, |index, label| file.add(index, label));
    file.close(ending.is_ok()).and(ending)
}

/// A shard's positions, with the labels that an earlier attempt left in its file.
fn share_of(whole: Suite, part: &SuitePart, path: &Path) -> Result<Suite> {
    let Shard { number, count } = part.shard;
    require!(
        count <= whole.0.len() as u64,
        "there are more shards than the {}",
        counted(whole.0.len(), "position")
    );
    if path.is_file() && SuitePart::read(path).ok().flatten().as_ref() == Some(part) {
        note(&format!("continuing {}", path.display()));
        return Suite::read(path, None);
    }
    Ok(Suite(whole.0.into_iter().skip(number as usize - 1).step_by(count as usize).collect()))
}

/// Reports on each position that lacks its best moves, and calls `keep` with its index and label.
fn solve_each(
    suite: &Suite,
    options: &SolveOptions,
    output: &mut impl Write,
    stop: &Stop,
    mut keep: impl FnMut(usize, Label) -> Result<()>,
) -> Result<()> {
    let mut solver = Solver::new(options.config)?;
    let all_moves = options.all_moves || options.label.is_some();
    let is_alone = suite.0.len() == 1;
    // A lone sweep shows its own progress.
    let lone_sweep = solver
        .affordable_sweep(&suite.0[0].position)
        .filter(|_| is_alone && options.within.is_none());
    let progress =
        Progress::new(lone_sweep.map_or(suite.0.len() as u64, |cost| cost.positions), "positions");
    let swept = |positions: u64| progress.advance(lone_sweep.map_or(0, |_| positions));
    for (index, entry) in suite.0.iter().enumerate() {
        let (position, started) = (&entry.position, Instant::now());
        let is_done = entry.has_best_moves()
            || progress
                .suspend(|| report_if_finished(entry, options.json.then(no_moves), output))?;
        if !is_done {
            let forced_win = options.within.map(|plies| solver.shortest_win(position, plies, stop));
            stop.check()?;
            let solution = (all_moves || forced_win.is_none())
                .then(|| solver.solve(position, all_moves, stop, &swept))
                .transpose()?;
            let answer = Answer { solution, forced_win, seconds: started.elapsed().as_secs_f64() };
            let text = match options.json {
                true => format!("{}\n", json_line(entry, to_json(&answer, options))),
                false => heading(entry, is_alone) + &to_text(&answer, position, options),
            };
            if let Some(label) = answer.label() {
                keep(index, label)?;
            }
            progress.suspend(|| output.write_all(text.as_bytes()))?;
            if let Some(path) = &options.proof {
                progress
                    .suspend(|| write_proof(&mut solver, position, answer.verdict(), path, stop))?;
            }
        }
        progress.advance(u64::from(lone_sweep.is_none()));
    }
    Ok(())
}

fn write_proof(
    solver: &mut Solver,
    position: &Position,
    verdict: Option<Verdict>,
    path: &Path,
    stop: &Stop,
) -> Result<()> {
    let winner = match verdict {
        Some(Verdict::Win) => position.side_to_move(),
        Some(Verdict::Loss) => !position.side_to_move(),
        _ => bail!("no win was proved, so {} is not written", path.display()),
    };
    let proof = solver.proof(position, winner, stop)?;
    write_result(path, proof_file::to_text(&proof).as_bytes())?;
    note(&format!("wrote {} to {}", counted(proof.moves.len(), "move"), path.display()));
    Ok(())
}
