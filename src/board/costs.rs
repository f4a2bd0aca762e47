//! Tiles that cost different amounts to move.
//!
//! Searches count in whole *steps* of cost, so that sums are exact and a [`Length`] can hold them. A
//! tile's *price* is its cost in steps, rounded down where it does not fit.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Serialize, Serializer};

use super::{CostsError, Length, Shape, Tile};

/// So that 256 moves of the dearest tile stay within [`Length::MOST`].
const HIGHEST_PRICE: f64 = (Length::MOST.0 / 256) as f64;
/// Far enough from the ends of `f64` for any sum and any step.
const COSTS: std::ops::RangeInclusive<f64> = 1e-100..=1e100;
const WIDEST_RATIO: f64 = 10_000.0;
/// A cost that is this near to a whole number of steps is that number.
const NOISE: f64 = 1e-6;

/// What some moves cost. It serializes as an integer if it is one.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, derive_more::Display)]
pub struct Cost(pub f64);

impl Eq for Cost {}

impl Hash for Cost {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_bits().hash(state);
    }
}

impl Cost {
    /// Twelve digits, which leaves out the noise of floating point.
    fn tidy(value: f64) -> Cost {
        Cost(format!("{value:.11e}").parse().unwrap_or(value))
    }
}

impl From<Length> for Cost {
    /// Without tile costs, each move costs 1.
    fn from(length: Length) -> Cost {
        Cost(length.0.into())
    }
}

impl Serialize for Cost {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let whole = self.0 as u64;
        if whole as f64 == self.0 {
            whole.serialize(serializer)
        } else {
            self.0.serialize(serializer)
        }
    }
}

/// What it costs to move each tile. It parses from and prints as `heavy`, `inverse`, `sqrt`, or a
/// list such as `1,2.5,4`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Costs {
    /// Tile t costs t.
    Heavy,
    /// Tile t costs 1/t.
    Inverse,
    /// Tile t costs √t.
    Sqrt,
    /// The cost of each tile, from tile 1 on.
    List(Arc<[Cost]>),
}

impl Costs {
    fn of(&self, tile: usize) -> f64 {
        match self {
            Costs::Heavy => tile as f64,
            Costs::Inverse => 1.0 / tile as f64,
            Costs::Sqrt => (tile as f64).sqrt(),
            Costs::List(costs) => costs[tile - 1].0,
        }
    }
}

impl FromStr for Costs {
    type Err = CostsError;

    fn from_str(text: &str) -> Result<Costs, CostsError> {
        let named = [Costs::Heavy, Costs::Inverse, Costs::Sqrt];
        if let Some(costs) =
            named.into_iter().find(|it| it.to_string() == text.trim().to_lowercase())
        {
            return Ok(costs);
        }
        let items = text.split(|mark: char| mark.is_whitespace() || ",;[]()".contains(mark));
        let cost = |item: &str| match item.split_once('/') {
            Some((above, below)) => {
                Some(Cost(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?))
            }
            None => item.parse().ok().map(Cost),
        };
        let list: Option<Arc<[Cost]>> = items.filter(|item| !item.is_empty()).map(cost).collect();
        list.filter(|list| !list.is_empty()).ok_or(CostsError::Unreadable).and_then(checked)
    }
}

fn checked(list: Arc<[Cost]>) -> Result<Costs, CostsError> {
    if let Some(place) = list.iter().position(|cost| !COSTS.contains(&cost.0)) {
        return Err(CostsError::NotPositive {
            tile: place + 1,
            cost: format!("{:?}", list[place].0),
        });
    }
    match list.iter().map(|cost| cost.0).minmax().into_option() {
        Some((least, most)) if most > (WIDEST_RATIO + NOISE) * least => {
            Err(CostsError::TooFarApart)
        }
        _ => Ok(Costs::List(list)),
    }
}

impl fmt::Display for Costs {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Costs::Heavy => f.write_str("heavy"),
            Costs::Inverse => f.write_str("inverse"),
            Costs::Sqrt => f.write_str("sqrt"),
            Costs::List(costs) => write!(f, "{}", costs.iter().format(",")),
        }
    }
}

/// The cost that one step stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CostStep(Cost);

impl CostStep {
    pub fn times(self, steps: u64) -> Cost {
        Cost::tidy(steps as f64 * self.0.0)
    }

    /// The most steps that stay within `cost`.
    pub fn within(self, cost: Cost) -> Length {
        Length((cost.0 / self.0.0 + NOISE) as u32)
    }
}

/// Costs as searches count them, on one shape.
#[derive(Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pricing {
    pub costs: Costs,
    pub step: CostStep,
    /// By tile. That of the blank is 0.
    prices: Vec<u32>,
    pub is_uniform: bool,
    pub is_rounded: bool,
    pub cheapest: u32,
}

impl Pricing {
    pub fn new(costs: &Costs, shape: Shape) -> Result<Pricing, CostsError> {
        if let Costs::List(list) = costs {
            if list.len() != shape.area() - 1 {
                return Err(CostsError::Count { shape, found: list.len() });
            }
            checked(list.clone())?;
        }
        let each = Vec::from_iter((1..shape.area()).map(|tile| costs.of(tile)));
        let dearest = each.iter().copied().fold(0.0, f64::max);
        // The least common multiple of 1 to 16 makes whole numbers of the inverses up to there.
        let fractions = Some(720_720.0).filter(|scale| scale * dearest <= HIGHEST_PRICE);
        let decimals = 10_f64.powf((HIGHEST_PRICE / dearest).log10().floor());
        let is_whole = |steps: f64| steps > 0.5 && (steps - steps.round()).abs() < NOISE;
        let fits = |scale: &f64| each.iter().all(|cost| is_whole(cost * scale));
        let exact = [decimals].into_iter().chain(fractions).find(fits);
        let scale = exact.unwrap_or(decimals);
        let prices = each.iter().map(|cost| (cost * scale + NOISE) as u32);
        let divisor = prices.clone().fold(0, gcd);
        let prices = Vec::from_iter([0].into_iter().chain(prices.map(|price| price / divisor)));
        Ok(Pricing {
            costs: costs.clone(),
            step: CostStep(Cost(f64::from(divisor) / scale)),
            is_uniform: prices[1..].iter().all_equal(),
            is_rounded: exact.is_none(),
            cheapest: prices[1..].iter().copied().min().unwrap_or(1),
            prices,
        })
    }

    pub fn price(&self, tile: Tile) -> u32 {
        self.prices[tile.index()]
    }

    /// Without rounding.
    pub fn cost(&self, moved: impl Iterator<Item = Tile>) -> Cost {
        let counts = moved.map(Tile::index).sorted_unstable().dedup_with_count();
        Cost::tidy(counts.fold(0.0, |sum, (count, tile)| sum + count as f64 * self.costs.of(tile)))
    }
}

pub(crate) fn gcd(one: u32, other: u32) -> u32 {
    if other == 0 { one } else { gcd(other, one % other) }
}
