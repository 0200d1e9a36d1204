//! A game with what a file says about its players.

use pentago_core::game::{Color, Game, Outcome};

use super::names::Names;

const ANONYMOUS: [&str; 2] = ["White", "Black"];

/// Who plays a side, where the file says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Role {
    Person,
    /// With its name and settings, if the file gives them.
    Engine(Option<String>),
    Unknown,
}

pub struct Record {
    pub game: Game,
    pub names: Names,
    /// Indexed by colour.
    pub roles: [Role; 2],
    pub seed: Option<u64>,
    /// The side that resigned or forfeited, and how to say so.
    pub concession: Option<(Color, String)>,
    /// How many boards the file shows. They all agree with the moves.
    pub boards_checked: usize,
    /// What was assumed or passed over in reading the file.
    pub notes: Vec<String>,
}

impl Record {
    pub fn anonymous(game: Game) -> Record {
        Record {
            game,
            names: Names(ANONYMOUS.map(str::to_owned)),
            roles: [Role::Unknown, Role::Unknown],
            seed: None,
            concession: None,
            boards_checked: 0,
            notes: Vec::new(),
        }
    }

    /// The result on the board, or else by a resignation or a forfeit.
    pub fn outcome(&self) -> Option<Outcome> {
        let conceded = self.concession.as_ref().map(|&(loser, _)| Outcome::Win(!loser));
        self.game.position().outcome().or(conceded)
    }

    /// Says who won and why, if the game is over.
    pub fn result(&self) -> Option<String> {
        let concession = self.concession.as_ref().map(|(loser, how)| (*loser, how.as_str()));
        self.names.result(&self.game, concession)
    }

    pub fn is_anonymous(&self) -> bool {
        self.names.0 == ANONYMOUS
    }
}
