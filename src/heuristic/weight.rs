//! The weight that an estimate may be multiplied by, so that it may overestimate (Pohl, 1970).
//!
//! Along an optimal solution of `n` moves, depth plus weighted estimate stays within `weight × n`.
//! So no search raises its bound past that, and a bound divided by the weight is still proved. The
//! surplus is rounded down to whole strides, or rounding a bound up to its parity could pass it.

use std::str::FromStr;

use crate::board::{Length, SlideMetric};

const THOUSAND: u64 = 1000;

/// How many times the optimum a solution may be: from 1, the default, to 100. It parses from a
/// number such as `1.5`, and keeps three decimals.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Weight {
    thousandths_over_one: u32,
}

/// Text that is no [`Weight`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected a number from 1 to 100, such as 1.5")]
#[non_exhaustive]
pub struct ParseWeightError;

impl FromStr for Weight {
    type Err = ParseWeightError;

    fn from_str(text: &str) -> Result<Weight, ParseWeightError> {
        let factor = text.trim().parse::<f64>().ok().filter(|it| (1.0..=100.0).contains(it));
        // Further decimals are dropped, so that the promise holds for the number as written.
        let millionths = ((factor.ok_or(ParseWeightError)? - 1.0) * 1e6).round() as u32;
        Ok(Weight { thousandths_over_one: millionths / 1000 })
    }
}

impl Weight {
    pub(crate) fn is_one(self) -> bool {
        self.thousandths_over_one == 0
    }

    #[inline(always)]
    pub(crate) fn times(self, value: Length, metric: SlideMetric) -> Length {
        if self.is_one() {
            return value;
        }
        let surplus = (u64::from(value.0) * u64::from(self.thousandths_over_one) / THOUSAND) as u32;
        value + (surplus - surplus % metric.stride())
    }

    /// What is proved by a weighted search that has reached `bound`.
    pub(crate) fn proved_by(self, bound: Length) -> Length {
        let thousandths = THOUSAND + u64::from(self.thousandths_over_one);
        Length((u64::from(bound.0) * THOUSAND).div_ceil(thousandths) as u32)
    }
}
