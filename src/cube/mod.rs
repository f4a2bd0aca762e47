//! The 2×2×2 cube, solved optimally in the half-turn or the quarter-turn metric.
//!
//! A [`Cube`] can always be solved: text that describes an impossible one is refused with the
//! reason. The cube has no centres, so it is solved in any orientation, and turning one face is as
//! good as turning its opposite. Solutions therefore leave the down-back-left corner where it is
//! and use only `U`, `R` and `F`. They apply to the cube as it was given.
//!
//! ```
//! use tilestar::cube::{self, Cube, DistanceTable, Metric};
//!
//! let scrambled: Cube = "R U2 F' L".parse()?;
//! let turns = cube::solve(&scrambled, Metric::Htm);
//! assert_eq!(turns.len(), 4);
//! assert!(scrambled.turned(&turns).is_solved());
//!
//! // For many cubes, a table of all states is faster.
//! let table = DistanceTable::new(Metric::Qtm);
//! let painted: Cube = "WGWG RRRR GYGY YBYB OOOO WBWB".parse()?;
//! assert_eq!(table.solve(&painted)[0].to_string(), "R'");
//! # Ok::<(), cube::CubeError>(())
//! ```

mod corners;
mod error;
mod facelets;
mod geometry;
mod metric;
mod net;
mod random;
mod scheme;
mod solve;
mod state;
mod table;
mod texts;
mod turn;

pub use error::CubeError;
pub use metric::Metric;
pub use random::RandomCubes;
pub use solve::solve;
pub use state::{Cube, Form};
pub use table::DistanceTable;
pub use texts::CubeTexts;
pub use turn::Turn;
