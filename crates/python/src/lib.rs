//! `pentago._native`: the Rust half of the Python package. The other half is in `python/pentago`,
//! and `_native.pyi` there has the types of this one.

mod arrays;
mod call;
mod callbacks;
mod commands;
mod engine;
mod games;
mod moves;
mod position;
mod training;

/// The compiled part of pentago.
#[pyo3::pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::commands::{main, run_command};
    #[pymodule_export]
    use crate::engine::{RunningEngine, Traces, perft};
    #[pymodule_export]
    use crate::games::Games;
    #[pymodule_export]
    use crate::moves::{action_of, read_move};
    #[pymodule_export]
    use crate::position::{PyPosition, lines};
    #[pymodule_export]
    use crate::training::{read_games, symmetry_tables};

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        pentago_core::engine::script::set_loader(crate::callbacks::load);
        module.add("VERSION", env!("CARGO_PKG_VERSION"))
    }
}
