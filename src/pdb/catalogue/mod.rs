//! Which patterns to use: partitions, the catalogues of them, and the pool for hard boards.

mod costs;
mod drawing;
mod named;
mod partition;
mod pool;
mod text;

pub(crate) use costs::{MAX_COST_PARTITIONS, MAX_COST_PATTERNS, cost_partitions};
pub(crate) use named::has_pool;
pub use named::{Catalogue, OpenCatalogueError};
pub(crate) use partition::{MAX_PATTERNS, Partition};
pub(crate) use pool::{tilings, tilings_with_sevens};
pub use text::CatalogueError;
