//! Describing and checking one stored file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use itertools::Itertools;

use super::folder::{is_ours, label_of};
use super::kinds;
use super::published::check_identity;
use crate::container::{Blob, Damage, FileKind, Label, TableError};
use crate::pdb::index::Graph;
use crate::pdb::quads::Quads;
use crate::pdb::table::Pdb;
use crate::sys::{ByteSize, Stop, files};

/// How closely to examine a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Check {
    /// The checksum, which for the shipped tables must also be the published one.
    Checksum,
    /// The same, and the contents against recomputed ones.
    Deep,
}

/// What a stored file's header says.
#[derive(Clone, Debug)]
pub struct FileInfo {
    path: PathBuf,
    label: Label,
    size: ByteSize,
    checksum: u64,
}

impl FileInfo {
    /// Reads the header, and not the body.
    pub fn read(path: &Path) -> Result<FileInfo, TableError> {
        let size = files::size(path).map_err(TableError::io(path))?;
        if !is_ours(path) && !Blob::has_magic(path) {
            return Err(TableError::Foreign { path: path.to_owned() });
        }
        let (label, checksum) = Blob::peek(path)?;
        Ok(FileInfo { path: path.to_owned(), label, size, checksum })
    }

    /// The file's size.
    pub fn size(&self) -> ByteSize {
        self.size
    }

    /// The checksum of the body.
    pub fn checksum(&self) -> u64 {
        self.checksum
    }

    /// What the file holds, in one line.
    pub fn summary(&self) -> String {
        let Label { kind, shape, size, cells, blank, arrangement, metric, prices } = self.label;
        let in_rows = |symbols: Vec<char>| {
            Vec::from_iter(symbols.chunks(shape.width()).map(String::from_iter)).join(" ")
        };
        match kind {
            FileKind::Table | FileKind::Costs => {
                let symbol = |cell| match cell {
                    _ if cells.contains(cell) => 'A',
                    _ if cell == blank => '.',
                    _ => '-',
                };
                let prices = (kind == FileKind::Costs)
                    .then(|| format!(" priced {}", prices[..size].iter().format(" ")));
                format!(
                    "{shape} table of {size} tiles{}: {}",
                    prices.unwrap_or_default(),
                    in_rows(shape.cells().map(symbol).collect())
                )
            }
            FileKind::Colours => {
                let letters = arrangement.letters(shape, blank).replace('_', ".");
                format!("{shape} colour table in {metric}: {}", in_rows(letters.chars().collect()))
            }
            FileKind::Walking => {
                format!("{shape} walking distance of the rows, with the blank in row {}", size + 1)
            }
            FileKind::Graph => format!("{shape} move graph for {size} tiles"),
            FileKind::Automaton => format!("{shape} pruning automaton of depth {size}"),
            FileKind::CostAutomaton => {
                format!("{shape} pruning automaton of depth {size}, for tile costs")
            }
            FileKind::Checkpoint => "checkpoint".to_owned(),
            FileKind::Part => "part of a split checkpoint".to_owned(),
            FileKind::Quads => {
                format!(
                    "{shape} tables of {size} tiles: {} blocks and lines",
                    Quads::count(self.label)
                )
            }
        }
    }

    /// Checks the body's checksum, and for a table returns how many entries have each distance.
    pub fn histogram(&self) -> Result<Option<Vec<u64>>, TableError> {
        let blob = Blob::open(&self.path)?;
        let graph = self.fresh_graph()?.filter(|_| self.label.kind == FileKind::Table);
        let table = graph.map(|graph| Pdb::new(blob, graph)).transpose();
        Ok(table.map_err(TableError::damaged(&self.path))?.map(|it| it.histogram().to_vec()))
    }

    /// A table is paired with a graph of its own, so that it can be judged apart from other files.
    fn fresh_graph(&self) -> Result<Option<Arc<Graph>>, TableError> {
        let Some(label) = kinds::graph_of(self.label) else { return Ok(None) };
        let graph = Graph::new(Graph::build(label.shape, label.size, &Stop::default())?);
        Ok(Some(Arc::new(graph.map_err(TableError::damaged(&self.path))?)))
    }

    pub(crate) fn check(&self, check: Check) -> Result<(), TableError> {
        let blob = Blob::open(&self.path)?;
        check_identity(&blob, label_of(&self.path).unwrap_or(self.label))
            .map_err(TableError::damaged(&self.path))?;
        match check == Check::Checksum || kinds::is_as_recomputed(blob, self.fresh_graph()?)? {
            true => Ok(()),
            false => Err(TableError::damaged(&self.path)(Damage::NotAsRecomputed)),
        }
    }
}
