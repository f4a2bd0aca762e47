//! Uniformly random cubes. Every pair of an order and a twist is one state, so none is rejected.

use super::Cube;
use super::corners::{Corners, ORDERS, TWISTS};

/// An endless stream of cubes, uniform over the 3,674,160 states.
///
/// Each is held with its down-back-left corner solved.
#[derive(Clone, Debug)]
pub struct RandomCubes {
    rng: fastrand::Rng,
}

impl RandomCubes {
    /// The same seed gives the same cubes. Without one they differ each time.
    pub fn new(seed: Option<u64>) -> RandomCubes {
        RandomCubes { rng: seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed) }
    }
}

impl Iterator for RandomCubes {
    type Item = Cube;

    fn next(&mut self) -> Option<Cube> {
        let state = self.rng.u32(..(ORDERS * TWISTS) as u32) as usize;
        Some(Cube::from_faces(Corners::from_ranks(state / TWISTS, state % TWISTS).faces()))
    }
}
