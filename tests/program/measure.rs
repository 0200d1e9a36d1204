//! Runs of `measure`, their folders and their reports.

use crate::common::{Row, Sandbox, read_csv, repository};

const MEASURE: &str =
    "measure --engine minimax --engine alphabeta:hash=1 --depths 1-2 --positions late";

fn counts(rows: &[Row]) -> Vec<[&str; 5]> {
    rows.iter()
        .map(|row| {
            ["engine", "position_id", "depth", "nodes_visited", "best_move"]
                .map(|column| row[column].as_str())
        })
        .collect()
}

#[test]
fn the_counts_in_the_readme_and_the_reference_run_are_current() {
    let sandbox = Sandbox::new();
    // Plain minimax takes half a minute at four plies, so that row is held against the tree's size.
    sandbox.run("measure course --depths 1-3 --out a --readme a.txt").succeeds();
    sandbox.run("measure --engine alphabeta --engine minimax:hash=64 --engine alphabeta:hash=64 --depths 4 --out b --readme b.txt").succeeds();
    let table_rows = |text: String| -> Vec<String> {
        let rows = text.lines().map(|line| line.split_whitespace().take(5).collect::<Vec<_>>());
        rows.filter(|words| {
            matches!(words[..], [_, "ply" | "plies", _, _, _])
                && words[0].len() == 1
                && words[0] != "A"
        })
        .map(|words| words.join(" "))
        .collect()
    };
    let mut measured =
        [table_rows(sandbox.read("a.txt")), table_rows(sandbox.read("b.txt"))].concat();
    let (inner, leaves) = (22_015_009_u64, 21_934_080 * 264_u64);
    let [expanded, visited, leaves] = [inner, inner + leaves, leaves].map(indicatif::HumanCount);
    measured.push(format!("4 plies {expanded} {visited} {leaves}"));
    let mut stated = table_rows(std::fs::read_to_string(repository("Readme.txt")).unwrap());
    measured.sort();
    stated.sort();
    assert_eq!((stated.len(), stated), (16, measured));

    let (reference, fresh) = (
        read_csv(&repository("results/reference/course/measurements.csv")),
        [sandbox.csv("a/measurements.csv"), sandbox.csv("b/measurements.csv")].concat(),
    );
    assert!(counts(&fresh).iter().all(|row| counts(&reference).contains(row)));
}

#[test]
fn the_default_engines_lead_with_the_nodes_that_they_expand() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("measure --depths 1-3 --out run").succeeds();
    let page = sandbox.read("run/report.html");
    let finding = text.lines().next().unwrap();
    assert!(["80,929", "13,188", "839"].iter().all(|count| finding.contains(count)), "{text}");
    let first_row = text.lines().find(|line| line.starts_with("alphabeta ")).unwrap();
    assert_eq!(Vec::from_iter(first_row.split_whitespace()), ["alphabeta", "1", "289", "13,188"]);
    assert_eq!(page.find("<svg"), page.find(&sandbox.read("run/expanded.svg")));
    assert!(!text.to_lowercase().contains("work") && !text.contains("row above"), "{text}");

    let summary: serde_json::Value =
        serde_json::from_str(&sandbox.read("run/summary.json")).unwrap();
    assert_eq!([&summary["verdict"], &summary["rows"][8]["engine"]], [finding, "alphabeta"]);
    assert_eq!(summary["rows"][8]["nodes_expanded"], 13_188.0);
}

#[test]
fn where_both_searches_expand_as_many_nodes_the_finding_gives_those_visited() {
    let run = "measure --engine minimax --engine alphabeta --depths 1-2 --out run";
    let text = Sandbox::new().run(run).succeeds();
    let finding = text.lines().next().unwrap();
    assert!(["289", "80,929", "6,297"].iter().all(|count| finding.contains(count)), "{text}");
}

#[test]
fn a_search_past_the_cap_is_marked_and_never_counted() {
    let sandbox = Sandbox::new();
    let table =
        sandbox.run("measure --engine minimax --depths 1,5,6 --time-cap 50ms --out run").succeeds();
    let rows = sandbox.csv("run/measurements.csv");
    let cells = Vec::from_iter(rows.iter().map(|row| [&row["nodes_visited"], &row["finished"]]));
    assert_eq!(cells, [["289", "true"], ["", "false"], ["", "false"]]);
    assert!(table.contains(" 1  unfinished  unfinished\n"), "{table}");
}

