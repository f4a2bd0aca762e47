//! What the kernel needs to know about a shape, a set of partitions and an automaton, laid out
//! for its inner loops. Tiles are named by their goal cells.

use std::sync::Arc;

use bytemuck::Zeroable;

use super::Automaton;
use super::node::Head;
use super::slack::{Lanes, Slack};
use crate::board::{Cell, Length, Move, Puzzle};
use crate::heuristic::{Additive, Reading};
use crate::pdb::{MAX_CELLS, MAX_LANES, TableError};
use crate::sys::Isa;

/// Arrays by cell or tile have a power of two of slots, so that a mask replaces the bounds check.
pub(super) const SLOTS: usize = MAX_CELLS.next_power_of_two();

/// One move of the blank from one cell.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    /// The tiles that this move would take further from home.
    pub away: u32,
    pub to: u8,
    pub edge: u8,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TileRules {
    /// The patterns that hold the tile: as a set, and as an ascending list with its length.
    pub patterns: Lanes,
    pub count: usize,
    pub list: [u8; MAX_LANES],
    /// The partitions that leave the tile out, and count its Manhattan distance.
    pub left_out: Lanes,
    /// For each other partition, the pattern that holds the tile.
    pub pattern_in: [u8; MAX_LANES],
}

#[derive(Debug)]
pub(crate) struct Rules {
    pub additive: Additive,
    pub automaton: Arc<Automaton>,
    pub isa: Isa,
    pub(super) steps: [[Step; 4]; SLOTS],
    pub(super) tiles: [TileRules; SLOTS],
    /// For each eight patterns, the partitions that use any of a subset of them.
    users: Vec<[Lanes; 256]>,
    pub(super) all_partitions: Lanes,
    /// The partitions that leave no tile out, so that one look-up tells whether they rise.
    pub(super) probeable: Lanes,
    /// The most patterns that hold any one tile.
    pub(super) most_patterns: usize,
}

impl Rules {
    pub fn new(additive: Additive, automaton: Arc<Automaton>, isa: Isa) -> Rules {
        assert!(Additive::fits_a_node(&additive.partitions));
        let (grid, shape) = (&additive.grid, additive.grid.shape);
        let mut steps = [[Step::default(); 4]; SLOTS];
        for blank in shape.cells() {
            for (step, to) in shape.neighbours(blank) {
                let away = shape
                    .cells()
                    .filter(|&home| shape.distance(blank, home) > shape.distance(to, home));
                steps[blank.index()][step as usize] = Step {
                    away: away.fold(0, |tiles, home| tiles | 1 << home.0),
                    to: to.0 as u8,
                    edge: grid.edge_between(blank, to).0,
                };
            }
        }
        let all_partitions = Lanes::MAX >> (MAX_LANES - additive.partitions.len());
        let unheld = TileRules {
            patterns: 0,
            count: 0,
            list: [0; MAX_LANES],
            left_out: all_partitions,
            pattern_in: [0; MAX_LANES],
        };
        let mut tiles = [unheld; SLOTS];
        for (placed, pattern) in additive.patterns.iter().zip(0..) {
            for home in placed.pattern.cells.iter() {
                let tile = &mut tiles[home.index()];
                tile.patterns |= 1 << pattern;
                tile.list[tile.count] = pattern;
                tile.count += 1;
            }
        }
        let mut users = vec![0; additive.patterns.len()];
        for (partition, members) in additive.members.iter().enumerate() {
            for &pattern in members {
                for home in additive.patterns[pattern].pattern.cells.iter() {
                    let tile = &mut tiles[home.index()];
                    tile.left_out &= !(1 << partition);
                    tile.pattern_in[partition] = pattern as u8;
                }
                users[pattern] |= 1 << partition;
            }
        }
        let real_tiles = shape.cells().filter(|&home| home != additive.blank_home);
        let probeable =
            real_tiles.fold(all_partitions, |all, home| all & !tiles[home.index()].left_out);
        let most_patterns = tiles.iter().map(|tile| tile.count).max().unwrap_or(0);
        let of_subsets = |eight: &[Lanes]| {
            std::array::from_fn(|subset| {
                eight
                    .iter()
                    .zip(0..)
                    .filter(|(_, bit)| subset >> bit & 1 != 0)
                    .fold(0, |all, (users, _)| all | users)
            })
        };
        let users = users.chunks(8).map(of_subsets).collect();
        Rules {
            additive,
            automaton,
            isa,
            steps,
            tiles,
            users,
            all_partitions,
            probeable,
            most_patterns,
        }
    }
}

