//! Cutting what is left of a task into shares of about equal work, ahead of time.
//!
//! A unit that weighs too much is replaced by its children, until each share can be made up of many.
//! A weight that is far off then matters little.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Task;
use super::unit::{TaskResult, Unit};
use crate::sys::{Stop, Stopped, parallel};

/// No unit may weigh more than this fraction of a share.
const FINENESS: f64 = 16.0;

/// Some units, and the expansions that they are likely to take.
#[derive(Clone, Debug, Default)]
pub(crate) struct Share {
    pub units: Vec<Unit>,
    pub weight: f64,
}

/// Returns `count` shares, and the work that making them has done. `weigh` estimates the expansions
/// below a unit, and is told how many units are being weighed with it. All must be in the tree.
pub(crate) fn divide(
    task: Task<'_>,
    mut units: Vec<Unit>,
    count: usize,
    weigh: impl Fn(&Unit, usize) -> Result<f64, Stopped> + Sync,
    stop: &Stop,
) -> Result<(Vec<Share>, TaskResult), Stopped> {
    let (mut light, mut done, mut most) = (Vec::new(), TaskResult::default(), None);
    while !units.is_empty() {
        let weights = parallel::map(&units, |unit| weigh(unit, units.len()));
        let weights = weights.into_iter().collect::<Result<Vec<f64>, _>>()?;
        let total: f64 = weights.iter().sum();
        let most = *most.get_or_insert((total / count as f64 / FINENESS).max(1.0));
        let (heavy, others): (Vec<_>, _) =
            weights.into_iter().zip(units).partition(|&(weight, _)| weight > most);
        light.extend(others);
        let opened = parallel::map_until(stop, heavy, |(_, unit)| open(task, unit))?;
        opened.into_iter().for_each(|result| done.absorb(result));
        units = std::mem::take(&mut done.left);
    }
    Ok((deal(light, count), done))
}

/// Searches a unit for one batch.
fn open(task: Task<'_>, unit: Unit) -> TaskResult {
    let (mut frontier, mut result) = (task.frontier(), TaskResult::default());
    assert!(frontier.take_on(&[unit]), "a unit is not in its tree");
    result.effort = frontier.expand_batch(&mut result.solutions);
    TaskResult { left: frontier.give_up_all(), ..result }
}

/// The heaviest unit that is left goes to the lightest share.
fn deal(mut units: Vec<(f64, Unit)>, count: usize) -> Vec<Share> {
    units.sort_by(|one, other| other.0.total_cmp(&one.0));
    let mut shares = vec![Share::default(); count];
    let mut lightest = BinaryHeap::from_iter((0..count).map(|number| Reverse((0, number))));
    for (weight, unit) in units {
        let mut turn = lightest.peek_mut().expect("there is a share");
        let Reverse((order, number)) = &mut *turn;
        let share = &mut shares[*number];
        share.units.push(unit);
        share.weight += weight;
        // Numbers that are not negative sort as their bits do.
        *order = share.weight.to_bits();
    }
    shares
}
