//! The tree under additive pattern tables, whose nodes the kernel expands.

use crate::board::Length;
use crate::search::ida::{Aim, Effort, Frontier, Score, Tree, Unit};
use crate::search::kernel::{BATCH, Nodes, Root};
use crate::sys::Isa;

impl Tree for Root<'_> {
    fn first_bound(&self) -> Length {
        self.estimate()
    }

    fn highest_bound(&self) -> Length {
        Root::highest_bound(self)
    }

    fn frontier<'t>(&'t self, bound: Length, aim: &'t Aim) -> Box<dyn Frontier + 't> {
        Box::new(PatternFrontier { stack: Nodes::new(self, bound), aim, isa: self.rules().isa() })
    }
}

struct PatternFrontier<'t> {
    /// Deeper nodes and earlier paths lie nearer the top.
    stack: Nodes<'t>,
    aim: &'t Aim,
    isa: Isa,
}

impl Frontier for PatternFrontier<'_> {
    fn room(&self) -> usize {
        if self.stack.len() < BATCH { BATCH } else { 0 }
    }

    fn take_on(&mut self, units: &[Unit]) -> bool {
        self.stack.push_paths(&units.iter().map(|unit| &unit.0[..]).collect::<Vec<_>>())
    }

    fn is_empty(&self) -> bool {
        self.stack.is_empty()
    }

    fn expand_batch(&mut self, solutions: &mut Vec<Unit>) -> Effort {
        let first_child = self.stack.expand_top();
        if let Aim::Promising(floors) = self.aim {
            self.drop_unpromising(first_child, floors);
        }
        solutions.extend(self.stack.take_solutions().map(Unit));
        self.stack.take_effort()
    }

    /// Every other one of the shallowest nodes. The top batch always stays.
    fn give_up_half(&mut self) -> Vec<Unit> {
        match self.stack.len().saturating_sub(BATCH).min(BATCH) {
            0 => Vec::new(),
            shallowest => self.give_up(|place| place < shallowest && place % 2 == 0),
        }
    }

    fn give_up_all(&mut self) -> Vec<Unit> {
        self.give_up(|_| true)
    }
}

impl PatternFrontier<'_> {
    fn drop_unpromising(&mut self, first: usize, floors: &[Score]) {
        self.isa.run(
            #[inline(always)]
            || {
                self.stack.retain_from(
                    first,
                    #[inline(always)]
                    |node| floors.get(node.depth()).is_none_or(|&floor| node.score() >= floor),
                )
            },
        );
    }

    fn give_up(&mut self, is_given: impl Fn(usize) -> bool) -> Vec<Unit> {
        let (mut units, mut places) = (Vec::new(), 0..);
        self.stack.retain_from(0, |node| {
            let given = places.next().is_some_and(&is_given);
            units.extend(given.then(|| Unit(node.path())));
            !given
        });
        units
    }
}
