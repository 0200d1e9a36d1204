//! What the runner or the machine lacks is never held against a program.
#![cfg(unix)]

use std::process::Command;

use crate::common::{BINARY, Finished, Sandbox};

const PAIR: &str = "--engine 'ugi:cmd=sh bot.sh,name=a,startup=1m,timeout=1m' \
                    --engine 'ugi:cmd=sh bot.sh,name=b,startup=1m,timeout=1m'";

/// A folder with a program that does `first`, and then plays at random.
fn with_program(first: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("bot.sh", format!("{first}\nexec $PENTAGO engine --engine random"));
    sandbox
}

fn run_after(setup: &str, sandbox: &Sandbox, arguments: &str) -> Finished {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setup}; exec \"$PENTAGO\" {arguments}")]).env("PENTAGO", BINARY);
    shell.current_dir(sandbox.path("")).output().unwrap().into()
}

fn assert_played_out(sandbox: &Sandbox, games: usize) {
    let rows = sandbox.csv("run/games.csv");
    assert!(rows.len() == games && rows.iter().all(|row| row["ending"] != "forfeit"), "{rows:?}");
}

#[test]
fn many_jobs_work_under_a_low_limit_on_open_files() {
    for (limit, has_fewer_jobs) in [("ulimit -Sn 64", false), ("ulimit -n 64", true)] {
        let sandbox = with_program("");
        let finished =
            run_after(limit, &sandbox, &format!("selfplay {PAIR} --jobs 16 --games 32 --out run"));
        assert_eq!(finished.stderr.contains("ulimit"), has_fewer_jobs, "{}", finished.stderr);
        finished.succeeds();
        assert_played_out(&sandbox, 32);
    }
}

#[test]
fn without_files_for_one_program_no_command_blames_it() {
    for command in ["selfplay --skip-broken", "measure", "check"] {
        let finished = run_after("ulimit -n 8", &with_program(""), &format!("{command} {PAIR} "));
        assert!(finished.stdout.is_empty() && !finished.stderr.contains("did not start"));
        finished.fails(1, "Too many open files");
    }
}

#[test]
fn a_temporary_file_that_cannot_be_made_is_not_the_programs_fault() {
    let check = "check --engine 'oneshot:cmd=cat {file}'";
    let finished = run_after("export TMPDIR=missing", &Sandbox::new(), check);
    assert_eq!(finished.stdout, "");
    finished.fails(1, "error: cannot write a saved game");
}

#[test]
fn a_log_that_fails_stops_the_run_and_it_can_be_continued() {
    let sandbox = with_program("");
    let run =
        "selfplay --engine 'ugi:cmd=sh bot.sh,log=talk.txt' --engine random --games 40 --out run";
    run_after("trap '' XFSZ; ulimit -f 16", &sandbox, run).fails(1, "cannot write talk.txt");
    run_after("true", &sandbox, run).succeeds();
    assert_played_out(&sandbox, 40);
}

#[test]
fn a_program_that_is_refused_a_process_forfeits_only_if_its_game_ran_alone() {
    // The two trials pass. After them, each start lasts until two more programs have started.
    let sandbox = with_program(
        "echo >> starts\nif [ $(wc -l < starts) -gt 2 ]; then\n\
         until [ $(wc -l < starts) -gt 4 ]; do sleep 0.01; done\n\
         echo 'sh: fork: Resource temporarily unavailable' >&2; exit 2\nfi",
    );
    let run = format!("selfplay {PAIR} --games 4 --out run");
    run_after("true", &sandbox, &format!("{run} --jobs 4")).fails(1, "fewer --jobs");
    assert_played_out(&sandbox, 0);

    let sandbox = with_program(
        "echo >> starts\n[ $(wc -l < starts) -gt 2 ] && echo 'sh: Cannot fork' >&2 && exit 2",
    );
    run_after("true", &sandbox, &format!("{run} --jobs 1")).succeeds();
    assert!(sandbox.csv("run/games.csv").iter().all(|row| row["ending"] == "forfeit"));
}
