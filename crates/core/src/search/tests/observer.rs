use super::*;

/// Counts what it sees, and checks that each node's value follows from its children's.
#[derive(Default)]
struct Auditor {
    /// The open nodes, each with the best that its children have given it.
    path: Vec<(Entrance, Score)>,
    counters: Counters,
}

impl Observer for Auditor {
    fn enter(&mut self, entrance: Entrance) {
        let by_ply = &mut self.counters.nodes_by_depth;
        by_ply.resize(by_ply.len().max(self.path.len() + 1), 0);
        by_ply[self.path.len()] += 1;
        self.counters.nodes_visited += 1;
        assert!(entrance.window.alpha <= entrance.window.beta);
        if let Some((parent, _)) = self.path.last() {
            let stones = parent.board.stone_count() + u8::from(entrance.action.cell().is_some());
            assert_eq!((entrance.board.stone_count(), entrance.depth), (stones, parent.depth - 1));
        }
        self.path.push((entrance, -Score::INFINITY));
    }

    fn leave(&mut self, Departure { score, reason, skipped }: Departure) {
        let (entrance, best_child) = self.path.pop().unwrap();
        match reason {
            Reason::Horizon => assert_eq!(entrance.depth, 0),
            Reason::AllMovesSearched => {
                assert!(score <= best_child && score <= entrance.window.beta)
            }
            Reason::Cutoff => {
                assert!(
                    score <= best_child && (score >= entrance.window.beta || score.is_decisive())
                );
                self.counters.cutoffs += 1;
            }
            _ => {}
        }
        assert!(reason == Reason::Cutoff || skipped.is_empty());
        if let Some((_, best)) = self.path.last_mut() {
            *best = (*best).max(if entrance.twist_pending { score } else { -score });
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
        let spelling = match round % 5 {
            0 => format!("{}:unit={unit}", ALGORITHMS[usize::from(round / 5 % 2)].name),
            _ => random_spelling(&mut random, &format!("unit={unit},threads=1")),
        };
        let limits = Limits { nodes: (round % 3 == 0).then_some(3000), ..Limits::default() };
        let task =
            Task { budget: Budget::new(&limits, &Stop::default()), ..task(&position, depth) };
        let mut auditor = Auditor::default();
        let [alone, watched] = [None, Some(&mut auditor as &mut dyn Observer)].map(|observer| {
            searcher(&spelling, CodePath::chosen()).unwrap().search(&task, observer)
        });
        let totals = |counters: &Counters| {
            (counters.nodes_visited, counters.cutoffs, counters.nodes_by_depth.clone())
        };
        assert!(auditor.path.is_empty());
        assert_eq!(totals(&auditor.counters), totals(&alone.counters), "{spelling} {position}");
        assert_eq!(
            (alone.line, alone.counters),
            (watched.line, watched.counters),
            "{spelling} {position}"
        );
    }
}
