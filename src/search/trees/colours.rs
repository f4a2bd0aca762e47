//! The tree under colour tables, for either metric.
//!
//! A stack holds a level for each depth. The children of a few nodes of one level become the next,
//! and wait for their look-ups together, so that those overlap. A child first asks the lanes that
//! could cut it, and the others only once it has survived.

use std::ops::Range;

use crate::board::{Cell, Length, Move, Puzzle, SlideMetric};
use crate::container::TableError;
use crate::heuristic::{AbstractBoard, ColourBound, LANES, Transition};
use crate::search::ida::{Aim, Effort, Frontier, Tree, Unit};
use crate::sys::{Isa, prefetch};

/// The parents whose children are looked up together.
const BATCH: usize = 32;

pub(crate) struct ColourTree<'t> {
    puzzle: &'t Puzzle,
    tables: ColourBound<'t>,
    start: AbstractBoard,
    isa: Isa,
}

impl<'t> ColourTree<'t> {
    /// `puzzle` must be solvable.
    pub fn new(puzzle: &'t Puzzle, tables: ColourBound<'t>, isa: Isa) -> Result<Self, TableError> {
        Ok(ColourTree { puzzle, start: tables.read(&puzzle.start_colours())?, tables, isa })
    }

    fn is_multi_tile(&self) -> bool {
        self.puzzle.metric() == SlideMetric::MultiTile
    }

    /// The directions that may not follow a move, a bit each.
    #[inline(always)]
    fn barred_after(&self, step: Move) -> u8 {
        1 << step.inverse() as u8 | u8::from(self.is_multi_tile()) << step as u8
    }

    /// The node at the end of a path, if the bound lets it into the tree.
    fn node(&self, path: &[Move], bound: Length, parent: u32) -> Option<ColourNode> {
        let (mut board, mut blank) = (self.start, self.puzzle.start().blank());
        for &step in path {
            let transition = self.tables.transition(blank, step)?;
            (board, blank) = (self.tables.follow(&board, transition), transition.to);
        }
        let room = bound.0.checked_sub(self.puzzle.metric().length(path).0)?;
        let barred = path.last().map_or(0, |&step| self.barred_after(step));
        (board.distance().0 <= room).then_some(ColourNode {
            board,
            parent,
            blank,
            barred,
            room: room as u8,
        })
    }
}

impl Tree for ColourTree<'_> {
    fn first_bound(&self) -> Length {
        self.puzzle.metric().round_up(self.puzzle.least_length(), self.start.distance())
    }

    fn highest_bound(&self) -> Length {
        Length(u8::MAX.into())
    }

    fn frontier<'t>(&'t self, bound: Length, _: &'t Aim) -> Box<dyn Frontier + 't> {
        let lookups = LookupQueue { tree: self, children: Vec::new(), waiting: Vec::new() };
        let (roots, levels) = Default::default();
        Box::new(ColourFrontier { tree: self, bound, roots, levels, height: 0, lookups })
    }
}

#[derive(Clone, Copy)]
struct ColourNode {
    board: AbstractBoard,
    /// Its parent's place in the level above, or in the first level its own among the roots.
    parent: u32,
    blank: Cell,
    barred: u8,
    /// The moves that the bound leaves.
    room: u8,
}

#[derive(Default)]
struct Layer {
    nodes: Vec<ColourNode>,
    /// How many have been expanded.
    done: usize,
}

impl Layer {
    fn unexpanded(&self) -> Range<usize> {
        self.done..self.nodes.len()
    }
}

struct ColourFrontier<'t> {
    tree: &'t ColourTree<'t>,
    bound: Length,
    /// The units that the first level was made from.
    roots: Vec<Unit>,
    levels: Vec<Layer>,
    /// How many levels are in use. The last of them has nodes to expand.
    height: usize,
    lookups: LookupQueue<'t>,
}

impl Frontier for ColourFrontier<'_> {
    fn room(&self) -> usize {
        if self.is_empty() { BATCH } else { 0 }
    }

    fn take_on(&mut self, units: &[Unit]) -> bool {
        assert!(self.is_empty());
        let nodes =
            units.iter().zip(0..).map(|(unit, nth)| self.tree.node(&unit.0, self.bound, nth));
        let Some(nodes) = nodes.collect() else { return false };
        self.levels.resize_with(self.bound.0 as usize + 2, Layer::default);
        (self.roots, self.levels[0], self.height) = (units.to_vec(), Layer { nodes, done: 0 }, 1);
        true
    }

    fn is_empty(&self) -> bool {
        self.height == 0
    }

    fn expand_batch(&mut self, solutions: &mut Vec<Unit>) -> Effort {
        let Some(top) = self.height.checked_sub(1) else { return Effort::default() };
        let Range { start, end } = self.levels[top].unexpanded();
        let batch = start..end.min(start + BATCH);
        for place in batch.clone() {
            if self.levels[top].nodes[place].board.distance() == Length(0) {
                // Tables of merged colours also take other boards for the goal.
                let unit = self.unit(top, place);
                solutions.extend(self.tree.puzzle.is_solved_by(&unit.0).then_some(unit));
            }
        }
        let [parents, children] =
            self.levels.get_disjoint_mut([top, top + 1]).expect("it has room");
        let generated = self.lookups.expand(&parents.nodes, batch.clone(), &mut children.nodes);
        (parents.done, children.done) = (batch.end, 0);
        self.height += 1;
        self.drop_finished_levels();
        Effort { expanded: batch.len() as u64, generated }
    }

    /// Half of the shallowest nodes, unless they are the last batch.
    fn give_up_half(&mut self) -> Vec<Unit> {
        let mut below_top = 0..self.height.saturating_sub(1);
        below_top
            .find(|&level| !self.levels[level].unexpanded().is_empty())
            .map_or(Vec::new(), |level| {
                self.give_up(level, self.levels[level].unexpanded().len().div_ceil(2))
            })
    }

    fn give_up_all(&mut self) -> Vec<Unit> {
        let levels = 0..std::mem::take(&mut self.height);
        levels
            .flat_map(|level| self.give_up(level, self.levels[level].unexpanded().len()))
            .collect()
    }
}