/// A solvable board, evaluated under some rules.
pub(crate) struct Root<'r> {
    pub rules: &'r Rules,
    pub homes: Vec<Cell>,
    blank: Cell,
    manhattan: Length,
    pub(super) readings: Vec<Reading>,
    values: Vec<Length>,
}

impl<'r> Root<'r> {
    pub fn new(rules: &'r Rules, puzzle: &Puzzle) -> Result<Root<'r>, TableError> {
        assert!(
            puzzle.shape() == rules.additive.grid.shape
                && puzzle.goal().blank() == rules.additive.blank_home
        );
        let homes = puzzle.homes();
        let readings = rules.additive.readings(&homes)?;
        let values = rules.additive.values(&homes, &readings).collect();
        Ok(Root {
            rules,
            homes,
            blank: puzzle.start().blank(),
            manhattan: puzzle.manhattan(),
            readings,
            values,
        })
    }

    /// No solution is shorter.
    pub fn estimate(&self) -> Length {
        self.values.iter().copied().max().unwrap_or_default()
    }

    /// The highest bound whose slacks fit a node.
    pub fn highest_bound(&self) -> Length {
        self.values.iter().copied().min().unwrap_or_default() + 2 * super::MAX_SLACK
    }

    /// The root's head, unless the bound already cuts it.
    pub(super) fn head(&self, bound: Length) -> Option<Head> {
        if bound < self.estimate() {
            return None;
        }
        let mut head = Head::zeroed();
        head.tiles.iter_mut().zip(&self.homes).for_each(|(tile, home)| *tile = home.0 as u8);
        head.tiles[self.blank.index()] = Head::BLANK;
        head.blank = self.blank.0 as u8;
        head.manhattan = self.manhattan.0 as u16;
        head.state = self.rules.automaton.start(self.blank);
        head.slack = Slack::new(self.values.iter().map(|value| (bound.0 - value.0) / 2));
        for (lane, (_, distance)) in self.readings.iter().enumerate() {
            head.falling_bits |= Lanes::from(distance.0.wrapping_sub(1) >> 1 & 1) << lane;
            head.odd |= Lanes::from(distance.0 & 1) << lane;
        }
        Some(head)
    }
}

impl Rules {
    /// Equal on two machines only if all their files are.
    #[cfg(feature = "cluster")]
    pub fn checksum(&self) -> u64 {
        let tables = self
            .additive
            .patterns
            .iter()
            .flat_map(|it| [it.table.checksum(), it.table.graph.checksum()]);
        tables.fold(self.automaton.checksum(), u64::wrapping_add)
    }

    #[inline(always)]
    pub(super) fn step(&self, blank: u8, step: Move) -> Step {
        self.steps[usize::from(blank) % SLOTS][step as usize]
    }

    #[inline(always)]
    pub(super) fn partitions_using(&self, mut patterns: Lanes) -> Lanes {
        let mut partitions = 0;
        for users in &self.users {
            partitions |= users[usize::from(patterns as u8)];
            patterns >>= 8;
        }
        partitions
    }

    #[inline(always)]
    pub(super) fn tile(&self, tile: u8) -> &TileRules {
        &self.tiles[usize::from(tile) % SLOTS]
    }
}
