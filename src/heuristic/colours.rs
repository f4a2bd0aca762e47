//! The largest distance in several colour tables, for a board of up to 16 cells under any rules.
//!
//! Each abstraction of a table has a lane. A step rotates the arrangements of all lanes at once. It leaves
//! those alone that see it along a row, and their words already hold the new distance.

use std::sync::Arc;

use super::estimate::Estimate;
use crate::board::{Cell, Length, Move, Puzzle};
use crate::container::{Arrangement, MAX_COLOUR_CELLS, TableError};
use crate::pdb::{Abstraction, ColourTable, Ranking, Rotation};

/// The most abstractions.
pub(crate) const LANES: usize = 8;

type ByLane = [u32; LANES];

/// A bit for each lane.
pub(crate) type LaneSet = u8;

/// A board as the abstractions see it. Lanes without an abstraction hold zeros.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct AbstractBoard {
    arrangements: ByLane,
    words: ByLane,
    /// The two bits of each word that belong to the blank's cell.
    codes: ByLane,
    distances: ByLane,
}

/// What one step of the blank does in each lane.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Transition {
    windows: ByLane,
    lefts: ByLane,
    rights: ByLane,
    /// Where the new cell's bits are in a word.
    shifts: ByLane,
    pub to: Cell,
    /// The lanes that need a new word.
    pub stale: LaneSet,
}

pub(crate) struct ColourBound<'t> {
    abstractions: &'t [(Abstraction, Arc<ColourTable>)],
    lanes: Vec<(&'t Ranking, &'t [u32])>,
    /// By cell and direction.
    transitions: [[Option<Transition>; 4]; MAX_COLOUR_CELLS],
}

impl<'t> ColourBound<'t> {
    pub fn new(
        puzzle: &Puzzle,
        abstractions: &'t [(Abstraction, Arc<ColourTable>)],
    ) -> ColourBound<'t> {
        let mut transitions = [[None; 4]; MAX_COLOUR_CELLS];
        for from in puzzle.shape().cells() {
            for (step, to) in puzzle.shape().neighbours(from) {
                let mut transition = Transition { to, ..Transition::default() };
                for (lane, (abstraction, _)) in abstractions.iter().enumerate() {
                    let (from, to) =
                        (abstraction.cells[from.index()], abstraction.cells[to.index()]);
                    let Rotation { window, left, right } =
                        Rotation::between(abstraction.label.shape, from, to);
                    (transition.windows[lane], transition.lefts[lane], transition.rights[lane]) =
                        (window, left, right);
                    transition.shifts[lane] = 2 * u32::from(to.0);
                    transition.stale |= LaneSet::from(window != 0) << lane;
                }
                transitions[from.index()][step as usize] = Some(transition);
            }
        }
        // One copy of a ranking leaves more of the cache to the tables.
        let rankings = abstractions.iter().map(|(_, table)| &table.ranking);
        let lane = |(_, table): &'t (Abstraction, Arc<ColourTable>)| {
            let first = rankings.clone().find(|ranking| ranking.is_like(&table.ranking));
            (first.expect("its own is among them"), table.words())
        };
        ColourBound { abstractions, lanes: abstractions.iter().map(lane).collect(), transitions }
    }

    /// Fails on a table that leads nowhere from this board, which a sound one never does.
    pub fn read(&self, homes: &[Cell]) -> Result<AbstractBoard, TableError> {
        let mut board = AbstractBoard::default();
        for (lane, (abstraction, table)) in self.abstractions.iter().enumerate() {
            let (arrangement, blank) = abstraction.state(homes);
            board.arrangements[lane] = arrangement.0;
            board.words[lane] = *self.word(&board, lane);
            board.codes[lane] = board.words[lane] >> (2 * blank.0) & 3;
            board.distances[lane] =
                table.distance(arrangement, blank).ok_or(TableError::Unreachable)?.into();
        }
        Ok(board)
    }

    #[inline(always)]
    pub fn transition(&self, from: Cell, step: Move) -> Option<&Transition> {
        self.transitions[from.index() % MAX_COLOUR_CELLS][step as usize].as_ref()
    }

    /// The board after one step, with all lanes read.
    #[inline(always)]
    pub fn follow(&self, before: &AbstractBoard, transition: &Transition) -> AbstractBoard {
        let mut board = *before;
        board.pass(transition);
        board.read_fresh(transition);
        for lane in (0..self.lanes.len()).filter(|lane| transition.stale >> lane & 1 != 0) {
            board.read_stale(transition, lane, *self.word(&board, lane));
        }
        board
    }

    /// Where a lane's word is.
    #[inline(always)]
    pub fn word(&self, board: &AbstractBoard, lane: usize) -> &'t u32 {
        let (ranking, words) = self.lanes[lane];
        &words[ranking.rank(Arrangement(board.arrangements[lane % LANES]))]
    }
}

impl AbstractBoard {
    /// Moves the tiles. The words of the stale lanes, and all distances, are left behind.
    #[inline(always)]
    pub fn pass(&mut self, transition: &Transition) {
        for lane in 0..LANES {
            let (window, left, right) =
                (transition.windows[lane], transition.lefts[lane], transition.rights[lane]);
            self.arrangements[lane] =
                Rotation { window, left, right }.apply(Arrangement(self.arrangements[lane])).0;
        }
    }

    /// Brings the distances of the lanes that are not stale up to date, after one move.
    #[inline(always)]
    pub fn read_fresh(&mut self, transition: &Transition) {
        for lane in 0..LANES {
            let code = self.words[lane].wrapping_shr(transition.shifts[lane]) & 3;
            self.take_code(
                lane,
                if transition.windows[lane] == 0 { code } else { self.codes[lane] },
            );
        }
    }

    /// The same for one stale lane, and returns its distance.
    #[inline(always)]
    pub fn read_stale(&mut self, transition: &Transition, lane: usize, word: u32) -> u32 {
        let lane = lane % LANES;
        self.words[lane] = word;
        self.take_code(lane, word.wrapping_shr(transition.shifts[lane]) & 3);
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

impl Estimate for ColourBound<'_> {
    type Memo = AbstractBoard;

    /// A board that [`read`](ColourBound::read) refuses gets no bound.
    fn root(&self, homes: &[Cell]) -> AbstractBoard {
        self.read(homes).unwrap_or_default()
    }

    #[inline(always)]
    fn after(&self, memo: &AbstractBoard, _: &[Cell], from: Cell, to: Cell) -> AbstractBoard {
        // The blank went the other way.
        let mut transitions = self.transitions[to.index()].iter().flatten();
        let transition =
            transitions.find(|transition| transition.to == from).expect("the cells are neighbours");
        self.follow(memo, transition)
    }

    fn value(&self, memo: &AbstractBoard) -> Length {
        memo.distance()
    }
}
