//! How far each partition is from cutting a node.
//!
//! A partition's slack is `(bound - depth - value) / 2`. A move leaves it alone when the value
//! falls and takes 1 when the value rises. The 64 slacks are bit-sliced: plane `i` holds bit `i`
//! of each, so one subtraction serves all partitions on any processor.

use bytemuck::{Pod, Zeroable};

const PLANES: usize = 7;
pub(crate) const MAX_SLACK: u32 = (1 << PLANES) - 1;

/// One bit for each partition, or for each pattern.
pub(super) type Lanes = u64;

/// How promising a node is among those of its depth: seven parts mean slack, two parts least.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    serde::Serialize,
    serde::Deserialize,
)]
pub(crate) struct Score(pub u32);

impl Score {
    /// The score as a slack.
    pub(super) fn in_slack(self, partitions: usize) -> f64 {
        f64::from(self.0) / (9 * partitions) as f64
    }
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Slack {
    planes: [Lanes; PLANES],
    /// The partitions with no slack left: only they can cut.
    pub tight: Lanes,
}

impl Slack {
    pub fn new(slacks: impl Iterator<Item = u32>) -> Slack {
        let mut all = Slack::zeroed();
        for (lane, slack) in slacks.enumerate() {
            assert!(slack <= MAX_SLACK);
            all.planes
                .iter_mut()
                .zip(0..)
                .for_each(|(plane, bit)| *plane |= Lanes::from(slack >> bit & 1) << lane);
            all.tight |= Lanes::from(slack == 0) << lane;
        }
        all
    }

    /// Takes 1 from each of the `rising` partitions. The result means nothing if one was tight.
    #[inline(always)]
    pub fn spend(&mut self, rising: Lanes) {
        let (mut borrow, mut left) = (rising, 0);
        for plane in &mut self.planes {
            *plane ^= borrow;
            borrow &= *plane;
            left |= *plane;
        }
        self.tight |= rising & !left;
    }

    /// `partitions` has a bit for each lane in use.
    #[inline(always)]
    pub fn score(&self, partitions: Lanes) -> Score {
        let (mut sum, mut least, mut lowest) = (0, 0, partitions);
        for plane in self.planes.iter().rev() {
            sum = 2 * sum + plane.count_ones();
            let clear = lowest & !plane;
            least = 2 * least + u32::from(clear == 0);
            lowest = if clear == 0 { lowest } else { clear };
        }
        Score(7 * sum + 2 * partitions.count_ones() * least)
    }
}
