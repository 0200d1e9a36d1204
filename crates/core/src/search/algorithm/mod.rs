//! The table of tree searches. Specs, help and the test against minimax all follow from it.

mod alphabeta;
mod minimax;
mod mtdf;
mod pvs;
mod sss;

pub(super) use self::alphabeta::alphabeta;
use self::minimax::minimax;
use self::mtdf::mtdf;
use self::pvs::pvs;
use self::sss::sss;
use crate::game::Score;
use crate::search::action::Window;
use crate::search::settings::Style;
use crate::search::technique::Settings;
use crate::search::tree::{Depth, Tree};
use crate::simd::Node;

algorithms! {
    |tree, root, depth, alpha, beta, guess|
    // Name, default plies, style, help => how it searches the root.
    "minimax", 3, Unpruned, "the textbook algorithm, which looks at everything"
        => minimax(tree, root, depth);
    "alphabeta", 4, Textbook, "minimax with cutoffs when alpha >= beta"
        => alphabeta(tree, root, depth, alpha, beta);
    "pvs", 5, Tuned, "principal-variation search, with the usual techniques on"
        => pvs(tree, root, depth, alpha, beta);
    "mtdf", 5, NullWindows, "MTD(f), with the usual techniques on"
        => mtdf(tree, root, depth, guess);
    "sss", 5, NullWindows, "SSS* as null-window passes, with the usual techniques on"
        => sss(tree, root, depth);
    "fastest", 7, Tuned, "the quickest way to minimax's value; it may change between releases"
        with bulk = true with etc = true with aspiration = true with undo = true
        => pvs(tree, root, depth, alpha, beta);
}

/// The search of `best`. Its margins are in the points of a network.
pub(crate) static SELECTIVE: Algorithm = Algorithm {
    name: "pvs",
    default_plies: 8,
    style: Style::Tuned,
    help: "",
    defaults: || Settings {
        instant_wins: true,
        beam: true,
        beam_width: 3,
        beam_gap: 110,
        deeper_hits: true,
        batch: false,
        hashed_batch: true,
        history: false,
        futility: true,
        futility_depth: 36,
        futility_margin: 32,
        futility_base: 120,
        futility_guard: false,
        reductions: true,
        reductions_after: 1,
        reductions_plies: 0,
        reductions_growth: 82,
        ..Settings::of(Style::Tuned)
    },
};

#[derive(Debug)]
pub struct Algorithm {
    pub name: &'static str,
    /// The depth of a search that is given no limit. It answers within about a second.
    pub default_plies: u8,
    pub style: Style,
    pub help: &'static str,
    pub(super) defaults: fn() -> Settings,
}

macro_rules! algorithms {
    (
        |$tree:ident, $root:ident, $depth:ident, $alpha:ident, $beta:ident, $guess:ident|
        $(
            $name:literal, $plies:literal, $style:ident, $help:literal
            $(with $key:ident = $value:literal)* => $search:expr;
        )+
    ) => {
        pub static ALGORITHMS: &[Algorithm] = &[
            $(Algorithm {
                name: $name, default_plies: $plies, style: Style::$style, help: $help,
                defaults: || Settings { $($key: $value,)* ..Settings::of(Style::$style) },
            }),+
        ];

        impl Algorithm {
            /// Searches the root to one depth. `guess` is the score that is expected.
            pub(in crate::search) fn search<T: Tree>(
                &self,
                $tree: &mut T,
                $root: &Node,
                $depth: Depth,
                Window { alpha: $alpha, beta: $beta }: Window,
                $guess: Score,
            ) -> Score {
                $(
                    if const { !T::IS_PLAIN || !Style::$style.is_tuned() } {
                        if self.name == $name {
                            return $search;
                        }
                    }
                )+
                unreachable!("{} is never given the plain tree", self.name)
            }
        }
    };
}
use algorithms;
