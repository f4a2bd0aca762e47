//! Finding the duplicate move strings, and the smallest automaton that forbids them.

use std::collections::VecDeque;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::board::{Cell, Move, Shape};
use crate::container::{FileKind, Label, MAX_COST_CELLS};
use crate::sys::{Stop, Stopped, parallel};

/// A row's number, as the file stores it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(super) struct RowId(u32);

impl RowId {
    pub const FORBIDDEN: RowId = RowId(0);

    pub fn start(blank: Cell) -> RowId {
        RowId(1 + u32::from(blank.0))
    }

    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// The next row after each move.
pub(super) type Successors = [RowId; 4];

/// So many boards, strings or rows pass between looks at the stop.
const STRETCH: usize = 1 << 14;

/// The rows for strings of up to the label's depth.
pub(super) fn rows(label: Label, stop: &Stop) -> Result<Vec<Successors>, Stopped> {
    let shape = label.shape;
    let by_start = parallel::map(shape.cells(), |start| duplicates(label, start, stop));
    let mut strings = by_start.into_iter().collect::<Result<Vec<_>, _>>()?.concat();
    parallel::sort(&mut strings);
    let strings = shortest_only(shape, &strings, stop)?;
    minimise(shape, &matcher(shape, &strings, stop)?, stop)
}

/// The items in turn, until `stop` is due.
fn until<'a, T>(stop: &'a Stop, items: &'a [T]) -> impl Iterator<Item = &'a T> {
    items.chunks(STRETCH).take_while(|_| !stop.is_due()).flatten()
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
fn duplicates(label: Label, start: Cell, stop: &Stop) -> Result<Vec<Walk>, Stopped> {
    const BITS: u16 = 5;
    // Under costs, the bits above a board count each tile's moves: at most one in three.
    const COUNT_BITS: u32 = 3;
    let (shape, depth) = (label.shape, label.size);
    let first_count =
        u128::from(label.kind == FileKind::CostAutomaton) << (usize::from(BITS) * MAX_COST_CELLS);
    let neighbours: Vec<Vec<(Move, Cell)>> =
        shape.cells().map(|cell| shape.neighbours(cell).collect()).collect();
    let tiles = shape.cells().filter(|&cell| cell != start);
    let board = tiles.fold(0_u128, |board, cell| board | u128::from(cell.0 + 1) << (BITS * cell.0));
    let mut seen = FxHashSet::from_iter([board]);
    let mut level = vec![(board, start, Walk { length: 0, start, moves: 0 })];
    let mut found = Vec::new();
    for _ in 0..depth {
        let mut next = Vec::new();
        for &(board, blank, walk) in until(stop, &level) {
            for &(step, cell) in &neighbours[blank.index()] {
                let undoes = walk.length > 0 && step.inverse() as u64 == walk.moves & 3;
                if undoes && walk.length > 1 {
                    continue;
                }
                let tile = board >> (BITS * cell.0) & ((1 << BITS) - 1);
                let board = board ^ tile << (BITS * cell.0) ^ tile << (BITS * blank.0);
                let board = board + (first_count << (COUNT_BITS * (tile as u32 - 1)));
                if !undoes && seen.insert(board) {
                    next.push((board, cell, walk.then(step)));
                } else {
                    found.push(walk.then(step));
                }
            }
        }
        level = next;
    }
    stop.check().map(|()| found)
}

/// Drops the strings that end in another. They come sorted by length.
fn shortest_only(shape: Shape, strings: &[Walk], stop: &Stop) -> Result<Vec<Walk>, Stopped> {
    let mut kept = FxHashSet::default();
    let shortest = until(stop, strings).copied().filter(|&walk| {
        let mut suffixes =
            std::iter::successors(walk.without_first(shape), |rest| rest.without_first(shape));
        !suffixes.any(|suffix| kept.contains(&suffix)) && kept.insert(walk)
    });
    let shortest = shortest.collect();
    stop.check().map(|()| shortest)
}

/// The Aho-Corasick matcher of the strings, with one root for each cell.
fn matcher(shape: Shape, strings: &[Walk], stop: &Stop) -> Result<Vec<Successors>, Stopped> {
    const UNSET: RowId = RowId(u32::MAX);
    let mut rows = vec![[UNSET; 4]; 1 + shape.area()];
    rows[RowId::FORBIDDEN.index()] = [RowId::FORBIDDEN; 4];
    for walk in until(stop, strings) {
        let mut state = RowId::start(walk.start);
        for (step, taken) in walk.steps().zip(1..) {
            if taken == walk.length {
                rows[state.index()][step as usize] = RowId::FORBIDDEN;
            } else if rows[state.index()][step as usize] == UNSET {
                rows[state.index()][step as usize] = RowId(rows.len() as u32);
                rows.push([UNSET; 4]);
            }
            state = rows[state.index()][step as usize];
        }
    }
    // Each state waits with the row of its longest suffix, which fills its own gaps.
    let afresh = |cell: Cell| {
        Move::ALL.map(|step| shape.neighbour(cell, step).map_or(RowId::FORBIDDEN, RowId::start))
    };
    let mut waiting: VecDeque<(RowId, Successors)> =
        shape.cells().map(|cell| (RowId::start(cell), afresh(cell))).collect();
    let mut children = Vec::new();
    while !waiting.is_empty() {
        stop.check()?;
        for (state, fallback) in waiting.drain(..) {
            for (next, fallback) in rows[state.index()].iter_mut().zip(fallback) {
                match *next {
                    UNSET => *next = fallback,
                    RowId::FORBIDDEN => {}
                    child => children.push((child, fallback)),
                }
            }
        }
        waiting.extend(children.drain(..).map(|(child, suffix)| (child, rows[suffix.index()])));
    }
    Ok(rows)
}

/// Merges states that allow the same futures, and numbers them breadth first, the busiest first.
fn minimise(shape: Shape, rows: &[Successors], stop: &Stop) -> Result<Vec<Successors>, Stopped> {
    // The forbidden state and the starts keep their numbers.
    let fixed = 1 + shape.area();
    let mut class: Vec<RowId> =
        (0..rows.len()).map(|state| RowId(state.min(fixed) as u32)).collect();
    let mut classes = 0;
    loop {
        let mut numbers: FxHashMap<(RowId, Successors), RowId> =
            FxHashMap::with_capacity_and_hasher(classes, Default::default());
        let refine = |(own, row): (&RowId, &Successors)| {
            let fresh = RowId(numbers.len() as u32);
            *numbers.entry((*own, row.map(|next| class[next.index()]))).or_insert(fresh)
        };
        class = class.iter().zip(until(stop, rows)).map(refine).collect();
        stop.check()?;
        if std::mem::replace(&mut classes, numbers.len()) == numbers.len() {
            break;
        }
    }
    let mut number: Vec<Option<RowId>> =
        (0..classes).map(|class| (class < fixed).then_some(RowId(class as u32))).collect();
    let mut members: Vec<usize> = (0..fixed).collect();
    let mut merged = Vec::with_capacity(classes);
    while let Some(&member) = members.get(merged.len()) {
        merged.push(rows[member].map(|next| {
            *number[class[next.index()].index()].get_or_insert_with(|| {
                members.push(next.index());
                RowId(members.len() as u32 - 1)
            })
        }));
    }
    Ok(merged)
}
