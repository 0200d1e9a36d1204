//! Running totals of a tournament, in bounded memory however many games it has.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use pentago_core::game::{Color, Outcome};
use pentago_core::text::name_key;

use super::numbering::{GameNumbering, GameSlot};
use super::ratings::{Ratings, Results};
use super::schedule::Schedule;
use super::sprt::Hypothesis;
use super::totals::EngineTotals;
use crate::run::{GameEnd, GameRow, LogRow, Manifest, read_rows};

/// How many pairs of games are remembered, so that repeats of them are recognised.
const MAX_REMEMBERED: usize = 3_000_000;
/// How many forfeits of one engine are printed as they happen.
const MAX_NOTICES: u64 = 3;

/// A set of game numbers, a bit each.
#[derive(Clone, Default)]
pub(crate) struct GameSet(Vec<u64>);

impl GameSet {
    pub fn contains(&self, number: u64) -> bool {
        self.0.get((number / 64) as usize).is_some_and(|word| word >> (number % 64) & 1 == 1)
    }

    fn insert(&mut self, number: u64) {
        let word = (number / 64) as usize;
        self.0.resize(self.0.len().max(word + 1), 0);
        self.0[word] |= 1 << (number % 64);
    }
}

/// The results between two engines, from the side of the first.
#[derive(Clone, Copy, Default)]
pub(super) struct Pairing {
    pub engines: (usize, usize),
    /// Losses, ties and wins.
    pub games: [u64; 3],
    /// Complete pairs by their half points.
    pub pairs: [u64; 5],
    /// Those that repeat no earlier pair. Only they are evidence.
    pub distinct: [u64; 5],
    /// The distinct pairs in which nobody forfeited.
    pub played_out: [u64; 5],
}

impl Pairing {
    /// The same from the side of the second.
    pub fn mirrored(mut self) -> Pairing {
        self.games.reverse();
        self.pairs.reverse();
        self.distinct.reverse();
        self.played_out.reverse();
        Pairing { engines: (self.engines.1, self.engines.0), ..self }
    }
}

/// What a pair needs to know of one of its games.
struct HalfPair {
    half_points: usize,
    is_forfeit: bool,
    fingerprint: u64,
}

pub(crate) struct Standings {
    pub(super) schedule: Schedule,
    pub(super) pairings: Vec<Pairing>,
    pub(super) engines: Vec<EngineTotals>,
    /// The losses, ties and wins of the side that moved first after the opening.
    pub(super) first_mover: [u64; 3],
    /// In the order of [`GameEnd::ALL`].
    pub(super) endings: [u64; GameEnd::ALL.len()],
    numbering: GameNumbering,
    played: GameSet,
    pub(super) rounds: u64,
    /// Each game whose partner has not come yet, by its pair.
    unpaired: HashMap<u64, HalfPair>,
    fingerprints: HashSet<u64>,
    decision: Option<Hypothesis>,
}

impl Standings {
    pub fn new(schedule: &Schedule) -> Standings {
        let pairing = |engines| Pairing { engines, ..Pairing::default() };
        Standings {
            schedule: schedule.clone(),
            pairings: schedule.pairings().into_iter().map(pairing).collect(),
            engines: vec![EngineTotals::default(); schedule.names.len()],
            first_mover: [0; 3],
            endings: Default::default(),
            numbering: GameNumbering::new(schedule),
            played: GameSet::default(),
            rounds: 0,
            unpaired: HashMap::new(),
            fingerprints: HashSet::new(),
            decision: None,
        }
    }

    /// The standings of the run in a folder.
    pub fn read(folder: &Path, manifest: &Manifest) -> Result<Standings> {
        let schedule = Schedule::of(manifest).with_context(|| folder.display().to_string())?;
        let mut standings = Standings::new(&schedule);
        read_rows(&folder.join(GameRow::FILE), |row| standings.add(&row))?;
        Ok(standings)
    }

    /// Counts a game, unless it is not one of this run's or has been counted.
    pub fn add(&mut self, row: &GameRow) -> Result<()> {
        let GameSlot { pair, round, engines } = self.place(row)?;
        self.played.insert(row.number);
        self.rounds = self.rounds.max(round + 1);

        let (end, first) = (GameEnd::of(&row.game), row.game.start().side_to_move());
        let outcome = row.outcome();
        let half_points = |color: Color| match outcome {
            Outcome::Tie => 1,
            Outcome::Win(winner) => 2 * usize::from(winner == color),
        };
        for color in Color::BOTH {
            let totals = &mut self.engines[engines[color.index()]];
            let moves = (row.game.moves().len() as u64 + u64::from(color == first)) / 2;
            totals.add_game(half_points(color), moves, row.efforts[color.index()]);
            if end == GameEnd::Forfeit && half_points(color) == 0 {
                totals.add_forfeit(row);
            }
        }
        self.first_mover[half_points(first)] += 1;
        self.endings[end.index()] += 1;

        ensure!(
            self.unpaired.len() < MAX_REMEMBERED,
            "more than the limit of {MAX_REMEMBERED} games lack the other game of their pair"
        );
        let [white, black] = engines;
        let game = HalfPair {
            half_points: half_points(if white < black { Color::White } else { Color::Black }),
            is_forfeit: end == GameEnd::Forfeit,
            fingerprint: row.fingerprint(engines),
        };
        self.add_to_pairing((white.min(black), white.max(black)), pair, game);
        Ok(())
    }

