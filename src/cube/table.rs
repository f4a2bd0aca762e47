//! The distance of every state, with a turn that lowers it.
//!
//! A turn changes the order and the twist independently. The table has a row of twists for each
//! order, so a turn sends a whole row into one other row, and the breadth-first search that fills
//! the table works on two small rows at a time.

use super::corners::{Corners, ORDERS, TWISTS};
use super::{Cube, Metric, Turn};

/// The distance in the high half of a byte and the turn in the low, so a nearer state compares as less.
#[derive(Clone, Copy)]
struct DistanceAndTurn(u8);

impl DistanceAndTurn {
    const SOLVED: DistanceAndTurn = DistanceAndTurn(0);
    /// Its distance is 15, which no state has.
    const UNREACHED: DistanceAndTurn = DistanceAndTurn(u8::MAX);

    fn new(distance: u8, downhill: Turn) -> DistanceAndTurn {
        DistanceAndTurn(distance << 4 | downhill.index() as u8)
    }

    fn distance(self) -> u8 {
        self.0 >> 4
    }

    fn downhill(self) -> Turn {
        Turn::from_index(usize::from(self.0 & 15))
    }
}

/// For each rank, the rank after each solving turn.
type Transitions = Vec<[u16; Turn::SOLVING]>;

fn transitions(states: impl Iterator<Item = Corners>, rank: fn(Corners) -> usize) -> Transitions {
    let after = |state: Corners, turn| rank(state.turned(Turn::from_index(turn))) as u16;
    states.map(|state| std::array::from_fn(|turn| after(state, turn))).collect()
}

/// All 3,674,160 states in one metric, a byte each. It solves a cube with one look-up a turn.
#[derive(Clone, derive_more::Debug)]
#[debug("DistanceTable({metric})")]
pub struct DistanceTable {
    metric: Metric,
    orders: Transitions,
    twists: Transitions,
    rows: Vec<[DistanceAndTurn; TWISTS]>,
    histogram: Vec<u64>,
}

impl DistanceTable {
    /// Builds the table in memory.
    pub fn new(metric: Metric) -> DistanceTable {
        let orders = (0..ORDERS).map(|order| Corners::from_ranks(order, 0));
        let twists = (0..TWISTS).map(|twist| Corners::from_ranks(0, twist));
        let mut table = DistanceTable {
            metric,
            orders: transitions(orders, Corners::order),
            twists: transitions(twists, Corners::twist),
            rows: vec![[DistanceAndTurn::UNREACHED; TWISTS]; ORDERS],
            histogram: Vec::new(),
        };
        table.rows[0][0] = DistanceAndTurn::SOLVED;
        for distance in 0..DistanceAndTurn::UNREACHED.distance() {
            match table.expand(distance) {
                0 => break,
                count => table.histogram.push(count),
            }
        }
        table
    }

    /// Reaches the neighbours of the states at `distance`, and counts those states.
    fn expand(&mut self, distance: u8) -> u64 {
        let turns = self.metric.turns();
        let mut layer = [0; TWISTS];
        let mut total = 0;
        for order in 0..ORDERS {
            let row = &self.rows[order];
            // This pass is vectorised, and at distances with few states most rows end here.
            if !row.iter().fold(false, |any, entry| any | (entry.distance() == distance)) {
                continue;
            }
            let mut count = 0;
            for (twist, entry) in row.iter().enumerate() {
                layer[count] = twist;
                count += usize::from(entry.distance() == distance);
            }
            for &turn in &turns {
                let reached = DistanceAndTurn::new(distance + 1, turn.inverse());
                let row = &mut self.rows[usize::from(self.orders[order][turn.index()])];
                for &twist in &layer[..count] {
                    let entry = &mut row[usize::from(self.twists[twist][turn.index()])];
                    entry.0 = entry.0.min(reached.0);
                }
            }
            total += count as u64;
        }
        total
    }

    /// The metric that the table counts in.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// A shortest solution.
    pub fn solve(&self, cube: &Cube) -> Vec<Turn> {
        let corners = cube.corners();
        let (mut order, mut twist) = (corners.order(), corners.twist());
        let distance = self.rows[order][twist].distance();
        let descend = |_| {
            let turn = self.rows[order][twist].downhill();
            order = self.orders[order][turn.index()].into();
            twist = self.twists[twist][turn.index()].into();
            turn
        };
        super::solve::replayed(cube, (0..distance).map(descend).collect())
    }

    /// The number of states at each distance, from 0 up.
    pub fn histogram(&self) -> &[u64] {
        &self.histogram
    }
}
