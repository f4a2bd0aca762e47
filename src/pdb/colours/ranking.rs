//! Numbering the arrangements that have so many tiles of each colour, in the order of their bits.
//!
//! A arrangement's rank is that of the first one with its high half, plus the place of its low half
//! among those with the same colours. Both come from small tables.

use std::ops::Range;

use rustc_hash::FxHashMap;

use crate::board::binomial;
use crate::container::{Arrangement, Label, MAX_CLASSES};

type Counts = [u8; MAX_CLASSES];

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Ranking {
    counts: Counts,
    tiles: usize,
    low_bits: u32,
    /// By high half, and then the number of all arrangements.
    firsts: Vec<u32>,
    /// By low half.
    places: Vec<u16>,
    /// The low halves with each count of colours.
    low_halves: FxHashMap<Counts, Vec<u16>>,
}

impl Ranking {
    /// How many arrangements a table has.
    pub fn count(label: Label) -> usize {
        let mut tiles = 0;
        let ways = |count: u8| {
            tiles += usize::from(count);
            binomial(tiles, count.into())
        };
        label.arrangement.counts(label.shape.area() - 1).into_iter().map(ways).product()
    }

    pub fn of(label: Label) -> Ranking {
        let tiles = label.shape.area() - 1;
        let mut low_halves: FxHashMap<Counts, Vec<u16>> = FxHashMap::default();
        let place = |low: u16| {
            let alike = low_halves.entry(Arrangement(low.into()).counts(tiles / 2)).or_default();
            alike.push(low);
            alike.len() as u16 - 1
        };
        let low_bits = 2 * (tiles / 2) as u32;
        let places = (0..1 << low_bits).map(place).collect();
        let counts = label.arrangement.counts(tiles);
        let mut ranking =
            Ranking { counts, tiles, low_bits, firsts: Vec::new(), places, low_halves };
        let sizes =
            (0..1 << (2 * tiles as u32 - low_bits)).map(|high| ranking.lows(high).len() as u32);
        let ends = sizes.scan(0, |sum, size| {
            *sum += size;
            Some(*sum)
        });
        ranking.firsts = [0].into_iter().chain(ends).collect();
        ranking
    }

    /// Whether both give each arrangement the same rank.
    pub fn is_like(&self, other: &Ranking) -> bool {
        self.counts == other.counts
    }

    /// The low halves that complete a high half.
    fn lows(&self, high: u32) -> &[u16] {
        let used = Arrangement(high).counts(self.tiles - self.tiles / 2);
        let left: Counts =
            std::array::from_fn(|class| self.counts[class].wrapping_sub(used[class]));
        self.low_halves.get(&left).map_or(&[], Vec::as_slice)
    }

    #[inline(always)]
    pub fn rank(&self, Arrangement(bits): Arrangement) -> usize {
        let (high, low) = (bits >> self.low_bits, bits & ((1 << self.low_bits) - 1));
        self.firsts[high as usize] as usize + usize::from(self.places[low as usize])
    }

    /// All arrangements in order, in runs that share a high half.
    pub(super) fn runs(&self) -> Vec<Run<'_>> {
        let ends = (0..).zip(self.firsts.windows(2)).filter(|(_, ends)| ends[0] < ends[1]);
        ends.map(|(high, ends)| Run {
            ranks: ends[0] as usize..ends[1] as usize,
            high: high << self.low_bits,
            lows: self.lows(high),
        })
        .collect()
    }
}

pub(super) struct Run<'a> {
    pub ranks: Range<usize>,
    high: u32,
    lows: &'a [u16],
}

impl Run<'_> {
    #[inline(always)]
    pub fn arrangement(&self, nth: usize) -> Arrangement {
        Arrangement(self.high | u32::from(self.lows[nth]))
    }
}