#[test]
fn a_folder_is_continued_protected_and_enough_to_run_again() {
    let sandbox = Sandbox::new();
    sandbox.run(&format!("{MEASURE} --out run")).succeeds();
    let (whole, text) = (sandbox.csv("run/measurements.csv"), sandbox.read("run/measurements.csv"));
    assert_eq!(whole.len(), 20);
    sandbox.write("run/measurements.csv", &text[..text.len() / 2]);
    sandbox.run(&format!("{MEASURE} --out run")).succeeds();
    assert_eq!(counts(&sandbox.csv("run/measurements.csv")), counts(&whole));
    assert!(sandbox.read("run/measurements.csv").starts_with(&text[..text.len() / 3]));

    sandbox.run("measure run/run.toml --out again").succeeds();
    assert_eq!(counts(&sandbox.csv("again/measurements.csv")), counts(&whole));
    sandbox
        .run(&format!("{MEASURE} --seed 2 --out run"))
        .fails(1, "holds a different run: it has seed 1, not 2");
    sandbox.write("run/notes.txt", "mine");
    sandbox.run("measure --engine random --out run --force").succeeds();
    assert_eq!(
        (sandbox.csv("run/measurements.csv").len(), sandbox.read("run/notes.txt")),
        (1, "mine".to_owned())
    );
}

#[test]
fn an_unclear_count_is_refused_even_in_a_search_that_was_not_finished() {
    let sandbox = Sandbox::new();
    sandbox.run("measure --engine minimax --depths 1 --repeats 1 --out run").succeeds();
    let log = sandbox.read("run/measurements.csv").replace(",true,", ",false,");
    sandbox.write("run/measurements.csv", log.replace(",288,", ",\"26,828\","));
    sandbox.run("report run").fails(1, "line 2: leaves \"26,828\"");
}

#[test]
fn a_report_is_made_again_even_after_a_spreadsheet_and_names_stay_text() {
    let sandbox = Sandbox::new();
    let table = sandbox.run("measure --engine 'alphabeta:name==<b>é' --engine pvs --grid hash=1,2 --depths 2-3 --repeats 2 --out run").succeeds();
    let (log, page) = (sandbox.read("run/measurements.csv"), sandbox.read("run/report.html"));
    assert!(
        log.contains("\n'=<b>é hash=1,") && page.contains("=&lt;b&gt;é") && !page.contains("<b>")
    );
    for chart in ["nodes", "time", "savings", "table-size"] {
        assert!(page.contains(sandbox.read(&format!("run/{chart}.svg")).trim()));
        assert!(
            std::fs::read(sandbox.path(&format!("run/{chart}.png")))
                .unwrap()
                .starts_with(b"\x89PNG")
        );
    }
    let european = format!(
        "\u{feff}Results\r\n{}",
        log.replace(',', ";").replace('.', ",").replace("true", "TRUE").replace('\n', "\r\n")
    );
    sandbox.write(
        "run/measurements.csv",
        european.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>(),
    );
    assert_eq!(sandbox.run("report run").succeeds(), table);
    sandbox.run("measure --engine 'alphabeta:name==<b>é' --engine pvs --grid hash=1,2 --depths 2-3 --repeats 3 --out run").succeeds();
    assert!(
        sandbox.read("run/measurements.csv").starts_with(&log)
            && sandbox.path("run/measurements-1.csv").exists()
    );
}

#[test]
fn an_experiment_file_yields_to_flags_and_its_slips_are_named() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("lab")).unwrap();
    sandbox.write("lab/mine.toml", "LINES = [2, 4, 8, 16]");
    sandbox.write("lab/e.toml", "engines = ['alphabeta:heuristic=mine.toml']\ndepths = [1, 3]\n");
    sandbox.run("measure lab/e.toml --depths 2 --out run").succeeds();
    assert_eq!(
        Vec::from_iter(
            sandbox.csv("run/measurements.csv").iter().map(|row| row["nodes_visited"].clone())
        ),
        ["6297"]
    );
    sandbox.write("lab/mine.toml", "lines = [1, 4, 8, 16]");
    sandbox.run("measure lab/e.toml --depths 2 --out run").fails(1, "different run");
    sandbox.write("lab/e.toml", "engines = ['minimax']\n\ndepht = 2\n");
    sandbox.run("measure lab/e.toml").fails(1, "line 3: unknown key `depht`");
    sandbox.run("measure --engine minimax:depht=2").fails(2, "minimax takes depth, nodes, time");
}

