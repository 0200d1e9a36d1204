//! Games between engines: who plays whom, the referee, and what the results show.

mod comparison;
mod experiment;
mod forfeits;
mod library_match;
mod numbering;
mod openings;
mod presentation;
mod rating_list;
mod ratings;
mod referee;
mod schedule;
mod sprt;
mod standings;
mod statistics;
mod summary;
#[cfg(test)]
mod tests;
mod totals;
mod verdict;

pub(crate) use comparison::compare;
pub(crate) use experiment::{Tournament, TournamentFile, check_size};
pub use library_match::{MatchResult, play_match};
pub(crate) use numbering::GameNumbering;
pub(crate) use presentation::report;
pub(crate) use rating_list::{RatedEngine, RatingList};
pub(crate) use referee::{PlayedGame, Referee, jobs_within_memory};
pub(crate) use schedule::{Format, Schedule};
pub(crate) use sprt::Sprt;
pub(crate) use standings::Standings;
