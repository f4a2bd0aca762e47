//! The options that all front ends share, as their users write them.
//!
//! A field here is a field of the JSON API and a flag of the command line, whose help is its comment.
//! The method beside it is the one place where its text is read.

#![allow(rustdoc::broken_intra_doc_links, reason = "the help has its defaults in brackets")]

use serde::{Deserialize, Deserializer};

use super::error::{ApiError, optional};
use super::problem::Conventions;
use crate::{Catalogue, Options, ReadOptions};

/// How boards are read, and their goal.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Input"))]
#[non_exhaustive]
pub struct InputOptions {
    /// The width and height, for a flat list that is not square
    #[cfg_attr(feature = "cli", arg(long, value_name = "WxH"))]
    pub size: Option<String>,

    /// last (1 2 … 0), first (0 1 2 …), snail or a board [default: the file's own, else last]
    #[cfg_attr(feature = "cli", arg(long, value_name = "G", allow_hyphen_values = true))]
    #[serde(default, deserialize_with = "text_or_tiles")]
    pub goal: Option<String>,

    /// What the columns of each line hold, from id, tiles, length, size, goal and skip
    #[cfg_attr(feature = "cli", arg(long, value_name = "id,tiles,length", hide_short_help = true))]
    pub columns: Option<String>,

    /// How a flat list gives a board: rows, columns, or positions for the cell of each tile [default: rows]
    #[cfg_attr(feature = "cli", arg(long, value_name = "rows|columns|positions"))]
    #[cfg_attr(feature = "cli", arg(hide_short_help = true))]
    pub order: Option<String>,

    /// How the blank is written, if it is unusual
    #[cfg_attr(feature = "cli", arg(long, value_name = "SYMBOL", hide_short_help = true))]
    #[cfg_attr(feature = "cli", arg(allow_hyphen_values = true))]
    pub blank: Option<String>,
}

/// What counts as a move, and as solved.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Rules"))]
#[non_exhaustive]
pub struct RuleOptions {
    /// stm counts each tile that slides, and mtm each slide of tiles in a line [default: the file's own, else stm]
    #[cfg_attr(feature = "cli", arg(long, value_name = "stm|mtm"))]
    pub metric: Option<String>,

    /// Tiles need only reach their colour: rows, columns, fringe, checkerboard, or a grid such as "AAB/AAB/CC."
    #[cfg_attr(feature = "cli", arg(long, visible_alias = "colors", value_name = "C"))]
    #[serde(alias = "colors")]
    pub colours: Option<String>,

    /// Find the cheapest solution, where moving tile t costs t (heavy), 1/t (inverse), √t (sqrt), or the t-th of a list such as 1,2.5,4
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "heavy|inverse|sqrt|LIST", allow_hyphen_values = true)
    )]
    #[serde(default, deserialize_with = "text_or_numbers")]
    pub costs: Option<String>,
}

impl InputOptions {
    /// How to turn text into puzzles under these rules.
    pub fn conventions(&self, rules: &RuleOptions) -> Result<Conventions, ApiError> {
        let reading = ReadOptions {
            size: optional("size", &self.size)?,
            columns: optional("columns", &self.columns)?,
            order: optional("order", &self.order)?,
            blank: self.blank.clone(),
            ..ReadOptions::default()
        };
        let mut conventions = Conventions::new(reading, self.goal.as_deref())?;
        conventions.metric = optional("metric", &rules.metric)?;
        conventions.colours = optional("colours", &rules.colours)?;
        conventions.costs = optional("costs", &rules.costs)?;
        Ok(conventions)
    }
}

/// How to search.
#[derive(Clone, Debug, Default, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Search"))]
#[non_exhaustive]
pub struct SearchOptions {
    /// The search to run; each is optimal [default: auto]
    #[cfg_attr(feature = "cli", arg(long, value_parser = names::<crate::Algorithm>()))]
    pub algorithm: Option<String>,

    /// The lower bound to search with [default: pdb up to 25 cells, else linear-conflict]
    #[cfg_attr(feature = "cli", arg(long, value_parser = names::<crate::Heuristic>()))]
    #[cfg_attr(feature = "cli", arg(hide_short_help = true))]
    pub heuristic: Option<String>,

    /// For each board, such as 250ms, 10s, 2h or none [default: none up to 20 cells and on 5x5,
    /// 6x4 and 4x6, else 10s; with --costs, 10s beyond 16 cells]
    #[cfg_attr(feature = "cli", arg(long, value_name = "TIME", help_heading = "Limits"))]
    pub time_limit: Option<String>,

    /// It may come from a file, so only the front end itself can set it.
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(skip)]
    pub catalogue: Catalogue,
}

impl SearchOptions {
    /// The same, as the solver takes it.
    pub fn read(&self) -> Result<Options, ApiError> {
        Ok(Options {
            algorithm: optional("algorithm", &self.algorithm)?.unwrap_or_default(),
            heuristic: optional("heuristic", &self.heuristic)?,
            time_limit: optional("time_limit", &self.time_limit)?.unwrap_or_default(),
            catalogue: self.catalogue.clone(),
            ..Options::default()
        })
    }
}

/// Lists the choices in the help and the completions.
#[cfg(feature = "cli")]
fn names<T: strum::VariantNames>() -> clap::builder::PossibleValuesParser {
    T::VARIANTS.into()
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a board: text, a list of tile numbers, or a list of rows")]
enum TextOrTiles {
    Text(String),
    Flat(Vec<i64>),
    Rows(Vec<Vec<i64>>),
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected costs: a name, or a list of numbers")]
enum TextOrNumbers {
    Text(String),
    Numbers(Vec<f64>),
}

fn text_or_numbers<'de, D: Deserializer<'de>>(field: D) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(field)?.map(|costs| match costs {
        TextOrNumbers::Text(text) => text,
        TextOrNumbers::Numbers(numbers) => format!("{numbers:?}"),
    }))
}

/// Lists become text and go through the one reader, so that they get its checks and its messages.
pub(super) fn text_or_tiles<'de, D: Deserializer<'de>>(
    field: D,
) -> Result<Option<String>, D::Error> {
    Ok(Option::deserialize(field)?.map(|board| match board {
        TextOrTiles::Text(text) => text,
        TextOrTiles::Flat(tiles) => format!("{tiles:?}"),
        TextOrTiles::Rows(rows) => format!("{rows:?}"),
    }))
}
