//! A run's folder: nothing of the user's in it is lost, and a run is told from every other.

use std::time::{Duration, SystemTime};

#[cfg(unix)]
use crate::common;
use crate::common::Sandbox;

const MEASURE: &str = "measure --engine minimax --engine alphabeta --depths 1";
const MATCH: &str = "selfplay --engine random --games 2";

fn with_folder(files: &[&str]) -> Sandbox {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("run")).unwrap();
    files.iter().for_each(|name| sandbox.write(&format!("run/{name}"), format!("my {name}")));
    sandbox
}

#[test]
fn force_keeps_every_file_that_no_run_wrote() {
    let in_the_way = ["measurements.csv", "nodes.png", "tables.tex", "run.json", "run.toml"];
    let beside = ["games.csv", "ratings.svg", "moves.csv"];
    let sandbox = with_folder(&[&in_the_way[..], &beside].concat());
    sandbox.run(&format!("{MEASURE} --out run")).fails(1, "run.json is damaged");
    for _ in 0..2 {
        sandbox.run(&format!("{MEASURE} --out run --force")).succeeds();
    }
    for name in in_the_way {
        assert_eq!(
            sandbox.read(&format!("run/{}", name.replace('.', "-1."))),
            format!("my {name}")
        );
        assert!(!sandbox.path(&format!("run/{}", name.replace('.', "-2."))).exists());
    }
    beside
        .iter()
        .for_each(|name| assert_eq!(sandbox.read(&format!("run/{name}")), format!("my {name}")));

    let sandbox = with_folder(&["games.csv", "moves.csv"]);
    sandbox.run(&format!("{MATCH} --out run")).fails(1, "games.csv is in the way");
    sandbox.run(&format!("{MATCH} --out run --force")).succeeds();
    sandbox.run(&format!("{MATCH} --out run --log-moves")).fails(0, "kept as run/moves-1.csv");
}

#[test]
fn edited_results_and_inputs_are_kept_and_the_rest_goes() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MEASURE} --positions late --out run")).succeeds();
    sandbox.write("run/tables.tex", "polished");
    sandbox.run("report run").succeeds();
    assert_eq!(sandbox.read("run/tables-1.tex"), "polished");

    let inputs = ["run/run.toml", "run/run-positions.csv"].map(|name| sandbox.read(name));
    sandbox.write("run/time.svg", "polished");
    sandbox.run("measure run/run.toml --seed 2 --out run --force").succeeds();
    sandbox.run(&format!("{MATCH} --openings run/run-positions.csv --out run --force")).succeeds();
    assert_eq!(["run/run-1.toml", "run/run-positions.csv"].map(|name| sandbox.read(name)), inputs);
    assert_eq!(sandbox.read("run/time-1.svg"), "polished");
    assert!(
        !sandbox.path("run/nodes.png").exists() && !sandbox.path("run/measurements.csv").exists()
    );
}

#[test]
fn force_knows_its_own_files_in_a_folder_without_a_list_of_them() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MEASURE} --out run")).succeeds();
    std::fs::remove_file(sandbox.path("run/.written")).unwrap();
    for (name, is_later) in [("tables.md", true), ("table-size.png", false), ("games.csv", false)] {
        let (now, minute) = (SystemTime::now(), Duration::from_secs(60));
        sandbox.write(&format!("run/{name}"), "mine");
        let file = std::fs::File::options().write(true).open(sandbox.path(&format!("run/{name}")));
        file.unwrap().set_modified(if is_later { now + minute } else { now - minute }).unwrap();
    }
    sandbox.run(&format!("{MATCH} --out run --force")).succeeds();
    for name in ["tables-1.md", "table-size.png", "games-1.csv"] {
        assert_eq!(sandbox.read(&format!("run/{name}")), "mine");
    }
    for name in ["measurements.csv", "nodes.png", "savings.svg", "tables-1.tex", "run-1.toml"] {
        assert!(!sandbox.path(&format!("run/{name}")).exists(), "{name}");
    }
}

