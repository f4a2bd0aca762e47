//! Numbering the states from 0 without gaps.
//!
//! The first two lines choose a *block*. What they leave of the tiles is the *rest*, which the middle
//! line and the last two share. So a rank is the sum of three look-ups in tables that fit the cache.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::bags::{Bag, Bags, LineBags, MAX_BAGS, MAX_LINES};

#[derive(Clone, Copy, Debug, Default)]
struct BlockStart {
    first: u32,
    rest: u32,
}

/// The states that share their first two lines.
pub(super) struct StateBlock<'r> {
    pub ranks: Range<usize>,
    head: [u8; 2],
    ends: &'r [[u8; 3]],
}

impl StateBlock<'_> {
    #[inline(always)]
    pub fn state(&self, rank: usize) -> LineBags {
        let ([a, b], [c, d, e]) = (self.head, self.ends[rank - self.ranks.start]);
        [a, b, c, d, e]
    }
}

#[derive(Debug)]
pub(super) struct StateRanking {
    /// By the first two bags.
    starts: Vec<BlockStart>,
    /// By rest and middle bag: how many states of the block come before.
    middles: Vec<[u16; MAX_BAGS]>,
    /// By the last two bags: their place among the pairs with the same tiles.
    places: Vec<u8>,
    /// The first two bags of each block, in the order of their ranks.
    heads: Vec<[u8; 2]>,
    /// By rest: the last three bags of a block's states, in the order of their ranks.
    ends: Vec<Vec<[u8; 3]>>,
    pub states: usize,
}

#[inline(always)]
fn pair(one: u8, other: u8) -> usize {
    usize::from(one) * MAX_BAGS + usize::from(other)
}

impl StateRanking {
    pub fn new(bags: &Bags) -> StateRanking {
        let choices = |line: usize| match line < bags.label.shape.height() {
            true => 1..bags.all.len() as u8,
            false => 0..1,
        };
        let without = |tiles: Bag, bag: u8| -> Option<Bag> {
            let bag = bags.all[usize::from(bag)];
            let fits = tiles.iter().zip(bag).all(|(&count, taken)| count >= taken);
            fits.then(|| std::array::from_fn(|home| tiles[home] - bag[home]))
        };
        let (mut tails, mut places) =
            (FxHashMap::<Bag, Vec<_>>::default(), vec![0; MAX_BAGS * MAX_BAGS]);
        for (fourth, fifth) in choices(3).cartesian_product(choices(MAX_LINES - 1)) {
            let [one, other] = [fourth, fifth].map(|bag| bags.all[usize::from(bag)]);
            let alike =
                tails.entry(std::array::from_fn(|home| one[home] + other[home])).or_default();
            places[pair(fourth, fifth)] = alike.len() as u8;
            alike.push((fourth, fifth));
        }
        let (middles, heads, ends) = Default::default();
        let starts = vec![BlockStart::default(); MAX_BAGS * MAX_BAGS];
        let mut ranking = StateRanking { starts, middles, places, heads, ends, states: 0 };
        let mut rests = FxHashMap::default();
        for (first, second) in choices(0).cartesian_product(choices(1)) {
            let Some(left) = without(bags.totals(), first).and_then(|it| without(it, second))
            else {
                continue;
            };
            let rest = *rests.entry(left).or_insert_with(|| {
                let (mut middles, mut ends) = ([0; MAX_BAGS], Vec::new());
                for middle in choices(2) {
                    middles[usize::from(middle)] = ends.len() as u16;
                    let tails =
                        without(left, middle).and_then(|it| tails.get(&it)).into_iter().flatten();
                    ends.extend(tails.map(|&(fourth, fifth)| [middle, fourth, fifth]));
                }
                ranking.middles.push(middles);
                ranking.ends.push(ends);
                ranking.ends.len() - 1
            });
            ranking.starts[pair(first, second)] =
                BlockStart { first: ranking.states as u32, rest: rest as u32 };
            ranking.heads.push([first, second]);
            ranking.states += ranking.ends[rest].len();
        }
        ranking
    }

    #[inline(always)]
    pub fn rank(&self, &[a, b, c, d, e]: &LineBags) -> usize {
        let BlockStart { first, rest } = self.starts[pair(a, b)];
        let within =
            self.middles[rest as usize][usize::from(c)] + u16::from(self.places[pair(d, e)]);
        first as usize + usize::from(within)
    }

    /// All states, in the order of their ranks.
    pub fn blocks(&self) -> impl Iterator<Item = StateBlock<'_>> {
        self.heads.iter().map(|&head| {
            let BlockStart { first, rest } = self.starts[pair(head[0], head[1])];
            let ends = &self.ends[rest as usize];
            StateBlock { ranks: first as usize..first as usize + ends.len(), head, ends }
        })
    }
}
