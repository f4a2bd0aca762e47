//! The trees of many boards, whose nodes share the kernel's batches.
//!
//! A batch from one board searches wide, and in the iteration that holds a solution most of that is
//! wasted. Here each tree gives a batch only a few nodes from the top of its own stack. A stack is
//! sorted, so a solution ends all that lies below it, and the last one found is the first in the
//! order of the moves, however wide the search was.

use std::ptr;
use std::time::Duration;

use super::expand::{Candidate, Solution, WIDE_BATCH};
use super::expander::{EVERY_MOVE, Expander};
use super::node::NodeSlot;
use super::root::Root;
use crate::board::{Length, Move};
use crate::search::ida::{TaskResult, Unit};
use crate::sys::{Instant, Stop};

/// So many trees are searched at a time. More would waste fewer nodes, but each has its upkeep.
const MOST_STACKS: usize = 24;
/// So many batches pass between looks at the stop.
const STINT: usize = 32;

/// A search for the first solution within a bound.
#[derive(Clone, Copy)]
pub(crate) struct Query<T> {
    pub tree: T,
    pub bound: Length,
    /// A move that the solution is known not to begin with.
    pub not_first: Option<Move>,
    /// It is paused after so many expansions.
    pub most: u64,
}

/// Answers the queries side by side, until `stop` is due. Their roots must have the same rules.
/// Each result has its share of the time.
pub(crate) fn search_forest(queries: &[Query<&Root<'_>>], stop: &Stop) -> Vec<TaskResult> {
    let start = Instant::now();
    let Some(bound) = queries.iter().map(|it| it.tree.fit(it.bound)).max() else { return vec![] };
    let rules = queries[0].tree.rules();
    assert!(queries.iter().all(|query| ptr::eq(query.tree.rules(), rules)));
    let expander = Expander::new(rules, bound);
    let mut forest =
        Forest { expander, bound, stacks: Vec::new(), slots: Vec::new(), first_free: 0 };
    let unsearched = |_| TaskResult { left: Unit::whole(), ..TaskResult::default() };
    let mut results: Vec<TaskResult> = queries.iter().map(unsearched).collect();
    let mut waiting = queries.iter().enumerate();
    for batch in 0.. {
        for (number, query) in waiting.by_ref().take(MOST_STACKS - forest.stacks.len()) {
            forest.plant(number, query);
        }
        if forest.stacks.is_empty() {
            break;
        }
        let is_due = batch % STINT == 0 && stop.is_due();
        let any_has_ended = is_due || forest.expand_batch();
        if any_has_ended {
            let ended = forest.stacks.extract_if(.., |stack| is_due || stack.has_ended());
            for stack in Vec::from_iter(ended) {
                forest.release(&stack.nodes);
                let number = stack.number;
                results[number] = stack.into_result(bound);
            }
        }
        if is_due {
            break;
        }
    }
    let expanded: u64 = results.iter().map(|result| result.effort.expanded).sum();
    let each = start.elapsed().as_secs_f64() / expanded.max(1) as f64;
    for result in &mut results {
        result.busy = Duration::from_secs_f64(each * result.effort.expanded as f64);
    }
    results
}

struct Forest<'r> {
    expander: Expander<'r>,
    /// The highest of any tree, under which all paths are read.
    bound: Length,
    stacks: Vec<TreeStack>,
    /// A place for every slot. Those from `first_free` on are free, and the others mean nothing.
    slots: Vec<NodeSlot>,
    first_free: usize,
}

/// The nodes that one tree has yet to expand, with the earliest path on top.
struct TreeStack {
    /// Its query's.
    number: usize,
    most: u64,
    /// How far its bound is below the forest's. Its paths are read with so many moves too many.
    lead: usize,
    nodes: Vec<NodeSlot>,
    /// Where its nodes end among the parents of the present batch.
    batch_end: usize,
    result: TaskResult,
}

