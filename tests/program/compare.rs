//! Figures with error bars: ratios, baselines, two runs compared, and two runs joined.

use crate::common::{Sandbox, plain};
use serde_json::{Value, json};

/// Gives each row of a run the time that `seconds` makes of its number.
fn set_times(sandbox: &Sandbox, folder: &str, seconds: impl Fn(usize) -> f64) {
    let log = format!("{folder}/measurements.csv");
    let text = sandbox.read(&log);
    let (mut reader, mut writer) =
        (csv::Reader::from_reader(text.as_bytes()), csv::Writer::from_writer(Vec::new()));
    let column = reader.headers().unwrap().iter().position(|name| name == "seconds").unwrap();
    writer.write_record(reader.headers().unwrap()).unwrap();
    for (row, record) in reader.records().enumerate() {
        let mut cells = Vec::from_iter(record.unwrap().iter().map(str::to_owned));
        cells[column] = seconds(row).to_string();
        writer.write_record(cells).unwrap();
    }
    sandbox.write(&log, writer.into_inner().unwrap());
}

fn row_of(comparison: &Value, metric: &str) -> Value {
    comparison["rows"]
        .as_array()
        .unwrap()
        .iter()
        .find(|row| row["metric"] == metric)
        .unwrap()
        .clone()
}

#[test]
fn compare_tells_a_change_from_noise() {
    let sandbox = Sandbox::new();
    for (keys, folder) in [("", "a"), (",order=heuristic", "b"), ("", "c")] {
        let engine = format!("alphabeta:name=mine,depth=2{keys}");
        sandbox
            .run(&format!("measure --engine {engine} --positions middle-40 --out {folder}"))
            .succeeds();
    }
    set_times(&sandbox, "a", |_| 1.0);
    set_times(&sandbox, "b", |row| [1.5, 2.5][row % 2]);
    set_times(&sandbox, "c", |row| [0.3, 2.0][row % 2]);
    let total = |folder: &str| -> f64 {
        let rows = sandbox.csv(&format!("{folder}/measurements.csv"));
        rows.iter().map(|row| row["nodes_visited"].parse::<f64>().unwrap()).sum()
    };
    let changed = &sandbox.json("compare a b")[0];
    let (nodes, seconds) = (row_of(changed, "nodes_visited"), row_of(changed, "seconds"));
    let [low, ratio, high] = ["low", "ratio", "high"].map(|field| nodes[field].as_f64().unwrap());
    assert!(low < ratio && ratio < high && (ratio - total("b") / total("a")).abs() < 1e-12);
    assert_eq!(
        json!([nodes["engine"], nodes["depth"], nodes["verdict"]]),
        json!(["mine", 2, "less"])
    );
    assert_eq!(json!([seconds["ratio"], seconds["verdict"]]), json!([2.0, "more"]));
    assert_eq!(changed["answers"][0]["other_values"], 0);

    let text = sandbox.run("compare a c").succeeds();
    assert!(
        text.starts_with("Against A, B shows the same nodes, and no proven change in time."),
        "{text}"
    );
}

#[test]
fn an_ablation_reads_the_same_in_measure_and_compare() {
    let sandbox = Sandbox::new();
    let measure = |engines: &[&str], folder: &str| {
        let engines = engines.join(",hash=1 --engine ");
        let flags = format!("--depths 3 --positions middle-40 --out {folder}");
        sandbox.run(&format!("measure --engine {engines},hash=1 {flags}")).succeeds()
    };
    let (whole, ablated) = ("pvs:batch=off", "pvs:batch=off,killers=off");
    let both = measure(&[whole, ablated], "both");
    measure(&[whole], "a");
    measure(&[ablated], "b");
    let work = |folder: &str| -> f64 {
        let rows = sandbox.csv(&format!("{folder}/measurements.csv"));
        let cells = rows.iter().flat_map(|row| [&row["nodes_visited"], &row["ordering_evals"]]);
        cells.map(|cell| cell.parse::<f64>().unwrap()).sum()
    };
    let ratio = work("b") / work("a");
    assert_eq!(sandbox.json("compare a b")[0]["work"][0]["ratio"], ratio);
    for text in [both, sandbox.run("compare a b").succeeds()] {
        let finding = format!("without killers, {ratio:.2} times the work (");
        assert!(ratio > 1.0 && text.lines().next().unwrap().contains(&finding), "{text}");
        assert!(text.contains(&format!("{ratio:.2}× (")), "{text}");
    }
}

