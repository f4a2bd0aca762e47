//! The tree under colour tables, for either metric.
//!
//! A child first asks the lanes that could cut it, and the others only once it has survived.

use std::ops::Range;

use super::layers::{Breeder, LayeredFrontier};
use crate::board::{Cell, Length, Move, Puzzle, SlideMetric};
use crate::container::TableError;
use crate::heuristic::{AbstractBoard, ColourBound, LANES, Transition};
use crate::search::ida::{Aim, Frontier, Tree};
use crate::sys::{Isa, prefetch};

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
        LayeredFrontier::boxed(
            self.puzzle,
            LookupQueue { tree: self, bound, children: Vec::new(), waiting: Vec::new() },
        )
    }
}

#[derive(Clone, Copy)]
struct ColourNode {
    board: AbstractBoard,
    parent: u32,
    blank: Cell,
    barred: u8,
    /// The moves that the bound leaves.
    room: u8,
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
    bound: Length,
    children: Vec<ColourNode>,
    waiting: Vec<Waiting<'t>>,
}

impl Breeder for LookupQueue<'_> {
    type Node = ColourNode;

    fn node(&self, path: &[Move], parent: u32) -> Option<ColourNode> {
        self.tree.node(path, self.bound, parent)
    }

    fn lineage(node: &ColourNode) -> (u32, Cell) {
        (node.parent, node.blank)
    }

    /// Tables of merged colours also take other boards for the goal.
    fn may_be_goal(&self, node: &ColourNode) -> bool {
        node.board.distance() == Length(0)
    }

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
}

impl<'t> LookupQueue<'t> {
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
