//! Shell completions and man pages, from the flag definitions.

use std::io::{self, Write};
use std::path::PathBuf;

use clap::{Command, Subcommand};

use super::{Exit, Failure};

#[derive(Debug, Subcommand)]
pub enum Manual {
    /// Print a shell's completion script
    Completions { shell: clap_complete::Shell },
    /// Print the man page
    Man {
        /// Write it into this folder instead, with a page for each command
        #[arg(long, value_name = "DIR")]
        dir: Option<PathBuf>,
    },
}

impl Manual {
    pub fn run(self, mut program: Command) -> Result<Exit, Failure> {
        let mut text = Vec::new();
        match self {
            Manual::Completions { shell } => {
                let name = program.get_name().to_owned();
                clap_complete::generate(shell, &mut program, name, &mut text);
            }
            Manual::Man { dir: None } => clap_mangen::Man::new(program).render(&mut text)?,
            Manual::Man { dir: Some(folder) } => {
                std::fs::create_dir_all(&folder)?;
                clap_mangen::generate_to(program, folder)?;
            }
        }
        io::stdout().write_all(&text)?;
        Ok(Exit::Success)
    }
}
