//! The automaton that prunes duplicate paths (Taylor and Korf, 1993).
//!
//! It forbids each move string that has a shorter or an alphabetically earlier equivalent. The
//! first optimal solution in that order contains no such string, so it always survives. Others may
//! not: listing all solutions needs depth 2, which only forbids undoing a move.
//!
//! Under tile costs, two strings are equivalent only if they also move each tile equally often.

mod build;

use std::time::Duration;

use bytemuck::{Pod, Zeroable, cast_slice};

use self::build::{RowId, Successors};
use crate::board::{Cell, Shape};
use crate::container::{Blob, Damage, Draft, FileKind, HEADER_BYTES, Label, TableError};
use crate::sys::{ByteSize, Pages, Stop, parallel};

const ROWS_A_TASK: usize = 1 << 14;

/// A row's number, above four bits for the moves that the row allows. A search then reads a row
/// only to make a child. A state knows the blank's cell, so moves off the board are forbidden too.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct State(u32);

impl State {
    const MOST_ROWS: usize = 1 << 28;

    #[inline(always)]
    pub fn row(self) -> usize {
        self.0 as usize >> 4
    }

    /// The same state, but with these moves forbidden.
    pub fn without(self, moves: u32) -> State {
        State(self.0 & !(moves & 15))
    }

    /// A bit for each move.
    #[inline(always)]
    pub fn allowed(self) -> u32 {
        self.0 & 15
    }
}

/// It is held in private memory, so its states stay in range whatever becomes of its file.
#[derive(Debug)]
pub(crate) struct Automaton {
    label: Label,
    checksum: u64,
    /// After a header, the next state for each row and move.
    pages: Pages,
    /// By the blank's cell.
    starts: Vec<State>,
}

impl Automaton {
    pub const UNDO_ONLY: usize = 2;

    pub fn label(shape: Shape, depth: usize) -> Label {
        Label::new(FileKind::Automaton, shape, depth)
    }

    pub fn label_under_costs(shape: Shape, depth: usize) -> Label {
        Label::new(FileKind::CostAutomaton, shape, depth)
    }

    /// Turns the stored row numbers into states, in place. Checks what the kernel relies on: every
    /// state is in range, and the forbidden one has no move.
    pub fn new(blob: Blob) -> Result<Automaton, Damage> {
        let (label, checksum) = (blob.label, blob.checksum);
        let mut pages = blob.into_pages().ok_or(Damage::Mislabelled)?;
        let rows = bytemuck::try_cast_slice_mut(&mut pages[HEADER_BYTES..])
            .map_err(|_| Damage::Contents)?;
        let moves_of = |row: &Successors| {
            row.iter().rev().fold(0, |moves, &next| 2 * moves + u8::from(next != RowId::FORBIDDEN))
        };
        let allowed: Vec<u8> = parallel::map_small(rows, ROWS_A_TASK, moves_of);
        let state = |id: RowId| {
            allowed.get(id.index()).map_or(State(u32::MAX), |&moves| {
                State((id.index() << 4) as u32 | u32::from(moves))
            })
        };
        let starts: Vec<State> =
            label.shape.cells().map(|cell| state(RowId::start(cell))).collect();
        let highest_in = |rows: &mut [Successors]| {
            let mut highest = 0;
            for next in rows.as_flattened_mut() {
                let state = state(*next);
                (*next, highest) = (bytemuck::cast(state), highest.max(state.row()));
            }
            highest
        };
        let highest = parallel::map(rows.chunks_mut(ROWS_A_TASK), highest_in).into_iter();
        let in_range =
            highest.chain(starts.iter().map(|start| start.row())).all(|row| row < allowed.len());
        if !in_range || allowed.len() >= State::MOST_ROWS || allowed[RowId::FORBIDDEN.index()] != 0
        {
            return Err(Damage::Contents);
        }
        Ok(Automaton { label, checksum, pages, starts })
    }

    /// Upper estimates of the file's size, and of the time and the memory that building takes.
    pub fn cost(label: Label) -> (ByteSize, (Duration, ByteSize)) {
        let narrow_side = label.shape.width().min(label.shape.height());
        let branching = [1.5_f64, 1.9, 2.05, 2.15][narrow_side.clamp(2, 5) - 2];
        let states = (0.25 * label.shape.area() as f64 * branching.powi(label.size as i32)) as u64;
        (ByteSize(16 * states), (Duration::from_micros(4 * states), ByteSize(400 * states)))
    }

    /// The depth that pays on most boards, and then those that pay on ever harder ones. Narrow boards
    /// branch less, so they can afford more.
    pub fn depths(shape: Shape) -> &'static [usize] {
        match (shape.area(), shape.width().min(shape.height())) {
            (..=10, _) => &[Automaton::UNDO_ONLY],
            (_, 2) => &[18, 20],
            (..=12, _) => &[10],
            (..=16, _) => &[14],
            _ => &[14, 16, 18, 20],
        }
    }

    pub fn shape(&self) -> Shape {
        self.label.shape
    }

    pub fn depth(&self) -> usize {
        self.label.size
    }

    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    #[inline(always)]
    pub fn rows(&self) -> &[[State; 4]] {
        cast_slice(&self.pages[HEADER_BYTES..])
    }

    pub fn start(&self, blank: Cell) -> State {
        self.starts[blank.index()]
    }

    pub fn build(label: Label, stop: &Stop) -> Result<Blob, TableError> {
        let rows = build::rows(label, stop)?;
        Ok(Draft::with_body(label, cast_slice(&rows))?.seal())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Goal, Move};
    use rustc_hash::FxHashSet;

    #[test]
    fn it_allows_exactly_one_path_to_each_board_within_its_depth() {
        let shape: Shape = "4x3".parse().unwrap();
        let automaton = Automaton::new(
            Automaton::build(Automaton::label(shape, 10), &Stop::default()).unwrap(),
        )
        .unwrap();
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
                        Move::ALL
                            .map(|step| (automaton.rows()[state.row()][step as usize], board, step))
                    })
                    .filter(|(state, ..)| state.row() != RowId::FORBIDDEN.index())
                    .map(|(state, board, step)| (state, board.after(&[step]).unwrap()))
                    .collect();
                assert!(allowed.iter().map(|(_, board)| board).eq(&level));
            }
        }
    }
}
