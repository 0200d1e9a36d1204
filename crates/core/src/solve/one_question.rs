//! One step of a sweep that answers only one question, so that a vector holds two positions.

use bytemuck::{cast, cast_slice};

use super::fives::Ranks;
use super::level::{Children, SweepLevel, SweepQuestion, Tile};
use super::packing::{Halves, Packer, new_halves};
use super::pages::{OutOfPages, PAGE_LENGTH, Pages, Pool};
use super::shape::{BUNDLE, Indices, MOST_CELLS};
use crate::simd::Cpu;
use crate::simd::rotations::{Bits, Wide};

/// The number of vectors in a bundle.
const PAIRS: usize = BUNDLE / 2;

/// One thread's buffers for the tile that it is computing.
pub(super) struct OneQuestion {
    question: SweepQuestion,
    /// For each position, the rotations in which the last mover succeeds with no five on the board.
    quiet: Box<Halves>,
    inner_children: Box<Halves>,
    packer: Packer,
}

impl OneQuestion {
    pub fn new(question: SweepQuestion) -> OneQuestion {
        OneQuestion {
            question,
            quiet: new_halves(),
            inner_children: new_halves(),
            packer: Packer::new(),
        }
    }

    /// Computes a tile from its own values and its group's on the level below.
    pub fn compute<C: Cpu>(
        &mut self,
        level: &SweepLevel<C>,
        tile: Tile,
        below: &Pages,
        group: &[Pages],
    ) {
        for (copy, page) in self.inner_children.chunks_mut(2 * PAGE_LENGTH).zip(below) {
            copy.copy_from_slice(cast_slice(*page));
        }
        let children = Children { inner: &*self.inner_children, outer: group };
        level.cpu.enter_with(
            &mut *self.quiet,
            #[inline(always)]
            |quiet| level.fill_quiet(tile, self.question, &children, quiet),
        );
    }

    /// Writes the values of the current tile to `pages`.
    pub fn write<'w, C: Cpu>(
        &self,
        level: &SweepLevel<C>,
        tile: Tile,
        pages: &mut Pages<'w>,
        pool: &Pool<'w>,
    ) -> Result<(), OutOfPages> {
        pool.resize(pages, tile.shape.size.div_ceil(2))?;
        level.cpu.enter(
            #[inline(always)]
            || level.complete(tile, self.question, &self.quiet, pages),
        );
        Ok(())
    }

    /// Writes the current tile to `pages` in packed form.
    pub fn pack<'w>(
        &mut self,
        cpu: impl Cpu,
        tile: Tile,
        pages: &mut Pages<'w>,
        pool: &Pool<'w>,
    ) -> Result<(), OutOfPages> {
        cpu.enter(
            #[inline(always)]
            || self.packer.pack(cpu, &self.quiet, tile.shape.size, pages, pool),
        )
    }

    /// Replaces a packed tile by its values.
    pub fn unpack<'w, C: Cpu>(
        &mut self,
        level: &SweepLevel<C>,
        tile: Tile,
        pages: &mut Pages<'w>,
        pool: &Pool<'w>,
    ) -> Result<(), OutOfPages> {
        level.cpu.enter(
            #[inline(always)]
            || self.packer.unpack(level.cpu, pages, tile.shape.size, &mut self.quiet),
        );
        self.write(level, tile, pages, pool)
    }
}

impl<C: Cpu> SweepLevel<C> {
    /// Like [`Self::fill`], but computes only the successes with no five on the board.
    #[inline(always)]
    fn fill_quiet(
        &self,
        tile: Tile,
        question: SweepQuestion,
        children: &Children<Halves>,
        quiet: &mut Halves,
    ) {
        let (cpu, shape, fives) = (self.cpu, tile.shape, self.fives(tile));
        let unrefuted = self.refuted_without_a_reply(self.tie_suffices(question));
        let mut inner_moves = shape.children[1 - self.last()].as_slice();
        let mut streams = [[&[Wide([0; 4]); PAGE_LENGTH]; 2]; MOST_CELLS];
        let mut bundles = quiet.as_chunks_mut::<2>().0.as_chunks_mut::<PAIRS>().0.iter_mut();
        for (number, ranks) in shape.ranks.chunks(PAGE_LENGTH / PAIRS).enumerate() {
            let streams = self.streams(tile, children.outer, number, &mut streams);
            for (bundle, (ranks, pairs)) in ranks.iter().zip(&mut bundles).enumerate() {
                let mut refuted: [_; PAIRS] = self.outer_replies(streams, bundle, unrefuted);
                let (moves, rest) = inner_moves.split_at(shape.free_cells);
                inner_moves = rest;
                for indices in moves {
                    let child = |lane: usize| children.inner[usize::from(indices[lane])];
                    for (pair, refuted) in refuted.iter_mut().enumerate() {
                        *refuted =
                            *refuted | cpu.bits(cpu.join(child(2 * pair), child(2 * pair + 1)));
                    }
                }
                for (pair, halves) in pairs.iter_mut().enumerate() {
                    *halves =
                        cast(fives.quiet_successes(self.ranks(ranks, pair), refuted[pair]).wide);
                }
            }
        }
    }

    /// Converts the result of [`Self::fill_quiet`] to values as [`Self::fill`] writes them.
    #[inline(always)]
    fn complete(&self, tile: Tile, question: SweepQuestion, quiet: &Halves, pages: &mut Pages) {
        let (cpu, fives, tie_suffices) = (self.cpu, self.fives(tile), self.tie_suffices(question));
        let mut bundles =
            tile.shape.ranks.iter().zip(quiet.as_chunks::<2>().0.as_chunks::<PAIRS>().0);
        for page in pages {
            for (values, (ranks, pairs)) in
                page.as_chunks_mut::<PAIRS>().0.iter_mut().zip(&mut bundles)
            {
                for (pair, value) in values.iter_mut().enumerate() {
                    let (ranks, refuted) = (
                        self.ranks(ranks, pair),
                        cpu.bits(Wide::FULL) - cpu.bits(cast(pairs[pair])),
                    );
                    let successes = fives.successes(ranks, refuted, tie_suffices);
                    *value = match self.plies {
                        1 => successes.wide,
                        _ => fives.before_twist(ranks, successes),
                    };
                }
            }
        }
    }

    /// All rotations if the last mover need only avoid losing, and otherwise none. One side wins
    /// exactly when the other fails to avoid losing.
    #[inline(always)]
    fn tie_suffices(&self, question: SweepQuestion) -> Bits<C> {
        let suffices = (question == SweepQuestion::AvoidsLosing) == (self.last() == 0);
        self.cpu.bits(if suffices { Wide::FULL } else { Wide::default() })
    }

    /// The ranks of one pair of positions in a bundle.
    #[inline(always)]
    fn ranks(&self, bundle: &[Indices; 2], pair: usize) -> Ranks {
        let of = |side: usize| [bundle[side][2 * pair].into(), bundle[side][2 * pair + 1].into()];
        [of(self.last()), of(1 - self.last())]
    }
}
