//! `tilestar._native`. The Python package beside it puts arguments in the forms that are taken
//! here, and makes objects and arrays of the JSON and the bytes that come back.

mod batch;
mod boards;
mod call;
mod commands;
mod cube;
mod evaluate;
mod failure;
mod random;
mod rows;
mod settings;
mod single;
mod solvers;
mod step;

/// `solvers` counts on the GIL.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::batch::{best_moves, distances, heuristic, pattern_values, solve_all};
    #[pymodule_export]
    use crate::commands::{run_pdbgen, run_tilestar};
    #[pymodule_export]
    use crate::cube::{cube_random, cube_solve, cube_turn};
    #[pymodule_export]
    use crate::evaluate::replay_all;
    #[pymodule_export]
    use crate::random::{random, random_shape};
    #[pymodule_export]
    use crate::single::answer;
    #[pymodule_export]
    use crate::step::step;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
