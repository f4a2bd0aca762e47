//! Both programs, run as users run them.

#[cfg(all(unix, feature = "cluster"))]
mod cluster;
#[cfg(unix)]
mod faults;
#[cfg(unix)]
mod interruptions;
mod others;
mod published;
mod sandbox;
mod solve;
mod tables;
