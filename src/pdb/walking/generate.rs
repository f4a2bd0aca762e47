//! Filling a table of walking distance, a level of breadth-first search at a time.
//!
//! A step towards the goal keeps a path's slack, and a step away spends one. So a state's escapes
//! under some slack follow from those of its nearer neighbours under the same, and of its farther
//! ones under one less. Each slack therefore runs one level behind the last, and only a few levels
//! are held at once, as bit sets. They are scanned in the order of the ranks, in which a state's
//! neighbours lie near those of the state before.

use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::bags::{Bags, Crossing};
use super::ranking::{StateBlock, StateRanking};
use super::table::{Escapes, SLACKS, WalkingEntry, WalkingTable};
use crate::container::{Blob, Draft, Label, TableError};
use crate::sys::{ByteSize, Isa, Stop, Stopped, parallel};

/// States that one thread gets through, on the slow side.
const STATES_A_SECOND: f64 = 2.5e6;
const BLOCKS_A_TASK: usize = 8;
/// So many tasks are worked out before their results are written, which bounds their memory.
const TASKS_A_ROUND: usize = 128;

/// The states at one distance, a bit for each rank.
struct LevelSet(Vec<AtomicU64>);

impl LevelSet {
    fn new(states: usize) -> LevelSet {
        LevelSet(std::iter::repeat_with(AtomicU64::default).take(states.div_ceil(64)).collect())
    }

    #[inline(always)]
    fn contains(&self, rank: usize) -> bool {
        self.0[rank / 64].load(Relaxed) >> (rank % 64) & 1 != 0
    }

    #[inline(always)]
    fn insert(&self, rank: usize) {
        if !self.contains(rank) {
            self.0[rank / 64].fetch_or(1 << (rank % 64), Relaxed);
        }
    }

    /// Shows `visit` its members in one block.
    #[inline(always)]
    fn each_in(&self, block: &StateBlock<'_>, mut visit: impl FnMut(usize)) {
        for word in block.ranks.start / 64..block.ranks.end.div_ceil(64) {
            let mut bits = self.0[word].load(Relaxed);
            while bits != 0 {
                let rank = 64 * word + bits.trailing_zeros() as usize;
                bits &= bits - 1;
                if block.ranks.contains(&rank) {
                    visit(rank);
                }
            }
        }
    }
}

/// The work on one level under one slack.
struct LevelPass<'a> {
    bags: &'a Bags,
    ranking: &'a StateRanking,
    distance: u32,
    slack: usize,
    nearer: &'a LevelSet,
    level: &'a LevelSet,
    /// The pass without slack finds it.
    farther: &'a LevelSet,
}

impl LevelPass<'_> {
    /// Returns how many states the level has.
    fn run(&self, entries: &mut [WalkingEntry], isa: Isa, stop: &Stop) -> Result<usize, Stopped> {
        let (blocks, mut count) = (Vec::from_iter(self.ranking.blocks()), 0);
        for round in blocks.chunks(BLOCKS_A_TASK * TASKS_A_ROUND) {
            let found = parallel::map_until(stop, round.chunks(BLOCKS_A_TASK), |blocks| {
                isa.run(
                    #[inline(always)]
                    || self.work_out(blocks, entries),
                )
            })?;
            count += found.iter().map(Vec::len).sum::<usize>();
            let (mut rest, mut first) =
                (&mut entries[round[0].ranks.start..], round[0].ranks.start);
            let tasks = round.chunks(BLOCKS_A_TASK).zip(found).map(|(blocks, found)| {
                let states = blocks.iter().map(|block| block.ranks.len()).sum();
                first += states;
                (
                    rest.split_off_mut(..states).expect("the blocks have no gaps"),
                    first - states,
                    found,
                )
            });
            parallel::map(tasks, |(part, first, found)| {
                found.into_iter().for_each(|(rank, entry)| part[rank - first] = entry);
            });
        }
        Ok(count)
    }

    /// The new entry of each of the level's states in these blocks, with its rank.
    #[inline(always)]
    fn work_out(
        &self,
        blocks: &[StateBlock<'_>],
        entries: &[WalkingEntry],
    ) -> Vec<(usize, WalkingEntry)> {
        let mut found = Vec::new();
        for block in blocks {
            self.level.each_in(
                block,
                #[inline(always)]
                |rank| {
                    let (lines, mut most) = (block.state(rank), 0);
                    self.bags.each_crossing(
                        &lines,
                        #[inline(always)]
                        |crossing| most |= self.escapes_by(crossing, entries).0,
                    );
                    let entry = match self.slack {
                        0 => WalkingEntry::of_excess(
                            (self.distance - u32::from(self.bags.manhattan(&lines))) / 2,
                        ),
                        _ => entries[rank],
                    };
                    found.push((rank, entry.with_escapes(self.slack, Escapes(most))));
                },
            );
        }
        found
    }

    /// The most escapes of a path that starts with this move.
    #[inline(always)]
    fn escapes_by(
        &self,
        Crossing { next, from, home }: Crossing,
        entries: &[WalkingEntry],
    ) -> Escapes {
        let rank = self.ranking.rank(&next);
        let Some(slack) = self.slack.checked_sub(usize::from(!self.nearer.contains(rank))) else {
            self.farther.insert(rank);
            return Escapes::default();
        };
        let onwards = entries[rank].escapes(slack);
        std::hint::select_unpredictable(from == home, onwards.and_one_from(from), onwards)
    }
}

impl WalkingTable {
    /// Upper estimates of the file's size, and of the time and the memory that building takes.
    pub fn cost(label: Label) -> (ByteSize, (Duration, ByteSize)) {
        // Counting takes milliseconds, and a batch of estimates asks for each board.
        static STATES: Mutex<BTreeMap<Label, u64>> = Mutex::new(BTreeMap::new());
        let count = || StateRanking::new(&Bags::new(label)).states as u64;
        let mut known = STATES.lock().unwrap_or_else(PoisonError::into_inner);
        let states = *known.entry(label).or_insert_with(count);
        let time = Duration::from_secs_f64(
            states as f64 / STATES_A_SECOND / parallel::threads().min(16) as f64,
        );
        // The levels and a round's results take about a byte for each state.
        (ByteSize(8 * states), (time, ByteSize(9 * states)))
    }

    pub fn build(
        label: Label,
        isa: Isa,
        stop: &Stop,
        progress: &dyn Fn(f64),
    ) -> Result<Blob, TableError> {
        let bags = &Bags::new(label);
        let ranking = &StateRanking::new(bags);
        let mut draft = Draft::new(label, ranking.states * size_of::<WalkingEntry>())?;
        let entries = bytemuck::cast_slice_mut(draft.body());
        // The farthest comes first. The second is the one that is being expanded.
        let mut levels =
            VecDeque::from_iter((0..SLACKS + 2).map(|_| LevelSet::new(ranking.states)));
        levels[1].insert(ranking.rank(&bags.goal()));
        let mut done = 0;
        for newest in 0_u32.. {
            let before = done;
            for slack in 0..SLACKS.min(newest as usize + 1) {
                let [farther, level, nearer] = [0, 1, 2].map(|nth| &levels[slack + nth]);
                let distance = newest - slack as u32;
                let pass = LevelPass { bags, ranking, distance, slack, nearer, level, farther };
                done += pass.run(entries, isa, stop)?;
            }
            if done == before {
                break;
            }
            progress(done as f64 / (SLACKS * ranking.states) as f64);
            levels.rotate_right(1);
            levels[0].0.iter_mut().for_each(|word| *word.get_mut() = 0);
        }
        Ok(draft.seal())
    }
}
