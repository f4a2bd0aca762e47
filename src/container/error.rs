//! What can go wrong with tables.

use std::io;
use std::path::{Path, PathBuf};

use crate::board::Remedy;
use crate::board::{Shape, Tile};
use crate::sys::{ByteSize, Stopped};

/// Why a table could not be built, read or used.
///
/// Front ends show its [`reason`](TableError::reason), and word its [`remedy`](TableError::remedy).
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum TableError {
    #[error("{}: {source}", path.display())]
    #[non_exhaustive]
    Io { path: PathBuf, source: io::Error },
    #[error("{} is damaged: {damage}", path.display())]
    #[non_exhaustive]
    Damaged { path: PathBuf, damage: Damage },
    #[error("{} has format version {version}, which needs a newer Tilestar; it is left as it is", path.display())]
    #[non_exhaustive]
    NewerVersion { path: PathBuf, version: u16 },
    #[error("{} was overwritten while it was in use, so the search since the last save is void", path.display())]
    #[non_exhaustive]
    Overwritten { path: PathBuf },
    #[error("{} is not a Tilestar file", path.display())]
    #[non_exhaustive]
    Foreign { path: PathBuf },
    #[error("{}{}", self.reason(), Remedy::RaiseMemory.advice())]
    #[non_exhaustive]
    Memory { needed: ByteSize, limit: ByteSize },
    #[error("the system refused {needed} of memory for a table")]
    #[non_exhaustive]
    Allocation { needed: ByteSize },
    #[error("{}{}", self.reason(), Remedy::RaiseDisk.advice())]
    #[non_exhaustive]
    DiskLimit { needed: ByteSize, limit: ByteSize },
    #[error("the tables need {needed} more of disk, and {} has {free} free", path.display())]
    #[non_exhaustive]
    DiskFull { path: PathBuf, needed: ByteSize, free: ByteSize },
    #[error("tables serve boards of up to 64 cells and catalogues up to 25 cells, and {shape} has {}", shape.area())]
    #[non_exhaustive]
    ShapeTooLarge { shape: Shape },
    #[error("tables for multi-tile moves, colours and costs serve boards of up to 16 cells, and {shape} has {}", shape.area())]
    #[non_exhaustive]
    NoColourTables { shape: Shape },
    #[error("walking distance serves boards with no side above 5, and not {shape}")]
    #[non_exhaustive]
    NoWalkingDistance { shape: Shape },
    #[error("a catalogue works only in the metric stm, without colours or costs")]
    NoCatalogue,
    #[error("tile costs do not go with {0}")]
    NotWithCosts(&'static str),
    #[error("the catalogue or table is for {expected} boards, not {found}")]
    #[non_exhaustive]
    WrongShape { expected: Shape, found: Shape },
    #[error("a pattern has 1 to 8 tiles, not {tiles}")]
    #[non_exhaustive]
    PatternSize { tiles: usize },
    #[error("tile {tile} is the blank, is not on the board, or is listed twice")]
    #[non_exhaustive]
    PatternTile { tile: Tile },
    #[error("the pattern's tiles cannot reach their goal cells from this board")]
    Unreachable,
    #[error("interrupted before there was a result")]
    Stopped,
}

impl From<Stopped> for TableError {
    fn from(_: Stopped) -> TableError {
        TableError::Stopped
    }
}

impl TableError {
    /// What is wrong, without the remedy.
    pub fn reason(&self) -> String {
        match self {
            TableError::Memory { needed, limit } => {
                format!("the tables need {needed} of memory, and the limit is {limit}")
            }
            TableError::DiskLimit { needed, limit } => {
                format!("the tables need {needed} of disk, and the limit is {limit}")
            }
            error => error.to_string(),
        }
    }

    /// What may mend it.
    pub fn remedy(&self) -> Option<Remedy> {
        match self {
            TableError::Memory { .. } => Some(Remedy::RaiseMemory),
            TableError::DiskLimit { .. } => Some(Remedy::RaiseDisk),
            _ => None,
        }
    }

    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> TableError {
        move |source| TableError::Io { path: path.to_owned(), source }
    }

    pub(crate) fn damaged(path: &Path) -> impl FnOnce(Damage) -> TableError {
        move |damage| TableError::Damaged { path: path.to_owned(), damage }
    }
}

/// How a stored file differs from what was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum Damage {
    #[error("its header is wrong")]
    Header,
    #[error("it is cut short or too long")]
    Length,
    #[error("its checksum does not match")]
    Checksum,
    #[error("it holds something other than its name says")]
    Mislabelled,
    #[error("its contents are inconsistent")]
    Contents,
    #[error("its checksum is not the published one")]
    NotAsPublished,
    #[error("its contents differ from recomputed ones")]
    NotAsRecomputed,
}