#[test]
fn accuracy_is_measured_on_a_suite_that_the_solver_labelled() {
    let sandbox = Sandbox::new();
    sandbox.run("suite --stones 9 --hard").fails(2, "10 stones or more");
    sandbox.run("suite --stones 26-27 --count 6 --hard --out hard.csv").succeeds();
    sandbox.run("solve --positions hard.csv --label again.csv").succeeds();
    assert_eq!(sandbox.read("again.csv"), sandbox.read("hard.csv"));
    let table = sandbox.run("measure --engine best:nodes=100000 --engine minimax:depth=1,heuristic=none --positions again.csv --out run").succeeds();
    assert_eq!(table.matches("6/6    100.0%  61.0% to 100.0%").count(), 1, "{table}");
    assert!(sandbox.path("run/accuracy-nodes.png").exists());
}

#[test]
fn the_shipped_suites_follow_from_their_seed() {
    for (name, flags, lines) in [
        ("opening", "2-6 --count 5", 6),
        ("middle", "10-14 --count 5", 6),
        ("late", "20-24 --count 5", 6),
        ("opening-40", "2-6 --count 40 --seed 2", 41),
        ("middle-40", "10-14 --count 40 --seed 2", 41),
        ("balanced", "6 --count 20 --seed 3 --balanced", 21),
    ] {
        let shipped =
            std::fs::read_to_string(repository(&format!("experiments/suites/{name}.csv"))).unwrap();
        let start = String::from_iter(shipped.split_inclusive('\n').take(lines));
        assert_eq!(Sandbox::new().run(&format!("suite --stones {flags}")).succeeds(), start);
        assert!(name == "balanced" || start == shipped);
    }
}

#[test]
fn a_position_may_be_a_list_of_moves_or_begin_with_a_dash() {
    let sandbox = Sandbox::new();
    for (position, folder) in
        [("1/5 1L", "a"), ("------/-w----/------/------/------/------ b", "b")]
    {
        sandbox
            .run(&format!(
                "measure --engine minimax:depth=1 --position '{position}' --out {folder}"
            ))
            .succeeds();
        assert_eq!(sandbox.csv(&format!("{folder}/measurements.csv"))[0]["nodes_visited"], "281");
    }
}

#[test]
fn the_counts_of_a_technique_reach_the_log_and_the_report() {
    let sandbox = Sandbox::new();
    sandbox
        .run("measure --engine pvs:depth=4,reductions=on --position '1/5 1L' --out run")
        .succeeds();
    let counts = &sandbox.csv("run/measurements.csv")[0]["technique_counts"];
    assert!(counts.contains("reduction_try="), "{counts}");
    assert!(counts.split(' ').all(|pair| sandbox.read("run/tables.txt").contains(pair)));
}

#[test]
fn a_log_past_the_limits_of_a_run_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.run("measure --engine minimax:depth=1,name=mine --out run").succeeds();
    let text = sandbox.read("run/measurements.csv");
    let (header, row) = text.split_once('\n').unwrap();
    let engines =
        String::from_iter((0..257).map(|number| row.replace("mine", &format!("e{number}"))));
    let levels = row.replace("1 288", &"1 ".repeat(257));
    for (rows, limit) in [(engines, "256 engines"), (levels, "256 counts")] {
        sandbox.write("run/measurements.csv", format!("{header}\n{rows}"));
        sandbox.run("report run").fails(1, limit);
    }
}

#[test]
#[ignore = "needs pdflatex"]
fn the_tables_compile_with_names_in_any_script() {
    let sandbox = Sandbox::new();
    let latin = Vec::from_iter(('\u{a1}'..='\u{24f}').chain("–—‘’“”…€".chars()));
    let others = ["Жук", "αβ-Ωμέγα", "北京大学", "🦀♟️", "שלום", "Nguyễn", "a_b&c%#$^~{[≤"];
    let names =
        others.map(str::to_owned).into_iter().chain(latin.chunks(40).map(String::from_iter));
    let engines =
        String::from_iter(names.map(|name| format!(" --engine 'minimax:depth=1,name={name}'")));
    sandbox.run(&format!("measure {engines} --out m")).succeeds();
    sandbox.run(&format!("selfplay {engines} --games 2 --baseline Жук --out s")).succeeds();
    sandbox.write(
        "paper.tex",
        r"\documentclass{article}\begin{document}\listoftables
          \input{m/tables}\clearpage\input{s/tables}\end{document}",
    );
    // The second pass reads the captions back from the list of tables.
    for _ in 0..2 {
        let mut latex = std::process::Command::new("pdflatex");
        latex.args(["-interaction=nonstopmode", "-halt-on-error", "paper.tex"]);
        let output = latex.current_dir(sandbox.path("")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
    }
    let tables = sandbox.read("m/tables.tex");
    assert!(["Жук", "Zhuk", "Bei Jing", "crab"].iter().all(|name| tables.contains(name)));
}
