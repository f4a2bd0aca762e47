//! Both programs, run as users run them.

#[cfg(all(unix, feature = "cluster"))]
mod cluster;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod interruptions;
mod lengths;
mod others;
mod reading;
mod sandbox;
mod shared;
mod solve;
mod tables;
