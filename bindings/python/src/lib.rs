//! `tilestar._native`. The Python package beside it puts arguments in the forms that are taken
//! here, and makes objects and arrays of the JSON and the bytes that come back.

mod batch;
mod boards;
mod call;
mod cube;
mod failure;
mod random;
mod settings;
mod single;
mod solvers;

/// `solvers` counts on the GIL.
#[pyo3::pymodule(gil_used = true)]
mod _native {
    #[pymodule_export]
    use crate::batch::{best_moves, distances, heuristic};
    #[pymodule_export]
    use crate::cube::{cube_random, cube_solve, cube_turn};
    #[pymodule_export]
    use crate::random::random;
    #[pymodule_export]
    use crate::single::answer;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
