//! Messages over MPI.
//!
//! MPI's blocking calls spin, which would take a core from the search, so this polls and sleeps.
//! A send keeps receiving while it waits, so two ranks that send to each other never deadlock.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::time::Duration;

use mpi::environment::{Threading, Universe};
use mpi::topology::SimpleCommunicator;
use mpi::traits::{Communicator, Destination, Source};
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::error::ClusterError;
use crate::sys::sleep;

/// The pause between polls while a rank is waiting for work, and while none is.
pub(super) const EAGER_POLL: Duration = Duration::from_micros(100);
pub(super) const CALM_POLL: Duration = Duration::from_millis(2);
const EXIT_FAILED: i32 = 3;

pub(super) struct Wire {
    world: SimpleCommunicator,
    inbox: RefCell<VecDeque<(usize, Vec<u8>)>>,
    is_broken: Cell<bool>,
    /// Ends MPI when dropped, so it comes last.
    universe: Option<Universe>,
}

impl Wire {
    pub fn start() -> Result<Wire, ClusterError> {
        let (universe, granted) = mpi::initialize_with_threading(Threading::Funneled)
            .ok_or(ClusterError::AlreadyStarted)?;
        if granted < Threading::Funneled {
            return Err(ClusterError::NoThreads);
        }
        let (inbox, is_broken) = Default::default();
        Ok(Wire { world: universe.world(), inbox, is_broken, universe: Some(universe) })
    }

    pub fn rank(&self) -> usize {
        self.world.rank() as usize
    }

    pub fn ranks(&self) -> usize {
        self.world.size() as usize
    }

    pub fn send(&self, to: usize, message: &impl Serialize) {
        let bytes = serde_json::to_vec(message).expect("messages have only string keys");
        mpi::request::scope(|scope| {
            let mut request =
                self.world.process_at_rank(to as i32).immediate_send(scope, &bytes[..]);
            for tries in 0_u64.. {
                match request.test() {
                    Ok(_) => break,
                    Err(pending) => request = pending,
                }
                if !self.collect() && tries > 16 {
                    sleep(EAGER_POLL);
                }
            }
        });
    }

    fn collect(&self) -> bool {
        // Some libraries only make progress on the first probe, and report on the second.
        let probe = || self.world.any_process().immediate_matched_probe();
        let Some(probed) = probe().or_else(probe) else { return false };
        let (bytes, status) =
            mpi::point_to_point::MatchedReceiveVec::matched_receive_vec::<u8>(probed);
        self.inbox.borrow_mut().push_back((status.source_rank() as usize, bytes));
        true
    }

    /// Gives up on a rank that speaks another protocol. No rank can be waited for after that.
    pub fn break_with(&self, rank: usize) -> ClusterError {
        self.is_broken.set(true);
        ClusterError::Unintelligible(rank)
    }

    pub fn is_broken(&self) -> bool {
        self.is_broken.get()
    }

    /// The next message and its sender, if one has come.
    pub fn poll<T: DeserializeOwned>(&self) -> Option<(usize, Result<T, ClusterError>)> {
        self.collect();
        let (from, bytes) = self.inbox.borrow_mut().pop_front()?;
        Some((from, serde_json::from_slice(&bytes).map_err(|_| self.break_with(from))))
    }

    pub fn receive<T: DeserializeOwned>(&self) -> (usize, Result<T, ClusterError>) {
        let mut pause = EAGER_POLL;
        loop {
            if let Some(message) = self.poll() {
                return message;
            }
            sleep(pause);
            pause = (pause + pause / 4).min(CALM_POLL);
        }
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        // An orderly end would wait for ranks that are waiting for this one.
        if std::thread::panicking() {
            self.world.abort(EXIT_FAILED);
        }
        // Without one, the program can still say why it fails, and its exit then ends the job.
        if self.is_broken() {
            std::mem::forget(self.universe.take());
        }
    }
}
