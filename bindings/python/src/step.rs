//! One move on each board of an array, from numpy's memory to numpy's memory.

use numpy::{
    Element, PyArray2, PyArrayMethods, PyReadonlyArray1, PyReadonlyArray2, PyReadwriteArray1,
};
use pyo3::types::PyAnyMethods;
use pyo3::{Bound, PyAny, PyResult, pyfunction};
use tilestar::{Shape, api};

use crate::boards::layout;
use crate::failure::Failure;
use crate::settings::Settings;

/// `boards` and `after` are contiguous arrays of one unsigned type, with a flat board in each row.
#[pyfunction]
pub fn step<'py>(
    boards: Bound<'py, PyAny>,
    width: Option<usize>,
    actions: PyReadonlyArray1<'py, i64>,
    after: Bound<'py, PyAny>,
    mut legal: PyReadwriteArray1<'py, bool>,
    mut settings: Settings,
) -> PyResult<()> {
    let (_, cells): (usize, usize) = boards.getattr("shape")?.extract()?;
    let (shape, _) = layout(cells, width, &mut settings.request)?;
    let step = match boards.getattr("itemsize")?.extract()? {
        1 => step_as::<u8>,
        2 => step_as::<u16>,
        4 => step_as::<u32>,
        _ => step_as::<u64>,
    };
    step(shape, &boards, actions.as_slice()?, &after, legal.as_slice_mut()?)
}

fn step_as<T: Element + Copy + Into<u64>>(
    shape: Shape,
    boards: &Bound<'_, PyAny>,
    actions: &[i64],
    after: &Bound<'_, PyAny>,
    legal: &mut [bool],
) -> PyResult<()> {
    let (py, boards) = (boards.py(), boards.extract::<PyReadonlyArray2<'_, T>>()?);
    let mut after = after.cast::<PyArray2<T>>()?.readwrite();
    let (boards, after) = (boards.as_slice()?, after.as_slice_mut()?);
    let stepped = py.detach(|| api::step(shape, boards, actions, after, legal));
    Ok(stepped.map_err(|(row, error)| Failure::board(error).in_row(row))?)
}
