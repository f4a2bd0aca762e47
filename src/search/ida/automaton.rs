//! The automaton that prunes duplicate paths (Taylor and Korf, 1993).
//!
//! It forbids each move string that has a shorter or an alphabetically earlier equivalent. The
//! first optimal solution in that order contains no such string, so it always survives. Others may
//! not: listing all solutions needs depth 2, which only forbids undoing a move.

use std::collections::VecDeque;

use bytemuck::cast_slice;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Cell, Move, Shape};
use crate::pdb::{Blob, Damage, Draft, Job, Kind, Label, TableError, TableStore};
use crate::sys::Stop;

/// A state knows the blank's cell, so moves off the board are forbidden too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct State(u32);

impl State {
    pub const FORBIDDEN: State = State(0);

    fn start(blank: Cell) -> State {
        State(1 + u32::from(blank.0))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The next state after each move.
pub(super) type Row = [State; 4];

#[derive(Debug)]
pub(crate) struct Automaton(Blob);

impl Automaton {
    pub const UNDO_ONLY: usize = 2;

    pub fn label(shape: Shape, depth: usize) -> Label {
        Label::new(Kind::Automaton, shape, depth)
    }

    pub fn load(
        store: &TableStore,
        shape: Shape,
        depth: usize,
        job: &Job<'_>,
    ) -> Result<Automaton, TableError> {
        let label = Automaton::label(shape, depth);
        if depth == Automaton::UNDO_ONLY {
            return Automaton::build(label, &Stop::default()).map(Automaton);
        }
        store.fetch(label, job, |_| Automaton::build(label, &job.stop), Automaton::new)
    }

    /// Checks what the kernel relies on: every state is in range, and the forbidden one has no move.
    pub fn new(blob: Blob) -> Result<Automaton, Damage> {
        let rows: &[Row] = bytemuck::try_cast_slice(blob.body()).map_err(|_| Damage::Contents)?;
        let highest = rows.as_flattened().iter().fold(0, |highest, state| highest.max(state.0));
        let in_range = rows.len() > blob.label.shape.area().max(highest as usize);
        let is_safe = in_range && rows[State::FORBIDDEN.index()] == [State::FORBIDDEN; 4];
        if is_safe { Ok(Automaton(blob)) } else { Err(Damage::Contents) }
    }

    /// An upper estimate of the number of states, for planning a build.
    pub fn rough_states(label: Label) -> u64 {
        let narrow_side = label.shape.width().min(label.shape.height());
        let branching = [1.5_f64, 1.9, 2.05, 2.15][narrow_side.clamp(2, 5) - 2];
        (0.25 * label.shape.area() as f64 * branching.powi(label.size as i32)) as u64
    }

    pub fn depth(&self) -> usize {
        self.0.label.size
    }

    #[cfg(feature = "cluster")]
    pub fn checksum(&self) -> u64 {
        self.0.checksum
    }

    pub(super) fn rows(&self) -> &[Row] {
        cast_slice(self.0.body())
    }

    pub(super) fn start(&self, blank: Cell) -> State {
        State::start(blank)
    }

    pub fn build(label: Label, stop: &Stop) -> Result<Blob, TableError> {
        let shape = label.shape;
        let starts: Vec<Cell> = shape.cells().collect();
        let mut strings: Vec<Walk> = starts
            .into_par_iter()
            .flat_map_iter(|start| duplicates(shape, start, label.size, stop))
            .collect();
        if stop.is_due() {
            return Err(TableError::Stopped);
        }
        strings.par_sort_unstable();
        let rows = minimise(shape, &matcher(shape, &shortest_only(shape, strings)));
        Draft::with_body(label, cast_slice(&rows))?.seal()
    }
}

/// A move string from a cell, two bits a move with the last move lowest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Walk {
    length: u8,
    start: Cell,
    moves: u64,
}

impl Walk {
    fn then(self, step: Move) -> Walk {
        Walk { length: self.length + 1, moves: self.moves << 2 | step as u64, ..self }
    }

    fn steps(self) -> impl Iterator<Item = Move> {
        (0..self.length).rev().map(move |place| Move::ALL[(self.moves >> (2 * place) & 3) as usize])
    }

