//! The programs, for the scripts that the wheel installs. Each gives its exit code.

use std::ffi::OsString;

use pyo3::{Python, pyfunction};

#[pyfunction]
pub fn run_tilestar(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| tilestar::cli::tilestar(arguments))
}

#[pyfunction]
pub fn run_pdbgen(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| tilestar::cli::pdbgen(arguments))
}
