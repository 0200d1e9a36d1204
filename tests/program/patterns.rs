//! Weights files that draw their own patterns.

use std::collections::BTreeSet;

use crate::common::{Sandbox, plain, repository};
use pentago::{Cell, Color, Engine, EngineSpec, Heuristic, Position};

/// `x` for the side to move, `o` for the other, or `.`.
type Grid = [[char; 6]; 6];
/// What a pattern asks of each row and column that it cares about.
type Demands = Vec<(usize, usize, char)>;

/// A key, a drawing, a side, a weight and a twist weight.
const PATTERNS: [(&str, &str, &str, i32, i32); 11] = [
    ("line", ".xx.", "both", 7, 3),
    ("line", "ox?x.", "mover", -11, 5),
    ("line", "?x", "opponent", 13, 0),
    ("line", "x??..o", "mover", 0, 17),
    ("block", "x?./?x?/??o", "both", 19, 23),
    ("block", "xx/.?", "both", 29, -2),
    ("block", "x../.../...", "opponent", 31, 1),
    ("board", "??????/?x??x?/??????/??????/?o????/??????", "both", 37, 41),
    ("board", "x?o/.??", "both", 4, 6),
    ("board", ".x..../....../??????/??????/??????/??????", "both", 43, 47),
    ("board", "x/?/?/x", "mover", 53, 9),
];

fn weights_file() -> String {
    let entry = |(key, drawing, side, weight, twist_weight)| {
        format!(
            "[[pattern]]\n{key} = '{drawing}'\nside = '{side}'\nweight = {weight}\ntwist_weight = {twist_weight}\n"
        )
    };
    PATTERNS.map(entry).concat()
}

/// Lays a drawing from every cell with its rows and columns running every way.
fn demands_of(key: &str, drawing: &str) -> Vec<Demands> {
    let steps =
        (0..9_isize).map(|index| (index / 3 - 1, index % 3 - 1)).filter(|&step| step != (0, 0));
    let steps = Vec::from_iter(steps.filter(|step| key == "line" || step.0 * step.1 == 0));
    let mut all = BTreeSet::new();
    for (start, &(down, right), turn) in (0..36).flat_map(|start| {
        steps.iter().flat_map(move |step| [1, -1].map(|turn| (start, step, turn)))
    }) {
        let mut laid = Vec::new();
        for (row, marks) in (0..).zip(drawing.split('/')) {
            laid.extend((0..).zip(marks.chars()).map(|(column, mark)| {
                (
                    start / 6 + column * down + row * turn * right,
                    start % 6 + column * right + row * turn * down,
                    mark,
                )
            }));
        }
        let fits = |&(row, column, _): &(isize, isize, char)| {
            (0..6).contains(&row)
                && (0..6).contains(&column)
                && (key != "block" || (row / 3, column / 3) == (start / 18, start % 6 / 3))
        };
        if laid.iter().all(fits) {
            let cared_for = laid.into_iter().filter(|cell| cell.2 != '?');
            let demands =
                cared_for.map(|(row, column, mark)| (row as usize, column as usize, mark));
            all.insert(Vec::from_iter(BTreeSet::from_iter(demands)));
        }
    }
    Vec::from_iter(all)
}

fn grid_for(position: &Position, side: Color) -> Grid {
    let mark = |stone: Color| if stone == side { 'x' } else { 'o' };
    let at = |row, column| position.stone(Cell::at(row, column).unwrap()).map_or('.', mark);
    std::array::from_fn(|row| std::array::from_fn(|column| at(row, column)))
}

fn twists_of(grid: Grid) -> Vec<Grid> {
    let mut all = Vec::new();
    for (top, left) in [(0, 0), (0, 3), (3, 0), (3, 3)] {
        let (mut one_way, mut other_way) = (grid, grid);
        for (row, column) in (0..9).map(|offset| (offset / 3, offset % 3)) {
            one_way[top + row][left + column] = grid[top + column][left + 2 - row];
            other_way[top + column][left + 2 - row] = grid[top + row][left + column];
        }
        all.extend([one_way, other_way]);
    }
    all
}

/// [`PATTERNS`] as the manual defines them.
struct NaiveMatcher([Vec<Demands>; PATTERNS.len()]);