#[test]
fn only_a_ladder_is_held_against_the_row_above() {
    let has_steps = |last: &str| {
        let engines = format!("--engine alphabeta --engine alphabeta:killers=on --engine {last}");
        Sandbox::new()
            .run(&format!("measure {engines} --depths 2"))
            .succeeds()
            .contains("row above")
    };
    assert!(has_steps("alphabeta:killers=on,history=on") && !has_steps("alphabeta:history=on"));
}

/// The colours of the markers in a chart, in the order in which they first appear.
fn marker_colours(svg: &str) -> Vec<&str> {
    let mut colours = Vec::new();
    for line in svg.lines().filter(|line| line.starts_with("<polygon")) {
        let colour = &line.split_once("fill=\"").unwrap().1[..7];
        colours.extend((!colours.contains(&colour)).then_some(colour));
    }
    colours
}

#[test]
fn an_engine_keeps_its_colour_in_every_chart_and_figure() {
    let sandbox = Sandbox::new();
    // The first has no depth, so that some charts leave it out.
    let engines = "--engine random --engine minimax --engine alphabeta";
    sandbox.run(&format!("measure {engines} --depths 1-2 --out run")).succeeds();
    let [bars, lines] = ["run/savings.svg", "run/time.svg"].map(|name| sandbox.read(name));
    let colours = marker_colours(&bars);
    assert_eq!((colours.len(), &colours[..]), (2, &marker_colours(&lines)[1..]));
    sandbox.run("report run --figure one.svg --chart time --engine alphabeta").succeeds();
    assert_eq!(marker_colours(&sandbox.read("one.svg")), colours[1..]);
}