impl Forest<'_> {
    fn reserve(&mut self, count: usize) {
        if self.slots.len() < self.first_free + count {
            self.expander.add_slots(count, &mut self.slots);
        }
    }

    fn release(&mut self, slots: &[NodeSlot]) {
        self.first_free -= slots.len();
        self.slots[self.first_free..][..slots.len()].copy_from_slice(slots);
    }

    fn plant(&mut self, number: usize, query: &Query<&Root<'_>>) {
        let (bound, mut nodes) = (query.tree.fit(query.bound), Vec::with_capacity(WIDE_BATCH));
        if let Some(root) = query.tree.node(bound, self.expander.layout) {
            self.reserve(1);
            nodes.push(self.slots[self.first_free]);
            self.first_free += 1;
            let forbidden = query.not_first.map_or(0, |step| 1 << step as u32);
            // SAFETY: the slot was free, and then holds a node.
            unsafe {
                self.expander.plant(&root, nodes[0]);
                let head = &mut *nodes[0].head();
                head.state = head.state.without(forbidden);
            }
        }
        let (lead, result) = ((self.bound.0 - bound.0) as usize, TaskResult::default());
        self.stacks.push(TreeStack { number, most: query.most, lead, nodes, batch_end: 0, result });
    }

    /// Expands an equal share of each stack. Returns whether any has ended.
    fn expand_batch(&mut self) -> bool {
        let (mut parents, mut count) = ([NodeSlot::DANGLING; WIDE_BATCH], 0);
        let all = self.stacks.len();
        for (stack, stacks_left) in self.stacks.iter_mut().zip((1..=all).rev()) {
            let share = ((WIDE_BATCH - count) as u32 / stacks_left as u32) as usize;
            let first = stack.nodes.len().saturating_sub(share);
            for node in stack.nodes.drain(first..) {
                // SAFETY: a stack holds only nodes.
                let allowed = unsafe { (*node.head()).state.allowed() };
                stack.result.effort.expanded += 1;
                stack.result.effort.generated += u64::from(allowed.count_ones());
                parents[count] = node;
                count += 1;
            }
            stack.batch_end = count;
        }
        self.reserve(4 * WIDE_BATCH);
        let free = &self.slots[self.first_free..];
        // SAFETY: all roots had the expander's rules and layout, and four slots are free for each.
        let made = unsafe { self.expander.expand(&parents[..count], EVERY_MOVE, free) };
        let scratch = &mut *self.expander.scratch;
        let (origins, mut first) = (&scratch.candidates[..made], 0);
        let (mut solutions, mut dropped) = (scratch.solutions.drain(..).peekable(), Vec::new());
        let mut any_has_ended = false;
        for stack in &mut self.stacks {
            let is_own = |origin: &Candidate| origin.parent() < stack.batch_end;
            while let Some(Solution { last, path }) = solutions.next_if(|it| is_own(&it.last)) {
                let earlier = origins.partition_point(|origin| origin.precedes(last));
                dropped.extend(stack.nodes.drain(..).chain(free[first..earlier].iter().copied()));
                stack.result.solutions = vec![Unit(path[stack.lead..].to_vec())];
                first = earlier;
            }
            let end = origins.partition_point(is_own);
            stack.nodes.extend_from_slice(&free[first..end]);
            first = end;
            any_has_ended |= stack.has_ended();
        }
        drop(solutions);
        // The parents' slots, which are still cached, are the next to be used.
        self.first_free += made;
        self.release(&dropped);
        self.release(&parents[..count]);
        any_has_ended
    }
}

impl TreeStack {
    fn has_ended(&self) -> bool {
        self.nodes.is_empty()
            || (self.result.effort.expanded >= self.most && self.result.solutions.is_empty())
    }

    /// Its forest, whose bound is given, must not have used its slots again.
    fn into_result(self, bound: Length) -> TaskResult {
        let TreeStack { nodes, lead, result, .. } = self;
        if !result.solutions.is_empty() && !nodes.is_empty() {
            // The solution may not be the first.
            return TaskResult { solutions: Vec::new(), left: Unit::whole(), ..result };
        }
        // SAFETY: a stack holds only nodes, and their layout has room for the forest's bound.
        let unit = |node: &NodeSlot| Unit(unsafe { node.path(bound) }.split_off(lead));
        TaskResult { left: nodes.iter().map(unit).collect(), ..result }
    }
}