impl NaiveMatcher {
    fn new() -> NaiveMatcher {
        NaiveMatcher(PATTERNS.map(|(key, drawing, ..)| demands_of(key, drawing)))
    }

    /// For each pattern, its count as the blocks lie and its count after a twist.
    fn counts(&self, position: &Position) -> Vec<[i32; 2]> {
        let counts = |(ways, (_, _, counted, ..)): (&Vec<Demands>, (_, _, &str, _, _))| {
            let matches = |grid: &Grid| {
                let is_met = |way: &&Demands| {
                    way.iter().all(|&(row, column, mark)| grid[row][column] == mark)
                };
                ways.iter().filter(is_met).count() as i32
            };
            let of = |side: Color, left_out_by: &str| {
                let grid = grid_for(position, side);
                let counts = [matches(&grid), twists_of(grid).iter().map(matches).sum()];
                if counted == left_out_by { [0, 0] } else { counts }
            };
            let (own, opposing) =
                (of(position.side_to_move(), "opponent"), of(!position.side_to_move(), "mover"));
            [own[0] - opposing[0], own[1] - opposing[1]]
        };
        self.0.iter().zip(PATTERNS).map(counts).collect()
    }
}

impl Heuristic for NaiveMatcher {
    fn evaluate(&self, position: &Position) -> i32 {
        let counts = self.counts(position).into_iter().zip(PATTERNS);
        counts
            .map(|([lying, twisted], (.., weight, twist_weight))| {
                lying * weight + twisted * twist_weight
            })
            .sum()
    }
}

fn search(spec: &EngineSpec, position: &Position) -> pentago::Analysis {
    Engine::new(spec).unwrap().search(position).unwrap()
}

#[test]
fn tables_and_explanations_agree_with_a_naive_matcher() {
    let (sandbox, naive) = (Sandbox::new(), NaiveMatcher::new());
    sandbox.write("p.toml", weights_file());
    let compiled = format!("minimax:depth=1,heuristic='{}'", sandbox.path("p.toml").display());
    let compiled: EngineSpec = compiled.parse().unwrap();
    let slow = compiled.clone().with_heuristic("naive", NaiveMatcher::new()).unwrap();
    let mut has_counted = [[false; 2]; PATTERNS.len()];
    for suite in ["opening", "middle", "late"] {
        for line in sandbox.json(&format!(
            "analyze --positions {suite} --engine minimax:depth=1,heuristic=p.toml --explain"
        )) {
            let position: Position = plain(&line["position"]).parse().unwrap();
            let counts = naive.counts(&position).concat();
            let explained =
                line["terms"].as_array().unwrap().iter().map(|term| term["count"].clone());
            assert_eq!(Vec::from_iter(explained), counts, "{position}");
            has_counted
                .as_flattened_mut()
                .iter_mut()
                .zip(counts)
                .for_each(|(has, count)| *has |= count != 0);

            let (found, expected) = (search(&compiled, &position), search(&slow, &position));
            assert_eq!(
                (found.value, found.best_move),
                (expected.value, expected.best_move),
                "{position}"
            );
        }
    }
    assert_eq!(has_counted, [[true; 2]; PATTERNS.len()]);
}

fn values(sandbox: &Sandbox, suite: &str, engine: &str) -> Vec<String> {
    let found = sandbox.json(&format!("analyze --positions {suite} --engine {engine}"));
    found.iter().map(|line| plain(&line["value"])).collect()
}

#[test]
fn patterns_can_spell_the_line_terms() {
    let sandbox = Sandbox::new();
    sandbox.write("terms.toml", "lines = [0, 0, 0, 9]\ntwist_lines = [0, 0, 0, 4]");
    let entry = |line| format!("[[pattern]]\nline = '{line}'\nweight = 9\ntwist_weight = 4\n");
    sandbox.write("drawn.toml", ["xxxx.", "xxx.x", "xx.xx"].map(entry).concat());
    let values = |file| values(&sandbox, "hard", &format!("alphabeta:depth=1,heuristic={file}"));
    assert_eq!(values("drawn.toml"), values("terms.toml"));
}

