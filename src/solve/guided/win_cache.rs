//! The wins that guided searches have proved.
//!
//! All turns of a board share one entry, so it also serves a later search from another root.

use bytemuck::Zeroable;

use super::Stance;
use super::table::SharedTable;
use crate::game::Board;
use crate::simd::Portable;
use crate::simd::rotations::{TurnKernel, Wide};
use crate::solve::rotation::Turning;
use crate::support::memory::OutOfMemory;

#[derive(Clone, Copy, Zeroable)]
struct Lesson {
    /// The turns of the standard board in which the attacker wins.
    won: [u64; 4],
    /// Some thread is searching it now.
    is_busy: bool,
}

/// Where the entry of a board is, and how the board lies to the one that the entry speaks of.
#[derive(Clone, Copy)]
pub(super) struct Topic {
    key: u64,
    to_standard: Turning,
}

impl Topic {
    #[inline(always)]
    pub fn of(board: Board, mover: Stance) -> Topic {
        let (key, to_standard) = Turning::to_standard(board);
        Topic { key: mover.mark(key), to_standard }
    }
}

pub(super) struct Lessons(SharedTable<Lesson>);

impl Lessons {
    pub fn new(bytes: usize) -> Result<Lessons, OutOfMemory> {
        SharedTable::new(bytes).map(Lessons)
    }

    /// The turns in which the attacker is known to win.
    pub fn recall(&self, topic: Topic) -> Wide {
        let won = self.0.get(topic.key).map_or_else(Wide::default, |lesson| Wide(lesson.won));
        topic.to_standard.after_each_of(won)
    }

    pub fn is_busy(&self, topic: Topic) -> bool {
        self.0.get(topic.key).is_some_and(|lesson| lesson.is_busy)
    }

    pub fn begin(&self, topic: Topic) {
        self.0.update(topic.key, &mut Lesson::zeroed(), |lesson| lesson.is_busy = true);
    }

    pub fn learn(&self, topic: Topic, won: Wide) {
        let won = topic.to_standard.inverse().after_each_of(won);
        self.0.update(topic.key, &mut Lesson::zeroed(), |lesson| {
            *lesson = Lesson { won: Portable.or(Wide(lesson.won), won).0, is_busy: false };
        });
    }
}
