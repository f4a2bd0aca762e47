//! One cube, by breadth-first search from both ends. The sides meet within about 100,000 states.

use super::corners::Corners;
use super::{Cube, Metric, Turn};
use crate::search::classic::{Budget, End, Ends, Space, Word, breadth_first};

/// A shortest solution, found without any set-up. For many cubes use a
/// [`DistanceTable`](super::DistanceTable).
///
/// # Panics
///
/// If the system cannot provide a few megabytes of memory.
pub fn solve(cube: &Cube, metric: Metric) -> Vec<Turn> {
    let space = CubeSpace {
        start: [cube.corners().pack()],
        goal: [Corners::SOLVED.pack()],
        turns: metric.turns(),
    };
    match breadth_first::search(&space, Ends::Both, &Budget::unlimited()).end {
        End::Solved(turns) => replayed(cube, turns),
        End::OutOfMemory => panic!("out of memory"),
        End::Stopped => unreachable!("every cube has a solution, and nothing stops the search"),
    }
}

/// Checks a solution on the stickers.
pub(super) fn replayed(cube: &Cube, turns: Vec<Turn>) -> Vec<Turn> {
    assert!(cube.turned(&turns).is_solved(), "a solution failed its check");
    turns
}

struct CubeSpace {
    start: [Word; 1],
    goal: [Word; 1],
    turns: Vec<Turn>,
}

impl Space for CubeSpace {
    type Step = Turn;

    fn start(&self) -> &[Word] {
        &self.start
    }

    fn goal(&self) -> &[Word] {
        &self.goal
    }

    fn steps(&self) -> &[Turn] {
        &self.turns
    }

    fn inverse(turn: Turn) -> Turn {
        turn.inverse()
    }

    fn apply(&self, state: &mut [Word], turn: Turn) -> bool {
        state[0] = Corners::unpack(state[0]).turned(turn).pack();
        true
    }
}
