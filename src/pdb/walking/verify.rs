//! The deep check of a table of walking distance.
//!
//! Distances are the only numbers that are 0 at the goal and elsewhere 1 above their least neighbour,
//! and the escapes follow from the neighbours' as uniquely. So checking those equations at every
//! state, in plain counts and with no levels, checks every bit.

use super::bags::{Crossing, LineBags, MAX_LINES};
use super::table::{Escapes, SLACKS, WalkingTable};
use crate::sys::parallel;

impl WalkingTable {
    pub fn has_right_entries(&self) -> bool {
        let goal = self.bags.goal();
        let blocks = parallel::map(self.ranking.blocks(), |block| {
            block.ranks.clone().all(|rank| self.follows_from_neighbours(&block.state(rank), &goal))
        });
        !blocks.contains(&false)
    }

    pub(super) fn distance(&self, lines: &LineBags) -> u32 {
        u32::from(self.bags.manhattan(lines)) + 2 * self.entries()[self.rank(lines)].excess()
    }

    fn follows_from_neighbours(&self, lines: &LineBags, goal: &LineBags) -> bool {
        let (distance, mut nearest) = (self.distance(lines), u32::MAX);
        let mut most = [[0; MAX_LINES]; SLACKS];
        self.bags.each_crossing(lines, |Crossing { next, from, home }| {
            let (entry, onwards) = (self.entries()[self.rank(&next)], self.distance(&next));
            nearest = nearest.min(onwards);
            for (slack, most) in most.iter_mut().skip(usize::from(onwards > distance)).enumerate() {
                for (line, most) in most.iter_mut().enumerate() {
                    let made = entry.escapes(slack).line(line).count_ones();
                    *most = (made + u32::from(line == from && line == home)).clamp(*most, 4);
                }
            }
        });
        let entry = self.entries()[self.rank(lines)];
        let is_stored = |slack: usize, line: usize| {
            entry.escapes(slack).line(line) == Escapes::unary(most[slack][line])
        };
        distance == if lines == goal { 0 } else { nearest + 1 }
            && (0..SLACKS).all(|slack| (0..MAX_LINES).all(|line| is_stored(slack, line)))
    }
}
