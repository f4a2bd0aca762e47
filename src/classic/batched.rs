//! IDA* over colour tables, for either metric, a batch of nodes at a time.
//!
//! A stack holds a level for each depth. The children of a few nodes of one level become the next,
//! and wait for their look-ups together, so that those overlap. A child first asks the lanes that
//! could cut it, and the others only once it has survived.

use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use super::budget::{Halt, Meter};
use super::{Budget, Searched};
use crate::board::{Cell, Length, Move, Puzzle, SlideMetric};
use crate::heuristic::{LANES, Painted, Passage, Seen};
use crate::sys::{Isa, parallel, prefetch};

/// The parents whose children are looked up together.
const BATCH: usize = 32;
/// An iteration is shared out once the search has made this many expansions.
const WORTH_SHARING: u64 = 3000;
const SUBTREES_A_THREAD: usize = 1024;
const SUBTREES_A_TASK: usize = 8;

/// How a search may go on.
#[derive(Clone, Debug)]
pub(crate) struct Scope {
    /// Those that a solution is wanted with. The search counts as stopped once they are ruled out.
    pub lengths: Range<Length>,
    /// No further iteration begins after so many expansions.
    pub pause_after: u64,
    pub may_share: bool,
    pub isa: Isa,
}

/// `puzzle` must be solvable, and `start` is how `tables` see it.
pub(crate) fn solve(
    puzzle: &Puzzle,
    tables: &Painted<'_>,
    start: Seen,
    scope: Scope,
    budget: &Budget,
) -> Searched {
    let (metric, mut meter) = (puzzle.metric(), Meter::new(budget, 1));
    let root = Node { seen: start, parent: 0, blank: puzzle.start().blank(), barred: 0 };
    let mut bound =
        metric.round_up(puzzle.least_length(), start.distance().max(scope.lengths.start));
    let mut stack = Stack::default();
    let outcome = loop {
        meter.prove(bound);
        if bound >= scope.lengths.end || meter.expanded() >= scope.pause_after {
            break Err(Halt::Stopped);
        }
        let iteration = Iteration { puzzle, tables, bound, isa: scope.isa };
        let found = match scope.may_share && meter.expanded() >= WORTH_SHARING {
            true => iteration.share(root, &mut meter, budget),
            false => iteration.search(&[], &[root], 0, &mut stack, &mut meter),
        };
        match found.transpose() {
            None => bound = metric.above(bound),
            Some(outcome) => break outcome,
        }
    };
    meter.finish_with(outcome, |moves| metric.length(moves))
}

#[derive(Clone, Copy)]
struct Node {
    seen: Seen,
    /// Its place in the level above.
    parent: u32,
    blank: Cell,
    /// The directions that the next move may not take, a bit each.
    barred: u8,
}

/// A child that waits for look-ups.
#[derive(Clone, Copy)]
struct Waiting<'t> {
    child: u32,
    /// The lanes still to ask: in the low byte those that could cut it.
    lanes: u16,
    passage: &'t Passage,
    /// The word of the first of them.
    word: &'t u32,
}

#[derive(Default)]
struct Level {
    nodes: Vec<Node>,
    /// How many have been expanded.
    done: usize,
}

/// A thread's working space.
#[derive(Default)]
struct Stack<'t> {
    levels: Vec<Level>,
    children: Vec<Node>,
    waiting: Vec<Waiting<'t>>,
}

type Found = Result<Option<Vec<Move>>, Halt>;

struct Iteration<'t> {
    puzzle: &'t Puzzle,
    tables: &'t Painted<'t>,
    bound: Length,
    isa: Isa,
}

impl<'t> Iteration<'t> {
    /// Expands whole levels until there are subtrees enough for all threads, and searches those.
    fn share(&self, root: Node, meter: &mut Meter, budget: &Budget) -> Found {
        let (mut top, mut rim, mut stack) = (Vec::new(), vec![root], Stack::default());
        while (1..SUBTREES_A_THREAD * parallel::threads()).contains(&rim.len())
            && rim.iter().all(|node| node.seen.distance() > Length(0))
        {
            let mut next = Vec::new();
            rim.iter().try_for_each(|_| meter.expand())?;
            self.expand(&rim, 0, top.len(), &mut next, &mut stack.children, &mut stack.waiting);
            top.push(std::mem::replace(&mut rim, next));
        }
        let (solution, expanded) = (OnceLock::new(), AtomicU64::new(meter.expanded()));
        let progress =
            |_, own| (budget.progress)(self.bound, expanded.load(Ordering::Relaxed) + own);
        let budget = Budget { progress: &progress, ..budget.clone() };
        let searched =
            parallel::map_with(rim.chunks(SUBTREES_A_TASK), Stack::default, |stack, roots| {
                if solution.get().is_some() {
                    return Ok(());
                }
                let mut meter = Meter::new(&budget, 1);
                let found = self.search(&top, roots, top.len(), stack, &mut meter);
                expanded.fetch_add(meter.expanded(), Ordering::Relaxed);
                found.map(|moves| drop(moves.map(|moves| solution.set(moves))))
            });
        meter.catch_up(expanded.into_inner());
        match solution.into_inner() {
            Some(moves) => Ok(Some(moves)),
            None => searched.into_iter().collect::<Result<(), Halt>>().map(|()| None),
        }
    }