    fn place(&self, row: &GameRow) -> Result<GameSlot> {
        let number = row.number;
        let slot =
            self.numbering.slot(number).with_context(|| format!("there is no game {number}"))?;
        ensure!(!self.played.contains(number), "game {number} is there twice");
        let [white, black] = slot.engines.map(|engine| &self.schedule.names[engine]);
        let is_named = |name: &str, side: usize| {
            name == row.names[side] || name_key(name) == name_key(&row.names[side])
        };
        ensure!(
            is_named(white, 0) && is_named(black, 1),
            "game {number} of this run is {white} against {black}"
        );
        Ok(slot)
    }

    fn add_to_pairing(&mut self, engines: (usize, usize), pair: u64, game: HalfPair) {
        let index = self.pairings.partition_point(|pairing| pairing.engines < engines);
        let pairing = &mut self.pairings[index];
        pairing.games[game.half_points] += 1;
        let Some(partner) = self.unpaired.remove(&pair) else {
            self.unpaired.insert(pair, game);
            return;
        };
        let half_points = game.half_points + partner.half_points;
        pairing.pairs[half_points] += 1;
        let fingerprint = game.fingerprint ^ partner.fingerprint;
        if self.fingerprints.contains(&fingerprint) {
            return;
        }
        if self.fingerprints.len() < MAX_REMEMBERED {
            self.fingerprints.insert(fingerprint);
        }
        pairing.distinct[half_points] += 1;
        pairing.played_out[half_points] += u64::from(!game.is_forfeit && !partner.is_forfeit);
        self.decision = self.schedule.sprt.and_then(|sprt| sprt.decide(&pairing.distinct));
    }

    /// A message about a forfeit that has just been added, if it is among its engine's first few.
    pub fn forfeit_notice(&self, row: &GameRow) -> Option<String> {
        let side = row.game.position().side_to_move().index();
        let loser = self.numbering.slot(row.number)?.engines[side];
        let ending = match self.engines[loser].forfeits() {
            _ if GameEnd::of(&row.game) != GameEnd::Forfeit => return None,
            ..MAX_NOTICES => "",
            MAX_NOTICES => " (any more will be in the report)",
            _ => return None,
        };
        let (number, name, reason) = (row.number, &row.names[side], &row.forfeit_reason);
        Some(format!("game {number}: {name} forfeits: {reason}{ending}"))
    }

    pub fn played(&self) -> &GameSet {
        &self.played
    }

    /// How many games are still to be played, with this many for each pairing.
    pub fn unplayed(&self, games: u64) -> u64 {
        let begun = self.numbering.numbers(games.min(self.games_per_pairing()));
        self.numbering.count(games)
            - begun.filter(|&number| self.played.contains(number)).count() as u64
    }

    pub fn game_count(&self) -> u64 {
        self.first_mover.iter().sum()
    }

    /// How many games each pairing has, once the last round that was begun is complete.
    pub fn games_per_pairing(&self) -> u64 {
        2 * self.rounds
    }

    pub fn sprt_decision(&self) -> Option<Hypothesis> {
        self.decision
    }

    /// The games that the rounds so far lack.
    pub(super) fn missing_games(&self) -> u64 {
        self.games_per_pairing() * self.pairings.len() as u64 - self.game_count()
    }

    pub(super) fn repeated_games(&self) -> u64 {
        let repeats = |pairing: &Pairing| {
            pairing.pairs.iter().sum::<u64>() - pairing.distinct.iter().sum::<u64>()
        };
        2 * self.pairings.iter().map(repeats).sum::<u64>()
    }

    /// The match of one engine against another, if they have one.
    pub(super) fn between(&self, engine: usize, opponent: usize) -> Option<Pairing> {
        let (pairings, engines) = (&self.pairings, (engine.min(opponent), engine.max(opponent)));
        let index = pairings.binary_search_by_key(&engines, |pairing| pairing.engines).ok()?;
        Some(if engine < opponent { pairings[index] } else { pairings[index].mirrored() })
    }

    pub(super) fn ratings(&self, baseline: Option<&str>) -> Ratings {
        let is_baseline = |name: &String| baseline.map(name_key) == Some(name_key(name));
        let baseline = self.schedule.names.iter().position(is_baseline);
        Ratings::fit(self.engines.len(), &self.results(|pairing| pairing.distinct), baseline)
    }

    /// Each pairing's engines, with one of its counts of pairs.
    pub(super) fn results(&self, pairs: fn(&Pairing) -> [u64; 5]) -> Vec<Results> {
        self.pairings.iter().map(|pairing| (pairing.engines, pairs(pairing))).collect()
    }
}
