//! Filling a colour table by breadth-first search on all threads.
//!
//! Each arrangement has a set of the blank's cells. A level first marks the neighbours of the frontier,
//! and then makes the new marks the next frontier. Moves along a row stay within one set, so they
//! are made for all cells at once.

use std::sync::atomic::{AtomicU16, Ordering};
use std::time::Duration;

use super::ranking::{Ranking, Run};
use super::table::{ColourTable, Rotation};
use crate::board::{Move, SlideMetric};
use crate::container::{Blob, Draft, Label, MAX_COLOUR_CELLS, TableError};
use crate::sys::{ByteSize, Isa, Stop, has_room, parallel};

/// The blank's cells, one bit each.
type BlankCells = u16;

/// For each arrangement: the marked cells, those of earlier levels, and the frontier.
const SCRATCH_BYTES: usize = 3 * size_of::<BlankCells>();
/// A thread takes so many runs or arrangements at a time.
const RUNS_A_TASK: usize = 64;
const ARRANGEMENTS_A_TASK: usize = 1 << 16;
/// Sets are skipped so many at a time while they are empty.
const SKIP: usize = 32;
/// States that one thread gets through, on the slow side.
const STATES_A_SECOND: f64 = 30e6;

impl ColourTable {
    /// The time and the memory that building takes.
    pub fn cost(label: Label) -> (Duration, ByteSize) {
        let arrangements = Ranking::count(label);
        let states =
            (arrangements * label.shape.area()) as f64 / parallel::threads().min(16) as f64;
        let scratch = ByteSize((arrangements * SCRATCH_BYTES) as u64);
        (Duration::from_secs_f64(states / STATES_A_SECOND), ColourTable::size(label) + scratch)
    }

    pub fn build(
        label: Label,
        isa: Isa,
        stop: &Stop,
        progress: &dyn Fn(f64),
    ) -> Result<Blob, TableError> {
        let (ranking, count) = (Ranking::of(label), Ranking::count(label));
        let mut draft = Draft::new(label, count * size_of::<u32>())?;
        if !has_room(count * SCRATCH_BYTES) {
            return Err(TableError::Allocation {
                needed: ByteSize((count * SCRATCH_BYTES) as u64),
            });
        }
        let mut marks: Vec<AtomicU16> =
            std::iter::repeat_with(AtomicU16::default).take(count).collect();
        let (mut settled, mut frontier) = (vec![0; count], vec![0; count]);
        *marks[ranking.rank(label.arrangement)].get_mut() = 1 << label.blank.0;
        let (runs, moves) = (ranking.runs(), Moves::new(label));
        let mut reached = 0;
        for code in (1..=3).cycle() {
            let words = bytemuck::cast_slice_mut(draft.body()).chunks_mut(ARRANGEMENTS_A_TASK);
            let sets = settled
                .chunks_mut(ARRANGEMENTS_A_TASK)
                .zip(frontier.chunks_mut(ARRANGEMENTS_A_TASK));
            let tasks = marks.chunks_mut(ARRANGEMENTS_A_TASK).zip(sets).zip(words);
            let fresh =
                parallel::map_until(stop, tasks, |((marks, (settled, frontier)), words)| {
                    isa.run(
                        #[inline(always)]
                        || settle(marks, settled, frontier, words, code),
                    )
                })?;
            match fresh.into_iter().sum::<usize>() {
                0 => break,
                fresh => reached += fresh,
            }
            progress(reached as f64 / (count * label.shape.area()) as f64);
            parallel::map_until(stop, runs.chunks(RUNS_A_TASK), |runs| {
                isa.run(
                    #[inline(always)]
                    || runs.iter().for_each(|run| moves.mark(run, &frontier, &ranking, &marks)),
                )
            })?;
        }
        Ok(draft.seal())
    }
}

/// Makes the new marks the frontier, writes their `code`, and counts them.
#[inline(always)]
fn settle(
    marks: &mut [AtomicU16],
    settled: &mut [BlankCells],
    frontier: &mut [BlankCells],
    words: &mut [u32],
    code: u32,
) -> usize {
    let mut count = 0;
    for (((marks, settled), frontier), word) in
        marks.iter_mut().zip(settled).zip(frontier).zip(words)
    {
        *frontier = *marks.get_mut() ^ *settled;
        *settled ^= *frontier;
        *word |= spread(*frontier) * code;
        count += frontier.count_ones();
    }
    count as usize
}

/// Takes bit `n` to bit `2n`.
#[inline(always)]
fn spread(cells: BlankCells) -> u32 {
    let bits = (u32::from(cells) | u32::from(cells) << 8) & 0x00ff_00ff;
    let bits = (bits | bits << 4) & 0x0f0f_0f0f;
    let bits = (bits | bits << 2) & 0x3333_3333;
    (bits | bits << 1) & 0x5555_5555
}

/// The moves from each cell.
struct Moves {
    along_row: [BlankCells; MAX_COLOUR_CELLS],
    along_column: [Vec<ColumnStep>; MAX_COLOUR_CELLS],
}

#[derive(Clone, Copy)]
struct ColumnStep {
    /// Whether it goes on from the step before, and not from the cell.
    goes_on: bool,
    rotation: Rotation,
    to: BlankCells,
}

impl Moves {
    fn new(Label { shape, metric, .. }: Label) -> Moves {
        let mut moves = Moves { along_row: Default::default(), along_column: Default::default() };
        for (cell, step) in shape.cells().flat_map(|cell| Move::ALL.map(|step| (cell, step))) {
            let mut from = cell;
            while let Some(to) = shape.neighbour(from, step) {
                let (goes_on, rotation) = (from != cell, Rotation::between(shape, from, to));
                match step {
                    Move::Left | Move::Right => moves.along_row[cell.index()] |= 1 << to.0,
                    _ => moves.along_column[cell.index()].push(ColumnStep {
                        goes_on,
                        rotation,
                        to: 1 << to.0,
                    }),
                }
                from = to;
                if metric == SlideMetric::SingleTile {
                    break;
                }
            }
        }
        moves
    }

    /// Marks the neighbours of a run's part of the frontier.
    #[inline(always)]
    fn mark(&self, run: &Run<'_>, frontier: &[BlankCells], ranking: &Ranking, marks: &[AtomicU16]) {
        let mark = |rank: usize, cells: BlankCells| {
            // Most are marked already, and reading costs far less than a locked write.
            if marks[rank].load(Ordering::Relaxed) & cells != cells {
                marks[rank].fetch_or(cells, Ordering::Relaxed);
            }
        };
        for (first, sets) in (0..).step_by(SKIP).zip(frontier[run.ranks.clone()].chunks(SKIP)) {
            let mut busy =
                (0..).zip(sets).fold(0_u32, |busy, (nth, &set)| busy | u32::from(set != 0) << nth);
            while busy != 0 {
                let nth = busy.trailing_zeros() as usize;
                busy &= busy - 1;
                let (arrangement, mut cells, mut in_rows) =
                    (run.arrangement(first + nth), sets[nth], 0);
                while cells != 0 {
                    let cell = cells.trailing_zeros() as usize;
                    cells &= cells - 1;
                    in_rows |= self.along_row[cell];
                    let mut moved = arrangement;
                    for step in &self.along_column[cell] {
                        moved = step.rotation.apply(if step.goes_on { moved } else { arrangement });
                        mark(ranking.rank(moved), step.to);
                    }
                }
                mark(run.ranks.start + first + nth, in_rows);
            }
        }
    }
}
