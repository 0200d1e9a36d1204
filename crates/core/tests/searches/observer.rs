use super::*;

/// Counts what it sees, and checks that each node's value follows from its children's.
#[derive(Default)]
struct Auditor {
    /// The open nodes, each with the best that its children have given it.
    path: Vec<(NodeEntry, Score)>,
    counters: Counters,
}

impl Observer for Auditor {
    fn enter(&mut self, entry: NodeEntry) {
        let by_ply = &mut self.counters.nodes_by_depth;
        by_ply.resize(by_ply.len().max(self.path.len() + 1), 0);
        by_ply[self.path.len()] += 1;
        self.counters.nodes_visited += 1;
        assert!(entry.window.alpha <= entry.window.beta);
        if let Some((parent, _)) = self.path.last() {
            let stones = parent.board.stone_count() + u8::from(entry.action.cell().is_some());
            // In steps, a stone with no twist after it stands for both of them.
            let is_undoing = entry.action.twist().is_none() && !entry.twist_pending;
            assert_eq!(entry.board.stone_count(), stones);
            assert!(
                entry.depth + 1 == parent.depth || is_undoing && entry.depth + 2 == parent.depth
            );
        }
        self.path.push((entry, -Score::INFINITY));
    }

    fn leave(&mut self, NodeExit { score, reason, skipped }: NodeExit) {
        let (entry, best_child) = self.path.pop().unwrap();
        match reason {
            Reason::Horizon => assert_eq!(entry.depth, 0),
            Reason::AllMovesSearched => {
                assert!(score <= best_child && score <= entry.window.beta)
            }
            Reason::Cutoff => {
                assert!(score <= best_child && (score >= entry.window.beta || score.is_decisive()));
                self.counters.cutoffs += 1;
            }
            _ => {}
        }
        assert!(reason == Reason::Cutoff || skipped.is_empty());
        if let Some((_, best)) = self.path.last_mut() {
            *best = (*best).max(if entry.twist_pending { score } else { -score });
        }
    }
}

#[test]
fn an_observer_sees_every_node_and_changes_nothing() {
    let mut random = Random::new(14, 0);
    for round in 0..200 {
        let position = random.position(round % 36);
        let (unit, depth) =
            [("ply", 2 + position.stone_count() / 24), ("step", 4)][random.below(2)];
        let spec_text = match round % 5 {
            0 => format!("{}:unit={unit}", ALGORITHMS[usize::from(round / 5 % 2)].name),
            _ => random_spec(&mut random, &format!("unit={unit},threads=1")),
        };
        let limits = Limits { nodes: (round % 3 == 0).then_some(3000), ..Limits::default() };
        let task =
            SearchTask { budget: Budget::new(&limits, &Stop::default()), ..task(&position, depth) };
        let mut auditor = Auditor::default();
        let [alone, watched] = [None, Some(&mut auditor as &mut dyn Observer)].map(|observer| {
            searcher(&spec_text, CodePath::chosen()).unwrap().search(&task, observer)
        });
        let totals = |counters: &Counters| {
            (counters.nodes_visited, counters.cutoffs, counters.nodes_by_depth.clone())
        };
        assert!(auditor.path.is_empty());
        assert_eq!(totals(&auditor.counters), totals(&alone.counters), "{spec_text} {position}");
        assert_eq!(
            (alone.line, alone.counters),
            (watched.line, watched.counters),
            "{spec_text} {position}"
        );
    }
}
