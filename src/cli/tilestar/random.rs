//! `tilestar random`.

use std::io::{self, BufWriter, Write};

use clap::Args;
use tilestar::Shape;
use tilestar::api::Conventions;

use crate::common::{Exit, Failure};

#[derive(Args, Debug)]
#[command(
    after_help = "Example:\n  tilestar random 4x4 --count 100 --seed 1 | tilestar solve --format length"
)]
pub struct RandomArgs {
    /// The width and height, each from 2 to 100
    #[arg(value_name = "WxH")]
    size: Shape,

    /// The goal that the boards reach: last, first, snail or a board
    #[arg(long, value_name = "G", default_value = "last", allow_hyphen_values = true)]
    goal: String,

    #[command(flatten)]
    draws: DrawFlags,
}

#[derive(Args, Debug)]
pub struct DrawFlags {
    /// How many to print
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub count: usize,

    /// The same seed gives the same output
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl DrawFlags {
    pub fn print(
        &self,
        items: impl Iterator<Item = impl std::fmt::Display>,
    ) -> Result<Exit, Failure> {
        let mut out = BufWriter::new(io::stdout().lock());
        items.take(self.count).try_for_each(|item| writeln!(out, "{item}"))?;
        out.flush()?;
        Ok(Exit::Success)
    }
}

impl RandomArgs {
    pub fn run(self) -> Result<Exit, Failure> {
        let conventions = Conventions::for_shape(self.size, Some(&self.goal))?;
        self.draws.print(conventions.random_boards(self.size, self.draws.seed)?)
    }
}
