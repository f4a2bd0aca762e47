//! A local web server: a page to play and solve both puzzles, and the JSON API behind it.
//!
//! It carries each [`Route`](crate::api::Route) of the API over HTTP.
//! One thread answers all requests, and hands each computation to another. The server listens on
//! the loopback address only, and answers only those who have its token.
//! `docs/page.md` describes the page and the API.
//!
//! ```
//! use tilestar::viewer::Server;
//! use tilestar::{Cancel, TableStore};
//!
//! # let folder = tempfile::tempdir()?;
//! let server = Server::bind(0, TableStore::new(folder.path()), None)?;
//! assert!(server.address().ip().is_loopback());
//!
//! let cancel = Cancel::new();
//! let switch = cancel.clone();
//! let serving = std::thread::spawn(move || server.run(switch));
//! cancel.cancel();
//! serving.join().unwrap()?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod error;
mod guard;
mod routes;
mod search;
mod slots;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::{Listener, ListenerExt};

use crate::{Cancel, SolveError, TableStore};
use error::SLOTS;
use guard::Guard;
use slots::SolverSlots;

/// Threads for reading boards and solving cubes, which must not wait behind long searches.
const QUICK_THREADS: usize = 2;
const CANCEL_POLL: Duration = Duration::from_millis(100);
/// How long clients have to collect their answers once the server is told to end.
const GRACE: Duration = Duration::from_secs(2);

/// A server that holds its port, and answers once it is [`run`](Server::run).
#[derive(Debug)]
pub struct Server {
    listener: TcpListener,
    address: SocketAddr,
    token: String,
    slots: Arc<SolverSlots>,
}

/// Why a server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages describe the variants")]
pub enum ServeError {
    #[error("cannot listen on port {port}: {source}")]
    #[non_exhaustive]
    Listen { port: u16, source: io::Error },
    #[error("a token has at least 16 characters, which are letters, digits, - or _")]
    Token,
    #[error(transparent)]
    Solver(#[from] SolveError),
    #[error("cannot run the server: {0}")]
    Run(#[source] io::Error),
}

impl Server {
    /// Takes `port` on 127.0.0.1, or any free port for 0. Each search runs on `threads` threads,
    /// by default one for each core.
    pub fn bind(
        port: u16,
        store: TableStore,
        threads: Option<NonZeroUsize>,
    ) -> Result<Server, ServeError> {
        let refused = |source| ServeError::Listen { port, source };
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refused)?;
        listener.set_nonblocking(true).map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        let mut secret = [0; 16];
        getrandom::fill(&mut secret)
            .map_err(|error| ServeError::Run(io::Error::other(error.to_string())))?;
        let token = format!("{:032x}", u128::from_ne_bytes(secret));
        Ok(Server { listener, address, token, slots: Arc::new(SolverSlots::new(&store, threads)?) })
    }

    /// The same server with a token of the caller's, in place of a random one.
    pub fn with_token(self, token: String) -> Result<Server, ServeError> {
        let is_plain = token.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
        if is_plain && token.len() >= 16 {
            Ok(Server { token, ..self })
        } else {
            Err(ServeError::Token)
        }
    }

    /// What each request must bring, as `Authorization: Bearer TOKEN`.
    pub fn token(&self) -> &str {
        &self.token
    }

    /// The page's address, with the token.
    pub fn link(&self) -> String {
        format!("http://{}/?token={}", self.address, self.token)
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Blocks until `cancel` is cancelled. Searches then answer with the best that they have.
    ///
    /// It starts its own runtime, so asynchronous programs must give it a thread.
    pub fn run(self, cancel: Cancel) -> Result<(), ServeError> {
        tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .max_blocking_threads(SLOTS + QUICK_THREADS)
            .build()
            .and_then(|runtime| runtime.block_on(self.serve(cancel)))
            .map_err(ServeError::Run)
    }

    async fn serve(self, cancel: Cancel) -> io::Result<()> {
        let listener = without_delay(tokio::net::TcpListener::from_std(self.listener)?);
        let guard = Guard { port: self.address.port(), token: self.token.into() };
        let router = routes::router(guard, self.slots.clone());
        let (end, ended) = tokio::sync::oneshot::channel::<()>();
        let serving = axum::serve(listener, router).with_graceful_shutdown(async {
            let _ = ended.await;
        });
        let serving = tokio::spawn(serving.into_future());
        while !cancel.is_cancelled() {
            tokio::time::sleep(CANCEL_POLL).await;
        }
        self.slots.close();
        drop(end);
        match tokio::time::timeout(GRACE, serving).await {
            Ok(served) => served?,
            Err(_slow_client) => Ok(()),
        }
    }
}

/// A stream's answer is a small write after another, which Nagle's algorithm would hold back until
/// the client's delayed acknowledgement.
fn without_delay(
    listener: tokio::net::TcpListener,
) -> impl Listener<Io = tokio::net::TcpStream, Addr = SocketAddr> {
    listener.tap_io(|connection| {
        // It fails only on a connection that is already gone.
        let _ = connection.set_nodelay(true);
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connections_send_small_writes_at_once() {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await.unwrap();
            let _client = std::net::TcpStream::connect(listener.local_addr().unwrap()).unwrap();
            let (connection, _) = without_delay(listener).accept().await;
            assert!(connection.nodelay().unwrap());
        });
    }
}