#[cfg(unix)]
#[test]
fn a_replaced_file_keeps_its_permissions() {
    use std::os::unix::fs::PermissionsExt;
    let sandbox = Sandbox::new();
    let run = format!("{MEASURE} --out new --readme new/Readme.txt");
    sandbox.run(&run).succeeds();
    let files = ["Readme.txt", "report.html", "measurements.csv"]
        .map(|name| sandbox.path("new").join(name));
    for file in &files {
        std::fs::set_permissions(file, PermissionsExt::from_mode(0o640)).unwrap();
    }
    for more in ["--repeats 2", "--force"] {
        sandbox.run(&format!("{run} {more}")).succeeds();
        assert_eq!(
            files.each_ref().map(|file| file.metadata().unwrap().permissions().mode() & 0o777),
            [0o640; 3]
        );
    }
    sandbox
        .run(&format!("{MEASURE} --out other --readme missing/Readme.txt"))
        .fails(1, "cannot write");
    assert!(!sandbox.path("other").exists());
}

#[test]
fn a_last_row_that_only_lacks_its_line_feed_is_not_played_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MATCH} --log-moves --out run")).succeeds();
    let logs = ["run/games.csv", "run/moves.csv"].map(|log| (log, sandbox.read(log)));
    logs.iter().for_each(|(log, text)| sandbox.write(log, text.trim_end()));
    sandbox.run(&format!("{MATCH} --out run")).succeeds();
    logs.iter().for_each(|(log, text)| assert_eq!(&sandbox.read(log), text));
}

#[test]
fn what_differs_between_two_runs_is_said_in_a_line() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MEASURE} --out m")).succeeds();
    sandbox.run(&format!("{MEASURE} --engine pvs --out m")).fails(1, "run: pvs was added. Choose");
    let field = |engines: &str| {
        let engines = engines.replace(' ', " --engine ");
        sandbox.run(&format!("selfplay --games 2 --out s {engines}"))
    };
    field(" random:name=a random:name=b mcts:nodes=9,name=c").succeeds();
    field(" random:name=a random:name=b").fails(1, "run: c was removed. Choose");
    field(" random:name=a random:name=b mcts:nodes=8,name=c")
        .fails(1, "run: mcts:nodes=9,name=c was replaced by mcts:nodes=8,name=c. Choose");
}

#[test]
fn a_name_is_the_same_however_its_letters_are_encoded() {
    let sandbox = Sandbox::new();
    for (command, log, rows) in [("measure", "measurements", 1), ("selfplay --games 2", "games", 2)]
    {
        for name in ["Zo\u{200b}e\u{308}", "Zo\u{200b}e\u{308}", "Zoë"] {
            sandbox.run(&format!("{command} --engine random:name={name} --out {log}")).succeeds();
            assert_eq!(sandbox.csv(&format!("{log}/{log}.csv")).len(), rows);
        }
    }
    sandbox.run("selfplay --engine random:name=\u{200b}").fails(2, "nothing visible");
}

#[test]
fn a_run_that_goes_on_with_another_revision_says_so() {
    let sandbox = Sandbox::new();
    let best = "--engine best:depth=1,solver=off,hash=1 --engine fastest:depth=1,hash=1 --out run";
    for (run, more) in [("selfplay --games 2", "selfplay --games 4"), ("measure", "measure")] {
        let text = sandbox.run(&format!("{run} {best} --force")).succeeds();
        let mut manifest: serde_json::Value =
            serde_json::from_str(&sandbox.read("run/run.json")).unwrap();
        assert!(manifest["revisions"]["fastest"][0] == 2 && !text.contains("revisions"), "{text}");

        // As the first release wrote it.
        manifest.as_object_mut().unwrap().remove("revisions");
        sandbox.write("run/run.json", manifest.to_string());
        let text = sandbox.run(&format!("{more} {best}")).succeeds();
        let verdict = text.split("\n\n").next().unwrap().replace('\n', " ");
        assert!(verdict.contains("the results mix revisions 1 and "), "{text}");
        assert!(sandbox.read("run/report.html").contains("best, revisions 1 and "));
    }
}

