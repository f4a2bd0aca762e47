//! Running A* or a breadth-first search.

use super::context::Solving;
use crate::search::LowerBound;
use crate::search::classic::{Budget, End, Ends, Searched, breadth_first};
use crate::solver::control::{Event, Progress, Stage};
use crate::solver::error::SolveError;
use crate::solver::options::Algorithm;
use crate::solver::outcome::Limit;
use crate::solver::state::SearchState;

impl Solving<'_> {
    /// Returns the memory limit, if that ended the search.
    pub fn search_storing_states(&mut self) -> Result<Option<Limit>, SolveError> {
        let (puzzle, weight) = (self.puzzle, self.context.options.weight);
        Ok(match self.engine.algorithm {
            Algorithm::Bfs => {
                self.run_classic(|budget| breadth_first::solve(puzzle, Ends::Start, budget))
            }
            Algorithm::Bidirectional => {
                self.run_classic(|budget| breadth_first::solve(puzzle, Ends::Both, budget))
            }
            _ => {
                let loaded = self.load_usual()?;
                self.state.counters.heuristic = Some(loaded.setting.heuristic());
                let informed = loaded.informed(puzzle, weight)?;
                self.run_classic(|budget| informed.astar(budget))
            }
        })
    }

    /// Runs a search within the limits, tells of its progress, and takes in what it found.
    fn run_classic(&mut self, search: impl FnOnce(&Budget<'_>) -> Searched) -> Option<Limit> {
        let Solving { context, state, clock, saver, .. } = &*self;
        let (control, before) = (context.control, self.progress(Stage::Improving));
        let progress = |proved: LowerBound, expanded: u64| {
            let (proved, expanded) = (proved.max(state.proved), state.expanded + expanded);
            let (lower_bound, time) = (proved.length(), clock.elapsed());
            let stage = Stage::Proving(lower_bound);
            control.tell(Event::Progress(Progress {
                stage,
                lower_bound,
                expanded,
                time,
                ..before
            }));
            // A failure shows at the save that follows the search.
            let _ = saver.save_if_due(|| SearchState { proved, expanded, time, ..state.clone() });
        };
        let (memory, may_start_thread) =
            (context.cache.store.limits().memory, context.workers.pool().is_some());
        let searched = search(&Budget {
            stop: clock.stop().clone(),
            last_bound: self.last_bound,
            memory,
            may_start_thread,
            progress: &progress,
        });
        self.state.count(searched.effort);
        self.state.prove(searched.lower_bound);
        match searched.end {
            End::Solved(moves) => self.state.offer(moves),
            End::OutOfMemory => return Some(Limit::Memory(memory)),
            End::Stopped => {}
        }
        None
    }
}