#[test]
#[ignore = "slow"]
fn symmetry_changes_no_value() {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", weights_file());
    assert_eq!(
        values(&sandbox, "opening", "pvs:depth=3,heuristic=p.toml,hash=1,symmetry=on"),
        values(&sandbox, "opening", "alphabeta:depth=3,heuristic=p.toml")
    );
}

#[test]
fn a_run_keeps_its_patterns_in_a_form_that_reads_back() {
    let sandbox = Sandbox::with_copy_of(&repository("tests/formats/v1-patterns"));
    let stored = "weights-cb93fd6b05c327ca.toml";
    for (file, folder) in [("written.toml", "first"), (stored, "second")] {
        let engine = format!("alphabeta:depth=1,heuristic={file}");
        assert_eq!(values(&sandbox, "middle", &engine).join(" "), "1676 1630 264 153 945");
        sandbox
            .run(&format!("measure --positions late --engine {engine} --out {folder}"))
            .succeeds();
        assert_eq!(sandbox.read(&format!("{folder}/{stored}")), sandbox.read(stored));
    }
}

#[test]
fn tune_fits_the_weights_of_patterns() {
    let sandbox = Sandbox::new();
    let entry = |line| format!("[[pattern]]\nname = '{line}'\nline = '{line}'\nweight = 0\n");
    sandbox.run("selfplay --engine alphabeta:depth=2 --engine alphabeta:depth=2,heuristic=cells --games 400 --out games").succeeds();
    sandbox.write("zero.toml", [".xx..", "ooo.."].map(entry).concat());
    sandbox.run("tune --heuristic zero.toml --games games --out fitted.toml").succeeds();
    let found = sandbox
        .json("analyze --position start --engine pvs:depth=1,heuristic=fitted.toml --explain");
    let weights = found[0]["terms"].as_array().unwrap().iter();
    let signs =
        weights.map(|term| (plain(&term["term"]), term["weight"].as_i64().unwrap().signum()));
    assert_eq!(Vec::from_iter(signs), [(".xx..".to_owned(), 1), ("ooo..".to_owned(), -1)]);
}

#[test]
fn slips_are_refused_with_their_line() {
    let sandbox = Sandbox::new();
    for (entry, message) in [
        ("line = 'x w'\nweight = 1", "line 7: row 1 of the drawing has 'w'"),
        ("weight = 1\nblock = '''\nxx.\n- - -\n'''", "line 8: row 2 of the drawing has '-'"),
        ("block = 'xx./x.'\nweight = 1", "line 7: row 2 of the drawing is 2 wide"),
        ("line = '???'\nweight = 1", "line 7: the drawing needs an x"),
        (
            "block = 'xxxx'\nweight = 1",
            "line 6: this pattern is 1 by 4 cells, and a block is 3 by 3",
        ),
        ("line = 'x/x'\nweight = 1", "line 6: this pattern is 2 by 1 cells"),
        ("line = 'xx'", "line 6: this pattern needs a weight"),
        ("weight = 1", "line 6: a pattern takes one drawing"),
        ("line = 'xx'\nboard = 'xx'\nweight = 1", "line 6: a pattern takes one drawing"),
        ("line = 'xo'\nweight = 1", "line 6: this pattern looks the same to both sides"),
        ("line = 'xx'\nweight = 30001", "line 8: the pattern has the weight 30001"),
        (
            "line = 'xx'\nweight = 1.5",
            "line 8: invalid type: floating point `1.5`, expected a whole",
        ),
        ("line = 'xx'\nside = 'white'", "line 8: side is both, mover or opponent"),
        ("line = 'xx'\nwieght = 1", "line 8: unknown key \"wieght\""),
        ("line = 'xx'\nweight = 1\ntempo = 3", "belongs above the first [[pattern]]"),
        ("line = 'xx'\ntwist_weight = 30000", "would be taken for a win"),
    ] {
        sandbox.write(
            "p.toml",
            format!("[[pattern]]\nline = 'x.'\nweight = 1\n\n\n[[pattern]]\n{entry}\n"),
        );
        sandbox
            .run("analyze --position start --engine pvs:depth=1,heuristic=p.toml")
            .fails(1, message);
    }
    sandbox.write("p.toml", "[pattern]\nline = 'xx'\nweight = 1\n");
    sandbox
        .run("analyze --position start --engine pvs:heuristic=p.toml")
        .fails(1, "double brackets");
}
