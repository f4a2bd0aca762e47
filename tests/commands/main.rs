//! Both programs, run as users run them.

#![cfg_attr(not(unix), allow(dead_code, reason = "some helpers serve only tests with signals"))]

mod batches;
#[cfg(all(unix, feature = "cluster"))]
mod cluster;
mod costs;
mod deep;
#[cfg(unix)]
mod faults;
#[cfg(target_os = "linux")]
mod file_systems;
#[cfg(unix)]
mod guide;
#[cfg(unix)]
mod interruptions;
mod large;
mod lengths;
mod letters;
mod limits;
mod others;
#[cfg(unix)]
mod proofs;
mod reading;
mod rules;
mod safety;
mod sandbox;
mod shared;
#[cfg(target_os = "linux")]
mod signals;
mod solutions;
mod solve;
mod study;
mod tables;
#[cfg(target_os = "linux")]
mod terminal;