#[test]
#[cfg(unix)]
fn a_result_is_written_through_a_link() {
    let sandbox = Sandbox::new();
    sandbox.write("real.csv", "");
    std::os::unix::fs::symlink("real.csv", sandbox.path("link.csv")).unwrap();
    sandbox.run("suite --stones 2 --count 1 --out link.csv").succeeds();
    assert!(sandbox.path("link.csv").is_symlink());
    assert_eq!(sandbox.csv("real.csv").len(), 1);
}

#[test]
fn force_keeps_a_log_whose_rows_were_edited() {
    let selfplay = format!("{MATCH} --log-moves");
    for (run, more, log) in [
        (&*selfplay, "selfplay --engine random --games 4", "games"),
        (&*selfplay, "selfplay --engine random --games 4", "moves"),
        (MEASURE, &*format!("{MEASURE} --repeats 2"), "measurements"),
    ] {
        let sandbox = Sandbox::new();
        let (file, copy) = (format!("run/{log}.csv"), format!("run/{log}-1.csv"));
        for call in [run, more, &format!("{run} --force")] {
            sandbox.run(&format!("{call} --out run")).succeeds();
        }
        assert!(!sandbox.path(&copy).exists());

        // The edit is still known after the run has been reported and continued.
        sandbox.write(&file, sandbox.read(&file).replacen('\n', "\n# checked by hand\n", 1));
        sandbox.run("report run").succeeds();
        sandbox.run(&format!("{more} --out run")).succeeds();
        let edited = sandbox.read(&file);
        sandbox.run(&format!("{run} --out run --force")).succeeds();
        assert_eq!(sandbox.read(&copy), edited);
    }
}

#[test]
fn merge_keeps_an_edited_log_of_moves_and_force_deletes_the_logs_of_a_merge() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MATCH} --log-moves --shard 1/1 --out shard")).succeeds();
    sandbox.run("merge shard --out run").succeeds();
    sandbox.run("merge shard --out run --force").succeeds();
    assert!(!sandbox.path("run/games-1.csv").exists() && !sandbox.path("run/moves-1.csv").exists());
    let edited = sandbox.read("run/moves.csv") + "# checked by hand\n";
    sandbox.write("run/moves.csv", &edited);
    sandbox.run("merge shard --out run").succeeds();
    assert_eq!(sandbox.read("run/moves-1.csv"), edited);
}

#[test]
fn report_leaves_the_folder_of_a_running_tournament_alone() {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn("selfplay --engine random --games 100000000 --jobs 1 --out run");
    sandbox.wait_for("run/games.csv", |text| text.lines().count() > 4);
    let refused = sandbox.run("report run");
    child.kill().and_then(|()| child.wait()).unwrap();
    refused.fails(1, "another run is writing to run");
    assert!(!sandbox.path("run/report.html").exists());
    sandbox.run("report run").succeeds();
}

#[cfg(unix)]
#[test]
fn a_failed_write_leaves_the_folder_as_it_was() {
    let sandbox = Sandbox::new();
    sandbox.write("player.py", "mine");
    for call in ["starter player.py", "suite --stones 2 --count 1 --out player.py"] {
        // A limit on the size of files fails a write just as a full disk does.
        let script = format!("trap '' XFSZ; ulimit -f 0; exec \"$0\" {call}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, common::BINARY]).current_dir(sandbox.path(""));
        common::Finished::from(shell.output().unwrap()).fails(1, "cannot write player.py");
        assert_eq!(sandbox.path("").read_dir().unwrap().count(), 1);
        assert_eq!(sandbox.read("player.py"), "mine");
    }
}
