//! Looking for a shorter solution, in ever wider searches.
//!
//! A beam serves up to the width that memory allows. Beyond it, a sample tells which score a beam
//! of the wanted width would demand at each depth, and IDA* searches just those nodes, on all
//! threads and ranks and in no extra memory. That is the last iteration, best parts first.

use std::time::{Duration, Instant};

use super::attempt::Attempt;
use super::proof::{View, WIDTH_BEFORE_TUNING};
use super::standing::Iteration;
use super::{SolveError, Stage, Technique};
use crate::approx::beam;
use crate::board::Length;
use crate::ida::{Aim, Root, Sample, Unit};

const FIRST_WIDTH: usize = 64;
/// If no beam up to this width finds any solution, plain IDA* takes over.
pub(super) const GIVE_UP_WIDTH: usize = 16_384;
const WIDENING: usize = 4;
/// The first beam's bound, above the lower bound. It only has to end a beam that has lost its way.
const LOOSE: u32 = 120;
const STAGED_SHARE: f64 = 0.25;
const LONGEST_STAGING: Duration = Duration::from_millis(500);
const FLOOR_POPULATION: usize = 2048;
/// A wider search runs slower than the last one did, since it fits the caches less well.
const TIME_MARGIN: f64 = 0.9;

impl Attempt<'_> {
    pub fn first_width(&self) -> usize {
        (self.standing.width * WIDENING).max(FIRST_WIDTH)
    }

    fn improving_bound(&self, view: &View<'_>) -> Length {
        let bound =
            self.standing.best_length().map_or(self.standing.lower_bound + LOOSE, |best| best - 2);
        bound.min(view.root.highest_bound())
    }

    pub fn widest_beam(&self, view: &View<'_>) -> usize {
        let threads = self.context.solver.threads();
        let widest = beam::widest(view.root, self.improving_bound(view), threads);
        // A beam takes longer strides towards the optimum, but passes take the last ones for less.
        let prefers_passes =
            self.stop.deadline.is_none() && self.context.options.allows(Technique::ORDERING);
        if prefers_passes { widest.min(WIDTH_BEFORE_TUNING * threads.div_ceil(2)) } else { widest }
    }

    /// The next width to try and its cost in expansions, if one fits the budget and the time.
    pub fn next_width(&self, view: &View<'_>, budget: f64) -> Option<(usize, f64)> {
        let (last, depth) =
            (self.standing.width as f64, f64::from(self.improving_bound(view).0.max(1)));
        let rate = view.improving_rate.unwrap_or(self.rate() / 4.0);
        let in_time = self
            .stop
            .time_left()
            .map_or(f64::INFINITY, |left| left.as_secs_f64() * rate * TIME_MARGIN)
            / depth;
        let widening = WIDENING as f64;
        let mut width = (last * widening).max(FIRST_WIDTH as f64).min(budget / depth);
        // When only one more search fits the time after this one, it is better to take all of it now.
        if in_time < width * widening && budget / depth > in_time {
            width = in_time;
        }
        let widest = self.widest_beam(view) as f64;
        let may_pass = self.context.options.allows_lever(Technique::ORDERING);
        if width > widest && (!may_pass || (last < widest && width < 3.0 * widest)) {
            width = widest;
        }
        (width >= 1.5 * last && width >= 1.0 && width <= in_time)
            .then_some((width as usize, width * depth))
    }

    /// Searches at this width, in both directions if there is gear for both: a solution that looks
    /// poor from one end often looks good from the other.
    pub fn improve(&mut self, view: &mut View<'_>, width: usize) -> Result<(), SolveError> {
        let (start, before) = (Instant::now(), self.standing.expanded);
        let mut cut_short = self.search_at(view, width)?;
        let expanded = self.standing.expanded - before;
        if let Some(gear) =
            self.other_way.clone().filter(|_| !cut_short && !self.standing.is_proved())
        {
            let root = Root::new(&gear.rules, &gear.setting.orient(self.puzzle))?;
            self.standing.prove(root.estimate());
            cut_short =
                !self.standing.is_proved() && self.search_at(&View::new(&gear, &root), width)?;
        }
        if self.standing.best.is_none() {
            // Beams lose their way on long, narrow boards, where the tables are weak.
            self.improve_in_stages(self.share_of_time(STAGED_SHARE).within(LONGEST_STAGING));
        }
        if !cut_short && !self.stop.is_due() {
            self.standing.width = width;
            view.improving_rate = Some(expanded.max(1) as f64 / start.elapsed().as_secs_f64());
        }
        Ok(())
    }

    /// Returns whether the search ended at its first solution, so that the same width may hold a
    /// shorter one.
    fn search_at(&mut self, view: &View<'_>, width: usize) -> Result<bool, SolveError> {
        self.report(Stage::Improving);
        let bound = self.improving_bound(view);
        if width > self.widest_beam(view) && self.standing.best.is_some() {
            return self.search_promising_nodes(view, bound, width);
        }
        let (root, stop) = (view.root, &self.stop);
        let beamed = self.context.solver.pool.install(|| beam::search(root, bound, width, stop));
        self.standing.expanded += beamed.expanded;
        if let Some(moves) = beamed.moves {
            self.standing.offer(view.forwards(moves));
        }
        Ok(false)
    }

    fn search_promising_nodes(
        &mut self,
        view: &View<'_>,
        bound: Length,
        width: usize,
    ) -> Result<bool, SolveError> {
        let sample = Sample::take(
            view.root,
            bound,
            FLOOR_POPULATION.min(width / 64).max(64),
            Some(width as f64),
            width as u64,
        );
        self.standing.expanded += sample.expanded();
        let mut pass =
            Iteration { bound, units: Unit::whole(), expanded: 0, predicted: sample.size() };
        let aim = Aim::Promising(sample.floors);
        // The floors are estimates, so the pass needs a limit of its own.
        let most = (width as u64).saturating_mul(2 * u64::from(bound.0));
        while !pass.units.is_empty() && pass.expanded < most && !self.stop.is_due() {
            if let Some(solution) = self.sweep(view, &aim, &mut pass, most)?.solutions.pop() {
                self.standing.offer(view.forwards(solution.0));
                return Ok(true);
            }
            self.save_if_due()?;
        }
        Ok(false)
    }
}
