//! Players that are written in another crate.

use std::sync::Arc;

use super::kind::{DEPTH, Kind, NAME, NODES, Plan, Source, TIME};
use super::player::{Analysis, Player, Request};
use super::registry;
use crate::error::Error;
use crate::spec_text::{Key, SpecText, check_word};

/// The `key=value` pairs of the spec that a [`Player`] is started from.
#[derive(Clone, Debug)]
pub struct Keys(SpecText);

impl Keys {
    /// The value of one of the player's own keys, if the spec gives it.
    pub fn get<T: std::str::FromStr<Err: std::fmt::Display>>(
        &self,
        key: &str,
    ) -> Result<Option<T>, Error> {
        self.0.parse_with(key, str::parse).map_err(Error)
    }
}

/// Makes `name` an algorithm in every spec that this process reads from now on.
///
/// It takes `depth`, `nodes`, `time`, `name` and its own `keys`. `start` is called for each engine
/// that is needed, on any thread. Names and keys are words in lower case, and a name that is
/// already known is taken over.
///
/// ```
/// # use pentago_core as pentago;
/// use pentago::{Analysis, Color, Counters, Engine, Error, Player, Position, Request, Value};
///
/// struct First;
///
/// impl Player for First {
///     fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
///         let mv = request.position().legal_moves()[0];
///         Ok(Analysis::new(mv, Value::Estimate(0), 0, Counters::default()))
///     }
/// }
///
/// pentago::register_player("first", &[], |_| Ok(First))?;
/// let found = Engine::new(&"first".parse()?)?.search(&Position::start(Color::White))?;
/// assert_eq!(found.best_move.to_string(), "1/1 1L");
/// # Ok::<(), Error>(())
/// ```
pub fn register_player<P: Player + 'static>(
    name: &'static str,
    keys: &[&'static str],
    start: impl Fn(&Keys) -> Result<P, Error> + Send + Sync + 'static,
) -> Result<(), Error> {
    keys.iter().copied().chain([name]).try_for_each(check_word).map_err(Error)?;
    let start = Arc::new(start);
    let plan = move |source: &Source| {
        let (start, keys) = (Arc::clone(&start), Keys(source.spec_text.clone()));
        Ok(Plan::new(move |_| Ok(CustomPlayer(Box::new(start(&keys).map_err(|error| error.0)?)))))
    };
    let own_keys = keys.iter().map(|key| Key::new(key, "VALUE", "", ""));
    let kind = Kind {
        name,
        help: "a player that this program has registered",
        keys: [DEPTH, NODES, TIME].into_iter().chain(own_keys).chain([NAME]).collect(),
        plan: Arc::new(plan),
    };
    registry::add(kind);
    Ok(())
}

/// Keeps the clock for a registered player, and checks its answer.
pub(super) struct CustomPlayer(pub Box<dyn Player>);

impl Player for CustomPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let timed = request.limits.time.map(|time| request.stop.after(time));
        let request = Request { stop: timed.as_ref().unwrap_or(request.stop), ..*request };
        let found = self.0.choose(&request)?;
        let reached_depth =
            request.depth().is_none() || !request.should_stop(found.counters.nodes_visited);
        let written = found.best_move.to_string();
        let found = Analysis { reached_depth, ..found }.checked_in(request.position, &written);
        found.map_err(|fault| Error(fault.into()))
    }

    fn new_game(&mut self, seed: u64) {
        self.0.new_game(seed);
    }
}
