//! Keeping other web sites out.
//!
//! Any page that the user opens can send requests to the loopback address. The browser names that
//! page in `Origin`, and a site that points its own name at 127.0.0.1 shows that name in `Host`.

use axum::extract::{Request, State};
use axum::http::{HeaderMap, HeaderName, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};

use super::error::HttpError;

const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";

const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", POLICY),
    ("cross-origin-resource-policy", "same-origin"),
    ("x-content-type-options", "nosniff"),
    // The next release serves other files from the same addresses.
    ("cache-control", "no-store"),
];

pub(super) async fn protect(State(port): State<u16>, request: Request, next: Next) -> Response {
    match admit(request.headers(), port) {
        Ok(()) => (HEADERS, next.run(request).await).into_response(),
        Err(error) => (HEADERS, error).into_response(),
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
