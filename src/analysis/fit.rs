//! Fitting the score for large boards, on a solver's threads.

use crate::approx;
use crate::board::Shape;
use crate::pdb::{Job, Quads};
use crate::solver::{SolveError, Solver};

impl Solver {
    /// Fits the weights of the score to one shape, starting from the present ones, and returns
    /// them as Rust. `report` hears the mean ratio of length to Manhattan distance ten times.
    pub fn fit_weights(
        &self,
        shape: Shape,
        trials: usize,
        width: usize,
        report: &(dyn Fn(f32) + Sync),
    ) -> Result<String, SolveError> {
        self.workers.run(|| {
            let label = Quads::label(approx::scoring_frame(shape));
            let tables = self.store().load_one::<Quads>(label, &Job::silent())?;
            Ok(approx::fit_weights(shape, trials, width, &tables, report))
        })
    }
}
