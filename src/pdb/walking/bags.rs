//! The bags that a line can hold, and how a move changes them.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use crate::container::{Label, MAX_WALKING_SIDE};

pub(crate) const MAX_LINES: usize = MAX_WALKING_SIDE;
/// A bag's number is one byte.
pub(super) const MAX_BAGS: usize = 256;
/// The width of the beam that stands in for a table.
const GUESS_WIDTH: usize = 200;

/// How many tiles belong to each line.
pub(super) type Bag = [u8; MAX_LINES];

/// A state: the number of each line's bag. Lines that the board lacks have the empty bag, 0.
pub(crate) type LineBags = [u8; MAX_LINES];

/// One move from a state.
#[derive(Clone, Copy)]
pub(super) struct Crossing {
    pub next: LineBags,
    /// The line that the tile leaves, and its home line.
    pub from: usize,
    pub home: usize,
}

#[derive(Debug)]
pub(crate) struct Bags {
    /// The board's height is the number of lines, and `size` is the blank's home line.
    pub(super) label: Label,
    /// The empty bag, the full ones, and then those that share their line with the blank.
    pub(super) all: Vec<Bag>,
    first_with_blank: u8,
    /// By bag: a bit for each line that it has tiles of.
    homes: [u8; MAX_BAGS],
    /// By bag and home line: the bag with one such tile fewer, and with one more.
    fewer: [[u8; 8]; MAX_BAGS],
    more: [[u8; 8]; MAX_BAGS],
    /// By line and bag: the lines that its tiles must cross.
    distances: [[u8; MAX_BAGS]; MAX_LINES],
}

impl Bags {
    pub fn new(label: Label) -> Bags {
        let (lines, cells) = (label.shape.height(), label.shape.width());
        let of_size = |tiles: usize| {
            (0..lines)
                .combinations_with_replacement(tiles)
                .map(|homes| Bags::counting(homes.into_iter()))
        };
        let all: Vec<Bag> = of_size(0).chain(of_size(cells)).chain(of_size(cells - 1)).collect();
        let (mut fewer, mut more) = ([[0; 8]; MAX_BAGS], [[0; 8]; MAX_BAGS]);
        let (mut homes, mut distances) = ([0; MAX_BAGS], [[0; MAX_BAGS]; MAX_LINES]);
        let first_with_blank = 1 + of_size(cells).count();
        for ((number, bag), home) in all.iter().enumerate().cartesian_product(0..lines) {
            homes[number] |= u8::from(bag[home] > 0) << home;
            let mut larger = *bag;
            larger[home] += 1;
            if let Some(full) = all[..first_with_blank].iter().position(|it| *it == larger) {
                (more[number][home], fewer[full][home]) = (full as u8, number as u8);
            }
            for (line, distances) in distances.iter_mut().enumerate() {
                distances[number] += bag[home] * line.abs_diff(home) as u8;
            }
        }
        Bags { label, all, first_with_blank: first_with_blank as u8, homes, fewer, more, distances }
    }

    fn counting(homes: impl Iterator<Item = usize>) -> Bag {
        let mut bag = Bag::default();
        homes.for_each(|home| bag[home] += 1);
        bag
    }

    /// The number of the bag that holds tiles of these home lines.
    pub fn number(&self, homes: impl Iterator<Item = usize>) -> u8 {
        let bag = Bags::counting(homes);
        self.all.iter().position(|it| *it == bag).expect("a line is full but for the blank") as u8
    }

    /// How many tiles belong to each line.
    pub(super) fn totals(&self) -> Bag {
        let Label { shape, size: blank_line, .. } = self.label;
        let tiles = |line| {
            if line < shape.height() { shape.width() - usize::from(line == blank_line) } else { 0 }
        };
        std::array::from_fn(|line| tiles(line) as u8)
    }

    pub(super) fn goal(&self) -> LineBags {
        let totals = self.totals();
        std::array::from_fn(|line| self.number(std::iter::repeat_n(line, totals[line].into())))
    }

    /// The Manhattan distance along this axis.
    #[inline(always)]
    pub fn manhattan(&self, lines: &LineBags) -> u8 {
        self.distances.iter().zip(lines).map(|(by_bag, &bag)| by_bag[usize::from(bag)]).sum()
    }

    /// Takes a tile of the line `home` from one line into the next, which holds the blank.
    #[inline(always)]
    pub fn cross(&self, lines: &LineBags, home: usize, from: usize, to: usize) -> LineBags {
        // As one word, since a read of the whole would have to wait for writes of single bytes.
        let [a, b, c, d, e] = *lines;
        let word = u64::from_le_bytes([a, b, c, d, e, 0, 0, 0]);
        let change = |line: usize, next: &[[u8; 8]; MAX_BAGS]| {
            let bag = (word >> (8 * line)) as u8;
            u64::from(bag ^ next[usize::from(bag)][home % 8]) << (8 * line)
        };
        let [a, b, c, d, e, ..] =
            (word ^ change(from, &self.fewer) ^ change(to, &self.more)).to_le_bytes();
        [a, b, c, d, e]
    }

    /// Shows `visit` each move.
    #[inline(always)]
    pub(super) fn each_crossing(&self, lines: &LineBags, mut visit: impl FnMut(Crossing)) {
        let blank = lines.iter().position(|&bag| bag >= self.first_with_blank).unwrap_or_default();
        for from in [blank.wrapping_sub(1), blank + 1] {
            let Some(&bag) = lines.get(from) else { continue };
            let mut homes = self.homes[usize::from(bag)];
            while homes != 0 {
                let home = homes.trailing_zeros() as usize;
                homes &= homes - 1;
                visit(Crossing { next: self.cross(lines, home, from, blank), from, home });
            }
        }
    }

    /// The length of a path that a narrow beam finds. It is seldom above the walking distance, so it
    /// tells in a millisecond what a table would be worth. It is no lower bound.
    pub fn guess_distance(&self, start: LineBags) -> u32 {
        // Far tiles count for more, so that they cross before near ones settle in their way.
        let spread = |lines: &LineBags| -> usize {
            let of_line = |(line, &bag): (usize, &u8)| {
                let gaps = (0..MAX_LINES).map(move |home| line.abs_diff(home));
                let tiles = self.all[usize::from(bag)].into_iter().zip(gaps);
                tiles.map(|(count, gap)| usize::from(count) * gap * (gap + 1))
            };
            lines.iter().enumerate().flat_map(of_line).sum()
        };
        let (goal, mut seen) = (self.goal(), FxHashSet::from_iter([start]));
        let (mut level, mut length) = (vec![(0, start)], 0);
        while !seen.contains(&goal) && !level.is_empty() {
            for (_, lines) in std::mem::take(&mut level) {
                self.each_crossing(&lines, |Crossing { next, .. }| {
                    level.extend(seen.insert(next).then(|| (spread(&next), next)));
                });
            }
            if level.len() > GUESS_WIDTH {
                level.select_nth_unstable(GUESS_WIDTH);
                level.truncate(GUESS_WIDTH);
            }
            length += 1;
        }
        length
    }
}
