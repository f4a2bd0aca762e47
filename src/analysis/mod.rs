//! What is done with a solver beside solving. Each file adds its methods to [`Solver`](crate::Solver).

mod cursor;
mod distance;
mod estimates;
#[cfg(feature = "fit")]
mod fit;
mod forecast;
mod grade;
mod hint;
mod hint_batch;
mod measure;
mod parts;
mod shorten;
#[cfg(test)]
mod tests;

pub use cursor::{AdditiveTables, Cursor};
pub use distance::DistanceError;
pub use estimates::{CostEstimates, Estimates};
pub use forecast::Forecast;
pub use grade::{Grade, Mistake};
pub use hint::Hint;
pub use measure::{Measurement, Simulation};