    fn without_first(self, shape: Shape) -> Option<Walk> {
        let start = shape.neighbour(self.start, self.steps().next()?)?;
        let length = self.length - 1;
        Some(Walk { length, start, moves: self.moves & ((1 << (2 * length)) - 1) })
    }
}

/// The strings that extend a first path by one move and reach a board that was reached before.
fn duplicates(shape: Shape, start: Cell, depth: usize, stop: &Stop) -> Vec<Walk> {
    const BITS: u16 = 5;
    let neighbours: Vec<Vec<(Move, Cell)>> =
        shape.cells().map(|cell| shape.neighbours(cell).collect()).collect();
    let tiles = shape.cells().filter(|&cell| cell != start);
    let board = tiles.fold(0_u128, |board, cell| board | u128::from(cell.0 + 1) << (BITS * cell.0));
    let mut seen = FxHashSet::from_iter([board]);
    let mut level = vec![(board, start, Walk { length: 0, start, moves: 0 })];
    let mut found = Vec::new();
    for _ in (0..depth).take_while(|_| !stop.is_due()) {
        let mut next = Vec::new();
        for (board, blank, walk) in level {
            for &(step, cell) in &neighbours[blank.index()] {
                let undoes = walk.length > 0 && step.inverse() as u64 == walk.moves & 3;
                if undoes && walk.length > 1 {
                    continue;
                }
                let tile = board >> (BITS * cell.0) & ((1 << BITS) - 1);
                let board = board ^ tile << (BITS * cell.0) ^ tile << (BITS * blank.0);
                if seen.insert(board) {
                    next.push((board, cell, walk.then(step)));
                } else {
                    found.push(walk.then(step));
                }
            }
        }
        level = next;
    }
    found
}

/// Drops the strings that end in another. They come sorted by length.
fn shortest_only(shape: Shape, mut strings: Vec<Walk>) -> Vec<Walk> {
    let mut kept = FxHashSet::default();
    strings.retain(|&walk| {
        let mut suffixes =
            std::iter::successors(walk.without_first(shape), |rest| rest.without_first(shape));
        !suffixes.any(|suffix| kept.contains(&suffix)) && kept.insert(walk)
    });
    strings
}

/// The Aho-Corasick matcher of the strings, with one root for each cell.
fn matcher(shape: Shape, strings: &[Walk]) -> Vec<Row> {
    const UNSET: State = State(u32::MAX);
    let mut rows = vec![[UNSET; 4]; 1 + shape.area()];
    rows[State::FORBIDDEN.index()] = [State::FORBIDDEN; 4];
    for walk in strings {
        let mut state = State::start(walk.start);
        for (step, taken) in walk.steps().zip(1..) {
            if taken == walk.length {
                rows[state.index()][step as usize] = State::FORBIDDEN;
            } else if rows[state.index()][step as usize] == UNSET {
                rows[state.index()][step as usize] = State(rows.len() as u32);
                rows.push([UNSET; 4]);
            }
            state = rows[state.index()][step as usize];
        }
    }
    // Each state waits with the row of its longest suffix, which fills its own gaps.
    let afresh = |cell: Cell| {
        Move::ALL.map(|step| shape.neighbour(cell, step).map_or(State::FORBIDDEN, State::start))
    };
    let mut waiting: VecDeque<(State, Row)> =
        shape.cells().map(|cell| (State::start(cell), afresh(cell))).collect();
    let mut children = Vec::new();
    while !waiting.is_empty() {
        for (state, fallback) in waiting.drain(..) {
            for (next, fallback) in rows[state.index()].iter_mut().zip(fallback) {
                match *next {
                    UNSET => *next = fallback,
                    State::FORBIDDEN => {}
                    child => children.push((child, fallback)),
                }
            }
        }
        waiting.extend(children.drain(..).map(|(child, suffix)| (child, rows[suffix.index()])));
    }
    rows
}

/// Merges states that allow the same futures, and numbers them breadth first, the busiest first.
fn minimise(shape: Shape, rows: &[Row]) -> Vec<Row> {
    // The forbidden state and the starts keep their numbers.
    let fixed = 1 + shape.area();
    let mut class: Vec<State> =
        (0..rows.len()).map(|state| State(state.min(fixed) as u32)).collect();
    let mut classes = 0;
    loop {
        let mut numbers: FxHashMap<(State, Row), State> =
            FxHashMap::with_capacity_and_hasher(classes, Default::default());
        let refine = |(own, row): (&State, &Row)| {
            let fresh = State(numbers.len() as u32);
            *numbers.entry((*own, row.map(|next| class[next.index()]))).or_insert(fresh)
        };
        class = class.iter().zip(rows).map(refine).collect();
        if std::mem::replace(&mut classes, numbers.len()) == numbers.len() {
            break;
        }
    }
    let mut number: Vec<Option<State>> =
        (0..classes).map(|class| (class < fixed).then_some(State(class as u32))).collect();
    let mut members: Vec<usize> = (0..fixed).collect();
    let mut merged = Vec::with_capacity(classes);
    while let Some(&member) = members.get(merged.len()) {
        merged.push(rows[member].map(|next| {
            *number[class[next.index()].index()].get_or_insert_with(|| {
                members.push(next.index());
                State(members.len() as u32 - 1)
            })
        }));
    }
    merged
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Goal;

    #[test]
    fn it_allows_exactly_one_path_to_each_board_within_its_depth() {
        let shape: Shape = "4x3".parse().unwrap();
        let automaton =
            Automaton(Automaton::build(Automaton::label(shape, 10), &Stop::default()).unwrap());
        for goal in Goal::NAMED {
            let start = goal.board(shape).unwrap();
            let mut allowed = vec![(automaton.start(start.blank()), start.clone())];
            let (mut seen, mut level) = (FxHashSet::from_iter([start.clone()]), vec![start]);
            for _ in 0..10 {
                level = level
                    .iter()
                    .flat_map(|board| Move::ALL.map(|step| board.after(&[step])))
                    .flatten()
                    .collect();
                level.retain(|board| seen.insert(board.clone()));
                allowed = allowed
                    .iter()
                    .flat_map(|(state, board)| {
                        Move::ALL.map(|step| {
                            (automaton.rows()[state.index()][step as usize], board, step)
                        })
                    })
                    .filter(|(state, ..)| *state != State::FORBIDDEN)
                    .map(|(state, board, step)| (state, board.after(&[step]).unwrap()))
                    .collect();
                assert!(allowed.iter().map(|(_, board)| board).eq(&level));
            }
        }
    }
}