impl ColourFrontier<'_> {
    fn drop_finished_levels(&mut self) {
        while self.height > 0 && self.levels[self.height - 1].unexpanded().is_empty() {
            self.height -= 1;
        }
    }

    /// Takes the last nodes of a level, which have no children yet.
    fn give_up(&mut self, level: usize, count: usize) -> Vec<Unit> {
        let kept = self.levels[level].nodes.len() - count;
        let units = (kept..kept + count).map(|place| self.unit(level, place)).collect();
        self.levels[level].nodes.truncate(kept);
        units
    }

    #[cold]
    fn unit(&self, level: usize, place: usize) -> Unit {
        let (mut cells, mut node) = (Vec::new(), &self.levels[level].nodes[place]);
        for above in self.levels[..level].iter().rev() {
            cells.push(node.blank);
            node = &above.nodes[node.parent as usize];
        }
        let rest = self.tree.puzzle.shape().path_through(node.blank, cells.into_iter().rev());
        Unit([&self.roots[node.parent as usize].0[..], &rest].concat())
    }
}

/// A child that waits for look-ups.
#[derive(Clone, Copy)]
struct Waiting<'t> {
    child: u32,
    /// The lanes still to ask: in the low byte those that could cut it.
    lanes: u16,
    transition: &'t Transition,
    /// The word of the first of them.
    word: &'t u32,
}

struct LookupQueue<'t> {
    tree: &'t ColourTree<'t>,
    children: Vec<ColourNode>,
    waiting: Vec<Waiting<'t>>,
}

impl<'t> LookupQueue<'t> {
    /// Fills `kept` with the children of a level's `batch` that stay within the bound. Returns how
    /// many children it made.
    fn expand(
        &mut self,
        level: &[ColourNode],
        batch: Range<usize>,
        kept: &mut Vec<ColourNode>,
    ) -> u64 {
        kept.clear();
        self.children.clear();
        self.tree.isa.run(
            #[inline(always)]
            || {
                let mut made = 0;
                for place in batch {
                    made += self.add_children(&level[place], place as u32, kept);
                }
                while !self.waiting.is_empty() {
                    self.look_up(kept);
                }
                made
            },
        )
    }

    /// Returns how many were made.
    #[inline(always)]
    fn add_children(&mut self, parent: &ColourNode, place: u32, kept: &mut Vec<ColourNode>) -> u64 {
        let Some(room) = parent.room.checked_sub(1) else { return 0 };
        let (tree, mut made) = (self.tree, 0);
        let critical = room.checked_sub(1).map_or(u8::MAX, |less| parent.board.beyond(less.into()));
        for step in Move::ALL.into_iter().filter(|&step| parent.barred >> step as u8 & 1 == 0) {
            let (barred, mut board, mut blank) =
                (tree.barred_after(step), parent.board, parent.blank);
            while let Some(transition) = tree.tables.transition(blank, step) {
                made += 1;
                board.pass(transition);
                blank = transition.to;
                let mut child = ColourNode { board, parent: place, blank, barred, room };
                child.board.read_fresh(transition);
                if child.board.beyond(room.into()) & !transition.stale == 0 {
                    match [transition.stale & critical, transition.stale & !critical] {
                        [0, 0] => kept.push(child),
                        lanes => self.queue(child, u16::from_le_bytes(lanes), transition),
                    }
                }
                if !tree.is_multi_tile() {
                    break;
                }
            }
        }
        made
    }

    #[inline(always)]
    fn queue(&mut self, child: ColourNode, lanes: u16, transition: &'t Transition) {
        let word = ask(&self.tree.tables, &child, lanes);
        self.waiting.push(Waiting { child: self.children.len() as u32, lanes, transition, word });
        self.children.push(child);
    }

    /// Reads one word for each waiting child, and asks for the next of those that survive.
    #[inline(always)]
    fn look_up(&mut self, kept: &mut Vec<ColourNode>) {
        let (children, waiting) = (&mut self.children[..], &mut self.waiting[..]);
        let mut survivors = 0;
        for nth in 0..waiting.len() {
            let mut wait = waiting[nth];
            let child = &mut children[wait.child as usize];
            let lane = wait.lanes.trailing_zeros() as usize;
            if child.board.read_stale(wait.transition, lane, *wait.word) > child.room.into() {
                continue;
            }
            wait.lanes &= wait.lanes - 1;
            if wait.lanes == 0 {
                kept.push(*child);
            } else {
                waiting[survivors] =
                    Waiting { word: ask(&self.tree.tables, child, wait.lanes), ..wait };
                survivors += 1;
            }
        }
        self.waiting.truncate(survivors);
    }
}

/// Starts to fetch the word of the first of the lanes.
#[inline(always)]
fn ask<'t>(tables: &ColourBound<'t>, child: &ColourNode, lanes: u16) -> &'t u32 {
    let word = tables.word(&child.board, lanes.trailing_zeros() as usize % LANES);
    prefetch(word);
    word
}
