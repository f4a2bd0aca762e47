//! The first node of a search.

use bytemuck::{Zeroable, cast_slice_mut};

use super::Rules;
use super::node::{
    BLOCK_SHIFT, CacheLine, DISTANCE_BITS, Head, LINE_BYTES, LINE_WORDS, NodeLayout,
};
use crate::board::{Cell, Length, Puzzle, SlideMetric};
use crate::container::TableError;
use crate::heuristic::Reading;

const MOST_SLACK: u32 = 127;

/// A solvable board, evaluated under some rules.
pub(crate) struct Root<'r> {
    rules: &'r Rules,
    homes: Vec<Cell>,
    blank: Cell,
    metric: SlideMetric,
    readings: Vec<Reading>,
    /// By partition.
    values: Vec<Length>,
}

impl<'r> Root<'r> {
    pub fn new(rules: &'r Rules, puzzle: &Puzzle) -> Result<Root<'r>, TableError> {
        let additive = rules.additive();
        assert!(
            puzzle.shape() == additive.grid.shape && puzzle.goal().blank() == additive.blank_home
        );
        let homes = puzzle.homes();
        let readings = additive.readings(&homes)?;
        let values = additive.values(&homes, &readings).collect();
        let blank = puzzle.start().blank();
        Ok(Root { rules, homes, blank, metric: puzzle.metric(), readings, values })
    }

    pub fn rules(&self) -> &'r Rules {
        self.rules
    }

    pub fn metric(&self) -> SlideMetric {
        self.metric
    }

    /// No solution is shorter.
    pub fn estimate(&self) -> Length {
        self.values.iter().copied().max().unwrap_or_default()
    }

    /// The highest bound whose slacks fit a node.
    pub fn highest_bound(&self) -> Length {
        self.values.iter().copied().min().unwrap_or_default() + 2 * MOST_SLACK
    }

    /// The highest bound up to `bound` that a solution's length could equal.
    pub(super) fn fit(&self, bound: Length) -> Length {
        assert!(bound <= self.highest_bound());
        let odd_one_out = bound.0.abs_diff(self.estimate().0) % self.metric.stride();
        Length(bound.0.saturating_sub(odd_one_out))
    }

    /// The root's lines under a fitted bound, unless that cuts it.
    pub(super) fn node(&self, bound: Length, layout: NodeLayout) -> Option<Vec<CacheLine>> {
        if bound < self.estimate() || bound == Length(0) {
            return None;
        }
        let mut lines = vec![CacheLine::zeroed(); layout.lines()];
        let (entries, rest) = lines.split_at_mut(layout.entry_lines);
        self.write_entries(cast_slice_mut(entries));
        let (mut slack, mut zeros) = ([u8::MAX; LINE_BYTES], 0);
        for (partition, value) in self.values.iter().enumerate() {
            slack[partition] = ((bound.0 - value.0) / 2) as u8;
            zeros |= u64::from(slack[partition] == 0) << partition;
        }
        let mut head = Head::zeroed();
        head.tiles.iter_mut().zip(&self.homes).for_each(|(tile, home)| *tile = home.0 as u8);
        head.tiles[self.blank.index()] = Head::BLANK;
        head.blank = self.blank.0 as u8;
        head.room = u16::try_from(bound.0).expect("no table holds so long a distance");
        head.tight = (zeros & self.rules.hot.probeable).trailing_zeros() as u16;
        head.state = self.rules.automaton().start(self.blank);
        (rest[0], rest[1]) = (CacheLine(slack), bytemuck::cast(head));
        Some(lines)
    }

    fn write_entries(&self, words: &mut [u32]) {
        let hot = &self.rules.hot;
        for (pattern, &(entry, distance)) in self.readings.iter().enumerate() {
            let rest = (u32::from(entry.order.0) << DISTANCE_BITS) | (distance.0 % 4);
            if hot.planes == 1 {
                words[pattern] = entry.block.0 << BLOCK_SHIFT | rest;
            } else {
                (words[pattern], words[hot.lines * LINE_WORDS + pattern]) = (entry.block.0, rest);
            }
        }
    }
}
