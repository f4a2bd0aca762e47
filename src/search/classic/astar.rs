//! A* (Hart, Nilsson and Raphael, 1968), with a stack of open nodes for each bound.
//!
//! Some open node always lies on a shortest solution at its true depth, and waits at a bound no
//! higher than that solution's length. So the lowest bound with an open node is proved. A state
//! reached again by a shorter way is opened again, so the estimate need not be consistent. Taking
//! the newest node first dives towards the goal within the last bound.

use super::budget::{Halt, Meter};
use super::sliding::Sliding;
use super::store::{Allowance, Rows, Stacks, StateId, Visit, Visited};
use super::{Budget, Searched, Space, Word};
use crate::board::{Length, MetricMove, Move, Puzzle, SlideMetric};
use crate::heuristic::{Estimate, Weight};

/// `puzzle` must be solvable.
pub(crate) fn solve(
    puzzle: &Puzzle,
    estimate: &impl Estimate,
    weight: Weight,
    budget: &Budget,
) -> Searched {
    let space = Sliding::new(puzzle);
    let words = space.start().len();
    let mut meter = Meter::new(budget, words);
    if space.start() == space.goal() {
        return meter.finish(Ok(Vec::new()));
    }
    let mut allowance = Allowance::new(budget.memory);
    let mut open_list = OpenList::new(puzzle.metric(), words, estimate.memo_heap_bytes());
    let outcome =
        search(puzzle, &space, (estimate, weight), &mut open_list, &mut meter, &mut allowance);
    allowance.close(open_list, budget);
    meter.finish(outcome).spelled_out()
}

fn search<E: Estimate>(
    puzzle: &Puzzle,
    space: &Sliding,
    (estimate, weight): (&E, Weight),
    open_list: &mut OpenList<E::Memo>,
    meter: &mut Meter,
    allowance: &mut Allowance,
) -> Result<Vec<MetricMove>, Halt> {
    let (shape, mut homes) = (puzzle.shape(), puzzle.start_colours());
    let mut state = space.start().to_vec();
    let memo = estimate.root(&homes);
    let value = |memo: &E::Memo| weight.times(estimate.value(memo), puzzle.metric());
    let proved_by = |bound: Length| space.tighten(weight.proved_by(bound));
    open_list.bound = space.tighten(value(&memo));
    meter.prove(proved_by(open_list.bound));
    open_list.reach(&state, None, Length(0), allowance)?;
    open_list.open(
        Open { node: StateId::ROOT, depth: Length(0), memo },
        open_list.bound,
        allowance,
    )?;

    while let Some(parent) = open_list.take_best(allowance) {
        meter.prove(proved_by(open_list.bound));
        // A shorter way to it was found while it waited.
        if parent.depth > open_list.depths.row(parent.node)[0] {
            continue;
        }
        state.copy_from_slice(open_list.visited.state(parent.node));
        if state == space.goal() {
            return Ok(open_list.visited.path_to(space, &state));
        }
        meter.expand()?;
        space.unpack(&state, &mut homes);
        let (blank, depth) = (space.blank(&state), parent.depth + 1);
        let back = open_list.visited.last_step(parent.node).map(|slide| slide.step.inverse());
        for step in Move::ALL.into_iter().filter(|&step| Some(step) != back) {
            let (mut at, mut memo, mut tiles) = (blank, None, 0);
            while usize::from(tiles) < puzzle.metric().reach(shape, step)
                && let Some(tile) = shape.neighbour(at, step)
            {
                space.slide(&mut state, tile, at);
                homes.swap(tile.index(), at.index());
                tiles += 1;
                meter.generate();
                let reached =
                    open_list.reach(&state, Some(MetricMove { step, tiles }), depth, allowance)?;
                // A longer slide needs the memo of this one.
                if reached.is_some() || usize::from(tiles) < puzzle.metric().reach(shape, step) {
                    memo = Some(estimate.after(
                        memo.as_ref().unwrap_or(&parent.memo),
                        &homes,
                        tile,
                        at,
                    ));
                }
                if let Some((node, memo)) = reached.zip(memo.clone()) {
                    let bound = space.tighten(depth + value(&memo).0);
                    open_list.open(Open { node, depth, memo }, bound, allowance)?;
                }
                at = tile;
            }
            while at != blank {
                let behind =
                    shape.neighbour(at, step.inverse()).expect("the blank came from there");
                space.slide(&mut state, behind, at);
                homes.swap(behind.index(), at.index());
                at = behind;
            }
        }
    }
    Err(Halt::Stopped)
}

/// A node that waits to be expanded.
struct Open<Memo> {
    node: StateId,
    depth: Length,
    memo: Memo,
}

/// All that the search stores.
struct OpenList<Memo> {
    metric: SlideMetric,
    visited: Visited<MetricMove>,
    /// The shortest known way to each node.
    depths: Rows<Length>,
    /// The open nodes at `bound`, and at each stride above it.
    waiting: Stacks<Open<Memo>>,
    bound: Length,
    /// What the allocator spends on each open node's memo.
    memo_bytes: usize,
}

impl<Memo> OpenList<Memo> {
    fn new(metric: SlideMetric, words: usize, memo_heap_bytes: usize) -> OpenList<Memo> {
        const ALLOCATOR_GRAIN: usize = 16;
        OpenList {
            metric,
            visited: Visited::new(words),
            depths: Rows::new(1),
            waiting: Stacks::new(),
            bound: Length(0),
            memo_bytes: match memo_heap_bytes {
                0 => 0,
                bytes => bytes.next_multiple_of(ALLOCATOR_GRAIN) + ALLOCATOR_GRAIN,
            },
        }
    }

    /// Records a way to `state`, and returns its node if no way as short was known.
    fn reach(
        &mut self,
        state: &[Word],
        last_step: Option<MetricMove>,
        depth: Length,
        allowance: &mut Allowance,
    ) -> Result<Option<StateId>, Halt> {
        match (self.visited.visit(state, last_step, allowance)?, last_step) {
            (Visit::First(node), _) => self.depths.push(&[depth], allowance).map(|()| Some(node)),
            (Visit::Again(node), Some(step)) if depth < self.depths.row(node)[0] => {
                self.depths.row_mut(node)[0] = depth;
                self.visited.reroute(node, step);
                Ok(Some(node))
            }
            (Visit::Again(_), _) => Ok(None),
        }
    }

    fn open(
        &mut self,
        open: Open<Memo>,
        bound: Length,
        allowance: &mut Allowance,
    ) -> Result<(), Halt> {
        // A weighted estimate can fall by more than a move costs.
        if bound < self.bound {
            self.waiting.make_room_below(self.metric.strides(bound, self.bound) as usize);
            self.bound = bound;
        }
        let rank = self.metric.strides(self.bound, bound) as usize;
        allowance.charge(self.memo_bytes)?;
        self.waiting.push(rank, open, allowance)
    }

    fn take_best(&mut self, allowance: &mut Allowance) -> Option<Open<Memo>> {
        let (rank, open) = self.waiting.pop()?;
        self.bound = self.bound + self.metric.stride() * rank as u32;
        allowance.refund(self.memo_bytes);
        Some(open)
    }
}
