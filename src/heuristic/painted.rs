//! The largest distance in several colour tables, for a board of up to 16 cells under any rules.
//!
//! Each view of a table has a lane. A step rotates the paintings of all lanes at once. It leaves
//! those alone that see it along a row, and their words already hold the new distance.

use std::sync::Arc;

use super::estimate::Estimate;
use crate::board::{Cell, Length, Move, Puzzle};
use crate::container::{MAX_PAINTED_CELLS, Painting, TableError};
use crate::pdb::{PaintedTable, Ranking, Rotation, View};

/// The most views.
pub(crate) const LANES: usize = 8;

type ByLane = [u32; LANES];

/// A bit for each lane.
pub(crate) type LaneSet = u8;

/// A board as the views see it. Lanes without a view hold zeros.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Seen {
    paintings: ByLane,
    words: ByLane,
    /// The two bits of each word that belong to the blank's cell.
    codes: ByLane,
    distances: ByLane,
}

/// What one step of the blank does in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Passage {
    windows: ByLane,
    lefts: ByLane,
    rights: ByLane,
    /// Where the new cell's bits are in a word.
    shifts: ByLane,
    pub to: Cell,
    /// The lanes that need a new word.
    pub stale: LaneSet,
}

pub(crate) struct Painted<'t> {
    views: &'t [(View, Arc<PaintedTable>)],
    lanes: Vec<(&'t Ranking, &'t [u32])>,
    /// By cell and direction.
    passages: [[Option<Passage>; 4]; MAX_PAINTED_CELLS],
}

impl<'t> Painted<'t> {
    pub fn new(puzzle: &Puzzle, views: &'t [(View, Arc<PaintedTable>)]) -> Painted<'t> {
        let mut passages = [[None; 4]; MAX_PAINTED_CELLS];
        for from in puzzle.shape().cells() {
            for (step, to) in puzzle.shape().neighbours(from) {
                let mut passage = Passage { to, ..Passage::default() };
                for (lane, (view, _)) in views.iter().enumerate() {
                    let (from, to) = (view.cells[from.index()], view.cells[to.index()]);
                    let Rotation { window, left, right } =
                        Rotation::between(view.label.shape, from, to);
                    (passage.windows[lane], passage.lefts[lane], passage.rights[lane]) =
                        (window, left, right);
                    passage.shifts[lane] = 2 * u32::from(to.0);
                    passage.stale |= LaneSet::from(window != 0) << lane;
                }
                passages[from.index()][step as usize] = Some(passage);
            }
        }
        // One copy of a ranking leaves more of the cache to the tables.
        let rankings = views.iter().map(|(_, table)| &table.ranking);
        let lane = |(_, table): &'t (View, Arc<PaintedTable>)| {
            let first = rankings.clone().find(|ranking| ranking.is_like(&table.ranking));
            (first.expect("its own is among them"), table.words())
        };
        Painted { views, lanes: views.iter().map(lane).collect(), passages }
    }

    /// Fails on a table that leads nowhere from this board, which a sound one never does.
    pub fn see(&self, homes: &[Cell]) -> Result<Seen, TableError> {
        let mut seen = Seen::default();
        for (lane, (view, table)) in self.views.iter().enumerate() {
            let (painting, blank) = view.state(homes);
            seen.paintings[lane] = painting.0;
            seen.words[lane] = *self.word(&seen, lane);
            seen.codes[lane] = seen.words[lane] >> (2 * blank.0) & 3;
            seen.distances[lane] =
                table.distance(painting, blank).ok_or(TableError::Unreachable)?.into();
        }
        Ok(seen)
    }

    #[inline(always)]
    pub fn passage(&self, from: Cell, step: Move) -> Option<&Passage> {
        self.passages[from.index() % MAX_PAINTED_CELLS][step as usize].as_ref()
    }

    /// Where a lane's word is.
    #[inline(always)]
    pub fn word(&self, seen: &Seen, lane: usize) -> &'t u32 {
        let (ranking, words) = self.lanes[lane];
        &words[ranking.rank(Painting(seen.paintings[lane % LANES]))]
    }
}

impl Seen {
    /// Moves the tiles. The words of the stale lanes, and all distances, are left behind.
    #[inline(always)]
    pub fn pass(&mut self, passage: &Passage) {
        for lane in 0..LANES {
            let (window, left, right) =
                (passage.windows[lane], passage.lefts[lane], passage.rights[lane]);
            self.paintings[lane] =
                Rotation { window, left, right }.apply(Painting(self.paintings[lane])).0;
        }
    }

    /// Brings the distances of the lanes that are not stale up to date, after one move.
    #[inline(always)]
    pub fn read_fresh(&mut self, passage: &Passage) {
        for lane in 0..LANES {
            let code = self.words[lane].wrapping_shr(passage.shifts[lane]) & 3;
            self.take_code(lane, if passage.windows[lane] == 0 { code } else { self.codes[lane] });
        }
    }

    /// The same for one stale lane, and returns its distance.
    #[inline(always)]
    pub fn read_stale(&mut self, passage: &Passage, lane: usize, word: u32) -> u32 {
        let lane = lane % LANES;
        self.words[lane] = word;
        self.take_code(lane, word.wrapping_shr(passage.shifts[lane]) & 3);
        self.distances[lane]
    }

    #[inline(always)]
    fn take_code(&mut self, lane: usize, code: u32) {
        // The codes run 1, 2, 3, 1, so a difference of 2 is a step the other way.
        let difference = code.wrapping_sub(self.codes[lane]) as i32;
        let change = if difference & 1 == 0 { -(difference >> 1) } else { difference };
        (self.codes[lane], self.distances[lane]) =
            (code, self.distances[lane].wrapping_add_signed(change));
    }

    /// The lanes whose distance is more than `most`.
    #[inline(always)]
    pub fn beyond(&self, most: u32) -> LaneSet {
        (0..LANES).fold(0, |lanes, lane| lanes | LaneSet::from(self.distances[lane] > most) << lane)
    }

    #[inline(always)]
    pub fn distance(&self) -> Length {
        Length(self.distances.iter().fold(0, |most, &distance| most.max(distance)))
    }
}

impl Estimate for Painted<'_> {
    type Memo = Seen;

    /// A board that [`see`](Painted::see) refuses gets no bound.
    fn root(&self, homes: &[Cell]) -> Seen {
        self.see(homes).unwrap_or_default()
    }

    #[inline(always)]
    fn after(&self, memo: &Seen, _: &[Cell], from: Cell, to: Cell) -> Seen {
        // The blank went the other way.
        let mut passages = self.passages[to.index()].iter().flatten();
        let passage =
            passages.find(|passage| passage.to == from).expect("the cells are neighbours");
        let mut seen = *memo;
        seen.pass(passage);
        seen.read_fresh(passage);
        for lane in (0..self.lanes.len()).filter(|lane| passage.stale >> lane & 1 != 0) {
            seen.read_stale(passage, lane, *self.word(&seen, lane));
        }
        seen
    }

    fn value(&self, memo: &Seen) -> Length {
        memo.distance()
    }
}
