//! `random`: a random cell and a random twist.

use std::sync::Arc;

use super::kind::{Kind, NAME, Plan};
use super::player::{Analysis, Player, Request};
use crate::error::Error;
use crate::game::Value;
use crate::random::Random;
use crate::search::Counters;

pub(super) fn kind() -> Kind {
    let plan = || Plan { uses_chance: true, ..Plan::new(|_| Ok(RandomPlayer { seed: 0 })) };
    Kind {
        name: "random",
        help: "a random cell and twist",
        keys: vec![NAME],
        plan: Arc::new(move |_| Ok(plan())),
    }
}

struct RandomPlayer {
    seed: u64,
}

impl Player for RandomPlayer {
    fn choose(&mut self, request: &Request) -> Result<Analysis, Error> {
        let mut random = Random::for_position(self.seed, request.position);
        let mv = random.legal_move(request.position).expect("an unfinished game has a move");
        Ok(Analysis::new(mv, Value::Estimate(0), 0, Counters::default()))
    }

    fn new_game(&mut self, seed: u64) {
        self.seed = seed;
    }
}
