//! The searches that prove: each finds a shortest solution, or a [`LowerBound`] on its length.
//!
//! | Module | Holds |
//! | --- | --- |
//! | `bound` | The type of a proved bound, which nothing outside this folder can make |
//! | [`ida`] | Parallel IDA* over any [`Tree`](ida::Tree): iterations, and sharing them between threads |
//! | [`classic`] | A* and the breadth-first searches, which store their states |
//! | [`kernel`] | The vector code that expands nodes over additive pattern tables |
//! | [`trees`] | The trees over pattern, colour and cost tables, and the one over any estimate |
//! | `sample` | Estimating the size of the kernel's tree |

mod bound;
pub(crate) mod classic;
pub(crate) mod ida;
pub(crate) mod kernel;
mod sample;
#[cfg(test)]
mod tests;
pub(crate) mod trees;

pub(crate) use bound::LowerBound;
pub(crate) use sample::Sample;
