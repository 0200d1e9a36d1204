//! Node counts. They differ with conventions far more often than with faults, so no program fails
//! by them: they are explained.

mod convention;
mod fit;
mod number;

pub(super) use fit::{counts, has_the_counts_of_alphabeta};
pub(crate) use number::explain_count;
