//! `tilestar serve`.

use clap::Args;

use crate::cli::common::{Exit, Failure, Global, LimitFlags};

#[derive(Args, Debug)]
#[command(after_help = "Examples:\n  tilestar serve\n  tilestar serve --port 8080 --threads 2")]
pub struct ServeArgs {
    /// The port on 127.0.0.1, or 0 for any free one [default: 8315, or a free one if that is taken]
    #[arg(long, value_name = "N")]
    port: Option<u16>,

    #[command(flatten)]
    limits: LimitFlags,
}

#[cfg(feature = "serve")]
impl ServeArgs {
    const USUAL_PORT: u16 = 8315;

    pub fn run(self, global: &Global) -> Result<Exit, Failure> {
        use std::io::{self, Write};

        use crate::viewer::{ServeError, Server};

        let (store, threads) = (global.store(&self.limits), global.thread_count()?);
        let session = crate::cli::common::Session::start(global);
        let failed = |error: ServeError| Failure::Other(error.to_string());
        let bind = |port| Server::bind(port, store.clone(), threads);
        let server = match bind(self.port.unwrap_or(ServeArgs::USUAL_PORT)) {
            Err(ServeError::Listen { .. }) if self.port.is_none() => bind(0).map_err(failed)?,
            bound => bound.map_err(failed)?,
        };
        let server = match std::env::var("TILESTAR_TOKEN") {
            Ok(token) => server
                .with_token(token)
                .map_err(|error| Failure::Usage(format!("TILESTAR_TOKEN: {error}")))?,
            Err(_) => server,
        };
        writeln!(io::stdout(), "{}", server.link())?;
        session.console.note("Open this link in a browser. Its token keeps other users out. Ctrl-C stops the server.");
        server.run(session.cancel.clone()).map(|()| Exit::Success).map_err(failed)
    }
}

#[cfg(not(feature = "serve"))]
impl ServeArgs {
    pub fn run(self, _global: &Global) -> Result<Exit, Failure> {
        Err(Failure::usage(
            "this build has no server; build or install Tilestar with `--features serve`",
        ))
    }
}
