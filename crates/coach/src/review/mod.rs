//! A game's moves judged one by one, with what punishes each mistake and what was better.

mod game_review;
mod json;
mod judge;
mod judgement;

pub use game_review::{Mistake, Retry, Review, ReviewedMove};
pub use judge::Line;
pub use judgement::Standing;
pub(crate) use judgement::{Assessment, Turn};