    /// Searches below `roots`, which are at `depth` and have their ancestors in `top`.
    fn search(
        &self,
        top: &[Vec<Node>],
        roots: &[Node],
        depth: usize,
        stack: &mut Stack<'t>,
        meter: &mut Meter,
    ) -> Found {
        let Stack { levels, children, waiting } = stack;
        levels.resize_with(self.bound.0 as usize + 2 - depth, Level::default);
        levels[0] = Level { nodes: roots.to_vec(), done: 0 };
        let mut height = 0;
        loop {
            let (above, below) = levels.split_at_mut(height + 1);
            let Level { nodes, done } = &above[height];
            let (first, parents) = (*done, &nodes[*done..nodes.len().min(done + BATCH)]);
            if parents.is_empty() {
                let Some(lower) = height.checked_sub(1) else { return Ok(None) };
                height = lower;
                continue;
            }
            for node in parents {
                if node.seen.distance() == Length(0) {
                    // Tables that are painted over also take other boards for the goal.
                    let levels = top.iter().chain(above[..height].iter().map(|level| &level.nodes));
                    let path = self.path(levels, node);
                    if self.puzzle.is_solved_by(&path) {
                        return Ok(Some(path));
                    }
                }
                meter.expand()?;
            }
            self.expand(parents, first, depth + height, &mut below[0].nodes, children, waiting);
            (above[height].done, below[0].done) = (first + parents.len(), 0);
            height += 1;
        }
    }

    #[cold]
    fn path<'n>(
        &self,
        levels: impl DoubleEndedIterator<Item = &'n Vec<Node>>,
        node: &Node,
    ) -> Vec<Move> {
        let (mut cells, mut node) = (Vec::new(), *node);
        for level in levels.rev() {
            cells.push(node.blank);
            node = level[node.parent as usize];
        }
        self.puzzle.shape().path_through(node.blank, cells.into_iter().rev())
    }

    /// Fills `kept` with the children that stay within the bound. The parents are at `depth`, from
    /// place `first` of their level on.
    fn expand(
        &self,
        parents: &[Node],
        first: usize,
        depth: usize,
        kept: &mut Vec<Node>,
        children: &mut Vec<Node>,
        waiting: &mut Vec<Waiting<'t>>,
    ) {
        kept.clear();
        let Some(most) = self.bound.0.checked_sub(depth as u32 + 1) else { return };
        self.isa.run(
            #[inline(always)]
            || {
                children.clear();
                for (place, parent) in (first as u32..).zip(parents) {
                    self.add_children(parent, place, most, kept, children, waiting);
                }
                while !waiting.is_empty() {
                    self.look_up(most, kept, children, waiting);
                }
            },
        );
    }

    /// A child may be at most `most` from the goal.
    #[inline(always)]
    fn add_children(
        &self,
        parent: &Node,
        place: u32,
        most: u32,
        kept: &mut Vec<Node>,
        children: &mut Vec<Node>,
        waiting: &mut Vec<Waiting<'t>>,
    ) {
        let is_multi_tile = self.puzzle.metric() == SlideMetric::MultiTile;
        let critical = most.checked_sub(1).map_or(u8::MAX, |less| parent.seen.beyond(less));
        for step in Move::ALL.into_iter().filter(|&step| parent.barred >> step as u8 & 1 == 0) {
            let barred = 1 << step.inverse() as u8 | u8::from(is_multi_tile) << step as u8;
            let (mut passed, mut blank) = (parent.seen, parent.blank);
            while let Some(passage) = self.tables.passage(blank, step) {
                passed.pass(passage);
                blank = passage.to;
                let mut child = Node { seen: passed, parent: place, blank, barred };
                child.seen.read_fresh(passage);
                if child.seen.beyond(most) & !passage.stale == 0 {
                    let lanes =
                        u16::from_le_bytes([passage.stale & critical, passage.stale & !critical]);
                    if lanes == 0 {
                        kept.push(child);
                    } else {
                        let word = self.ask(&child, lanes);
                        waiting.push(Waiting {
                            child: children.len() as u32,
                            lanes,
                            passage,
                            word,
                        });
                        children.push(child);
                    }
                }
                if !is_multi_tile {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn ask(&self, child: &Node, lanes: u16) -> &'t u32 {
        let word = self.tables.word(&child.seen, lanes.trailing_zeros() as usize % LANES);
        prefetch(word);
        word
    }

    /// Reads one word for each waiting child, and asks for the next of those that survive.
    #[inline(always)]
    fn look_up(
        &self,
        most: u32,
        kept: &mut Vec<Node>,
        children: &mut [Node],
        waiting: &mut Vec<Waiting<'t>>,
    ) {
        let mut survivors = 0;
        for nth in 0..waiting.len() {
            let mut wait = waiting[nth];
            let child = &mut children[wait.child as usize];
            let lane = wait.lanes.trailing_zeros() as usize;
            if child.seen.read_stale(wait.passage, lane, *wait.word) > most {
                continue;
            }
            wait.lanes &= wait.lanes - 1;
            if wait.lanes == 0 {
                kept.push(*child);
            } else {
                waiting[survivors] = Waiting { word: self.ask(child, wait.lanes), ..wait };
                survivors += 1;
            }
        }
        waiting.truncate(survivors);
    }
}