#[test]
fn a_figure_has_its_size_its_engines_and_no_title() {
    let sandbox = Sandbox::new();
    sandbox.run("measure --engine minimax --engine alphabeta --depths 1-2 --out run").succeeds();
    let figure = |flags: &str| sandbox.run(&format!("report run --figure {flags}"));
    let caption = figure("a.svg --engine AlphaBeta --label 'α<β' --size 8.5x6cm").succeeds();
    let (svg, title) = (sandbox.read("a.svg"), caption.split('.').next().unwrap());
    assert!(svg.contains(r#"width="85.0mm" height="60.0mm""#) && svg.contains("α&lt;β"), "{svg}");
    assert!(!svg.contains("minimax") && !svg.contains(title));
    assert!(sandbox.read("run/expanded.svg").contains(title));

    figure("b.png --chart savings --size 3x1.5in").succeeds();
    let png = std::fs::read(sandbox.path("b.png")).unwrap();
    assert_eq!(png[16..24], [900_u32, 450].map(u32::to_be_bytes).concat());

    figure("c.pdf").fails(2, ".svg or .png");
    figure("c.svg --chart elo").fails(2, "expanded, savings");
    figure("c.svg --engine pvs").fails(2, "minimax; alphabeta");
    figure("c.svg --size 8x2cm").fails(2, "needs a height of");
    figure("c.svg --size 800x600").fails(2, "8.5x6cm");
    assert!(!sandbox.path("c.svg").exists());
}

#[test]
fn compare_pairs_boards_and_not_their_ids() {
    let sandbox = Sandbox::new();
    for (flags, folder) in
        [("minimax", "a"), ("alphabeta", "b"), ("minimax --position '1/5 1L'", "c")]
    {
        sandbox.run(&format!("measure --depths 2 --engine {flags} --out {folder}")).succeeds();
    }
    let nodes = row_of(&sandbox.json("compare a b")[0], "nodes_visited");
    assert!(nodes["verdict"] == "less" && nodes["low"] == nodes["high"] && nodes["b"] == 6297.0);
    sandbox.run("compare a c").fails(1, "no finished search in common");
    sandbox.run("selfplay --engine random --games 2 --out games").succeeds();
    sandbox.run("compare a games").fails(1, "two of a kind");
}

#[test]
fn two_tournaments_are_compared_by_each_match_whichever_engine_is_named_first() {
    let sandbox = Sandbox::new();
    let (weak, strong) = ("--engine random:name=mine", "--engine alphabeta:depth=2,name=mine");
    let rival = "--engine alphabeta:depth=1,name=rival";
    sandbox.run(&format!("selfplay {rival} {weak} --games 60 --out a")).succeeds();
    sandbox.run(&format!("selfplay {strong} {rival} --games 60 --out b")).succeeds();
    let row = row_of(&sandbox.json("compare a b")[0], "odds");
    assert_eq!(json!([row["engine"], row["verdict"]]), json!(["mine", "more"]));
    assert!(row["a"].as_f64() < Some(0.5) && row["low"].as_f64() > Some(1.0), "{row}");
    let text = sandbox.run("compare b b").succeeds();
    assert!(text.contains("no proven change") && text.contains("+0.0 ±"), "{text}");
    sandbox.run("selfplay --engine random --games 2 --out c").succeeds();
    sandbox.run("compare a c").fails(1, "no match in common");
}

#[test]
fn a_report_leads_with_its_finding_and_warns_of_noisy_times() {
    let sandbox = Sandbox::new();
    let measure =
        "measure --engine minimax --engine alphabeta --depths 2 --positions middle --repeats 3";
    sandbox.run(&format!("{measure} --out run")).succeeds();
    set_times(&sandbox, "run", |_| 1.0);
    let (text, page) = (sandbox.run("report run").succeeds(), sandbox.read("run/report.html"));
    let finding = text.lines().next().unwrap();
    assert!(finding.contains("0.15 times the nodes visited") && !text.contains("noisy"), "{text}");
    assert!(page.find(finding).unwrap() < page.find("<svg").unwrap());
    assert!(page.find("<svg") < page.find("<table"));

    set_times(&sandbox, "run", |row| if row < 15 { 1.0 } else { [1.0, 2.0, 3.0][row % 3] });
    let text = sandbox.run("report run --baseline alphabeta").succeeds();
    assert!(text.contains("The times of alphabeta at depth 2 are noisy"), "{text}");
    assert!(text.starts_with("Against alphabeta at 2 plies: with minimax, "), "{text}");
    sandbox.run(&format!("{measure} --baseline pvs")).fails(2, "which are minimax and alphabeta");
}

#[test]
fn threads_are_charted_as_speed_up_and_overhead() {
    let sandbox = Sandbox::new();
    let engine = "best:solver=off,proofs=off,hash=1";
    sandbox
        .run(&format!("measure --engine {engine} --engine {engine},threads=2 --depths 2 --out run"))
        .succeeds();
    set_times(&sandbox, "run", |row| [3.0, 2.0][row]);
    let text = sandbox.run("report run").succeeds();
    assert!(
        text.starts_with(&format!("On 2 threads, {engine} at depth 2 is 1.50× as fast")),
        "{text}"
    );
    assert!(
        sandbox.read("run/speed-up.svg").contains("ideal")
            && sandbox.path("run/overhead.png").exists()
    );
}

#[test]
fn cost_accuracy_and_anchored_ratings_share_one_table() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("measure --engine random --engine alphabeta --depths 1-2 --positions hard --out searches").succeeds();
    assert!(
        text.lines()
            .next()
            .unwrap()
            .ends_with("Its lead over random is statistically significant."),
        "{text}"
    );
    let field = "--engine random --engine alphabeta:depth=2,name=two --engine alphabeta:depth=1 --engine minimax:depth=1";
    sandbox.run(&format!("selfplay {field} --games 4 --baseline Random --out games")).succeeds();
    sandbox.run(&format!("selfplay {field} --games 8 --out games")).succeeds();
    let summary: Value = serde_json::from_str(&sandbox.read("games/summary.json")).unwrap();
    assert_eq!(json!([summary["baseline"], summary["engines"][0]["elo"]]), json!(["random", 0.0]));
    assert!(sandbox.read("games/elo-by-depth.svg").contains("Strength against depth"));

    set_times(&sandbox, "searches", |row| [1.0, 3.0, 2.0][row / 140]);
    sandbox.run("report games searches --out games").fails(2, "games holds a run");
    let text = sandbox.run("report games searches --out both").succeeds();
    assert!(text.lines().next().unwrap().ends_with(": random; two."), "{text}");
    let elo: f64 = plain(&summary["engines"][1]["elo"]).parse().unwrap();
    let row = text.lines().find(|line| line.starts_with("two ")).unwrap();
    assert!(
        row.contains("2.00 s") && row.contains('%') && row.contains(&format!("{elo:+.1} ±")),
        "{row}"
    );
    assert!(text.contains("No finished measurement matches minimax:depth=1."), "{text}");
    assert!(sandbox.read("both/report.html").contains(sandbox.read("both/frontier.svg").trim()));
    sandbox.run("report searches searches").fails(1, "one run of measure and one of selfplay");
}

#[test]
fn the_chart_of_a_review_flags_a_mistake() {
    let sandbox = Sandbox::new();
    let start = "wb..bb/..b.w./bwwwwb/b.w.bw/b.w.bw/.w.... b";
    sandbox.write(
        "game.txt",
        format!("Pentago transcript, format 1\nStart: {start}\nMove 1: 1/3 4L\n"),
    );
    let review = &sandbox.json("replay game.txt --review --chart review.svg")[0]["review"];
    assert_eq!(review[0]["mark_is_proved"], true);
    assert!(sandbox.read("review.svg").lines().any(|line| line == "??"));
}
