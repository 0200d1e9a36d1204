//! What teaches in `pentago`: a game's session, records of games, hints, reviews, puzzles and traces,
//! the referee and the problems of `check`, and the answers to the page's questions. Bytes go in and
//! data comes out: it opens no file and knows no terminal, so it also runs in a browser.
//!
//! Depend on `pentago`. Nothing here is promised to stay.

pub mod answers;
pub mod bounded_solver;
pub mod check;
pub mod hint;
pub mod page;
pub mod picture;
pub mod play;
pub mod prose;
pub mod puzzle;
pub mod record;
pub mod review;
pub mod table;
pub mod tactics;
pub mod trace;
