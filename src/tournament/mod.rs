//! Games between engines: who plays whom, and what the results show.

mod comparison;
mod experiment;
mod forfeits;
mod library_match;
mod numbering;
mod openings;
mod presentation;
mod rating_list;
mod ratings;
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
pub(crate) use schedule::{Format, Schedule};
pub(crate) use sprt::Sprt;
pub(crate) use standings::Standings;
