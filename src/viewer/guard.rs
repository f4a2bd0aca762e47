//! Keeping other web sites and other users of the machine out.
//!
//! Any page that the user opens can send requests to the loopback address. The browser names that
//! page in `Origin`, and a site that points its own name at 127.0.0.1 shows that name in `Host`.
//! Any other user can connect too, but lacks the token. A browser brings it in the printed link once,
//! and from then on in a cookie.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, header};
use axum::middleware::Next;
use axum::response::{AppendHeaders, IntoResponse, Response};
use constant_time_eq::constant_time_eq;

use super::error::HttpError;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 5] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    // The next release serves other files from the same addresses.
    ("cache-control", "no-store"),
];

/// Who may be answered.
#[derive(Clone, Debug)]
pub(super) struct Guard {
    pub port: u16,
    pub token: Arc<str>,
}

pub(super) async fn protect(State(guard): State<Guard>, request: Request, next: Next) -> Response {
    match admit(request.headers(), guard.port).and_then(|()| guard.check_token(&request)) {
        Ok(cookie) => {
            let cookie = AppendHeaders(cookie.map(|cookie| (header::SET_COOKIE, cookie)));
            (HEADERS, cookie, next.run(request).await).into_response()
        }
        Err(error) => (HEADERS, error).into_response(),
    }
}

impl Guard {
    /// Returns the cookie to set, if the token came in the address.
    fn check_token(&self, request: &Request) -> Result<Option<String>, HttpError> {
        let is_right =
            |given: &str| constant_time_eq(given.trim().as_bytes(), self.token.as_bytes());
        let texts =
            |name| request.headers().get_all(name).into_iter().filter_map(|it| it.to_str().ok());
        // All ports of a host share their cookies.
        let cookie = format!("tilestar-{}=", self.port);
        let query = request.uri().query().unwrap_or_default().split('&');
        if query.filter_map(|it| it.strip_prefix("token=")).any(is_right) {
            return Ok(Some(format!("{cookie}{}; Path=/; HttpOnly; SameSite=Lax", self.token)));
        }
        let after_scheme =
            texts(header::AUTHORIZATION).filter_map(|it| Some(it.split_once(' ')?.1));
        let cookies = texts(header::COOKIE).flat_map(|all| all.split(';'));
        let mut given =
            after_scheme.chain(cookies.filter_map(|it| it.trim().strip_prefix(&cookie)));
        given.any(is_right).then_some(None).ok_or(HttpError::NoToken)
    }
}

fn admit(headers: &HeaderMap, port: u16) -> Result<(), HttpError> {
    let all_ours = |name: HeaderName, scheme: &str| {
        headers.get_all(name).iter().all(|value| {
            let authority = value.to_str().ok().and_then(|text| text.strip_prefix(scheme));
            authority.is_some_and(|authority| names_this_server(authority, port))
        })
    };
    if !headers.contains_key(header::HOST) || !all_ours(header::HOST, "") {
        return Err(HttpError::ForeignHost { port });
    }
    if !all_ours(header::ORIGIN, "http://") {
        return Err(HttpError::ForeignOrigin);
    }
    Ok(())
}

fn names_this_server(authority: &str, port: u16) -> bool {
    let (name, named_port) = authority.split_once(':').unwrap_or((authority, "80"));
    (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost"))
        && named_port.parse() == Ok(port)
}
