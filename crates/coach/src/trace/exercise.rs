//! A small real tree to work alpha-beta through by hand, made from a seed.

use anyhow::{Result, bail};
use pentago_core::engine::EngineSpec;
use pentago_core::error::require;
use pentago_core::game::{Move, Position, Twist, draw};
use pentago_core::limits::Stop;
use pentago_core::random::Random;
use pentago_core::search::Reason;
use pentago_core::text::NoFiles;
use serde_json::json;

use super::label::View;
use super::parts::Parts;
use super::recording::{NodeId, Trace, TraceNode};
use super::{svg, text};
use crate::page;
use crate::prose::wrap;

/// Enough for lines to have begun, and too few for anyone to be near five.
const STONES: u8 = 6;
const MAX_LEAVES: usize = 81;
const MAX_TRIES: usize = 5000;

const TASK: &str = "Run alpha-beta from left to right, cutting off when α ≥ β. Values are for MAX. \
    At each inner node that you reach, give the window [α, β] on arrival and the value that it \
    returns: the best of the children that it searched. Strike out the moves that are cut off.";

#[derive(Clone, Copy)]
pub struct TreeSize {
    pub depth: u8,
    pub width: u8,
}

pub struct Exercise {
    seed: u64,
    /// Minimax's tree, which has every node.
    whole: Trace,
    answer: Trace,
    /// The alpha-beta search that gives the answer.
    engine: EngineSpec,
}

impl Exercise {
    /// The first tree of the seed that is instructive, on the given position or on random ones.
    pub fn new(
        seed: u64,
        position: Option<Position>,
        size: TreeSize,
        stop: &Stop,
    ) -> Result<Exercise> {
        let TreeSize { depth, width } = size;
        require!(
            depth >= 2
                && width >= 2
                && usize::from(width).saturating_pow(depth.into()) <= MAX_LEAVES,
            "an exercise has a depth and a width of 2 or more, and at most {MAX_LEAVES} leaves"
        );
        let mut random = Random::new(seed, 0);
        for _ in 0..MAX_TRIES {
            let position = position.unwrap_or_else(|| random.position(STONES));
            // A fixed order gives both algorithms the same tree, and can be written as a key.
            let mut cells = Vec::from_iter(position.board().empty().cells());
            random.shuffle(&mut cells);
            let moves = cells.iter().take((depth + width).into());
            let moves = moves.map(|&cell| Move::new(cell, Twist::ALL[random.below(8)]).token());
            let keys =
                format!("depth={depth},width={width},order={}", Vec::from_iter(moves).join(";"));
            let spec =
                |algorithm: &str| EngineSpec::parse(&format!("{algorithm}:{keys}"), &NoFiles);
            let trace = |spec: &EngineSpec| Trace::record(spec, &position, seed, usize::MAX, stop);
            let engine = spec("alphabeta")?;
            let (whole, answer) = (trace(&spec("minimax")?)?, trace(&engine)?);
            if whole.nodes.iter().all(|node| node.reason != Reason::GameOver)
                && is_instructive(&answer)
            {
                return Ok(Exercise { seed, whole, answer, engine });
            }
        }
        bail!("found no instructive tree here: try another position, or a larger tree")
    }

    /// The search that the exercise is about, and its position.
    pub fn into_search(self) -> (EngineSpec, Position) {
        (self.engine, self.answer.position)
    }

    fn title(&self) -> String {
        format!("Alpha-beta exercise {}", self.seed)
    }

    /// The sheet to fill in, and its answers.
    pub fn to_text(&self) -> [String; 2] {
        let whole = &self.whole;
        let describe = |id: NodeId| match &whole.nodes[id] {
            leaf if leaf.is_leaf() => format!("→ {}", whole.value_label(leaf, View::Max)),
            inner => format!("{} [____, ____] → ____", whole.level_label(inner)),
        };
        let task = wrap(TASK, 80).join("\n");
        let mut sheet = format!("{}\n{}\n{task}\n\n", self.title(), draw(&whole.position));
        text::outline(whole, 0, "", &describe, &mut sheet);
        [sheet, format!("{}: answers\n{}", self.title(), text::render(&self.answer, View::Max))]
    }

    pub fn to_svg(&self) -> [String; 2] {
        let (whole, answer) = (Parts::sheet(&self.whole), Parts::answers(&self.answer));
        let mut sheet = whole.under_title(&self.title());
        sheet.caption(TASK, false);
        whole.draw_all(&mut sheet);
        let mut answers = answer.under_title(&(self.title() + ": answers"));
        answer.draw_all(&mut answers);
        answers.caption(&svg::legend(&self.answer, View::Max), false);
        [sheet.finish(TASK), answers.finish(&self.answer.summary())]
    }

    pub fn to_page(&self) -> String {
        page::EXERCISE.render(&self.title(), &self.page_data())
    }

    /// What `web/exercise.js` reads.
    pub(crate) fn page_data(&self) -> serde_json::Value {
        let (whole, answer) = (&self.whole, &self.answer);
        // Each node of the whole tree as alpha-beta saw it, if it did.
        let mut seen: Vec<Option<&TraceNode>> = Vec::new();
        for node in &whole.nodes {
            let Some(parent) = node.parent else {
                seen.push(answer.nodes.first());
                continue;
            };
            let siblings = seen[parent].into_iter().flat_map(|parent| &parent.children);
            seen.push(
                siblings.map(|&id| &answer.nodes[id]).find(|seen| seen.action == node.action),
            );
        }
        let entry = |(node, seen): (&TraceNode, &Option<&TraceNode>)| {
            let answers = |seen: &TraceNode| {
                let window = if answer.is_max(seen) { seen.window } else { -seen.window };
                let [alpha, beta] = [window.alpha, window.beta].map(|end| answer.score_label(end));
                [alpha, beta, answer.value_label(seen, View::Max)]
            };
            json!({
                "parent": node.parent,
                "move": node.action.to_string(),
                "isLeaf": node.is_leaf(),
                "isMax": whole.is_max(node),
                "board": node.position.rows(),
                "answers": seen.map(answers),
            })
        };
        json!({
            "task": TASK,
            "nodes": Vec::from_iter(whole.nodes.iter().zip(&seen).map(entry)),
            "sheet": Parts::sheet(whole).pictures(TASK),
            "answers": Parts::answers(answer).pictures(&answer.summary()),
            "legend": svg::legend(answer, View::Max),
        })
    }
}

/// The best move is not the first, something is cut off on each side that can be, and no cutoff
/// rests on equal values, so that it does not matter whether a course cuts on `>` or on `≥`.
fn is_instructive(answer: &Trace) -> bool {
    let (nodes, root) = (&answer.nodes, &answer.nodes[0]);
    let cuts = || nodes.iter().filter(|node| !node.skipped.is_empty());
    let has_choice = root.children.len() > 2 || root.depth > 3;
    let sides = if root.depth > 2 && has_choice { &[false, true][..] } else { &[false] };
    let is_tie = |node: &TraceNode| node.reason == Reason::Cutoff && node.score == node.window.beta;
    !(has_choice && nodes[1].is_principal)
        && sides.iter().all(|&is_max| cuts().any(|node| answer.is_max(node) == is_max))
        && !nodes.iter().any(is_tie)
}
