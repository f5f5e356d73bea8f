//! The page, and the server behind it.
//!
//! The server keeps no game: each request carries its own. It only guards the door, and hands every request
//! to a [worker](work) process, which it can end at any moment.

mod advice;
mod ask;
mod pool;
mod setup;
mod sitting;
mod view;
mod worker;

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::process::Command;
use std::sync::Arc;

use axum::Router;
use axum::extract::{Path, Request, State};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::serve::ListenerExt;

use self::pool::Pool;
pub use self::worker::work;

macro_rules! files {
    ($($name:literal),+) => { [$(($name, include_str!(concat!("serve/page/", $name)))),+] };
}

const FILES: [(&str, &str); 12] = files![
    "index.html",
    "style.css",
    "icon.svg",
    "main.js",
    "api.js",
    "dom.js",
    "link.js",
    "gallery.js",
    "setup.js",
    "table.js",
    "board.js",
    "panel.js"
];

const HEADERS: [(&str, &str); 5] = [
    (
        "content-security-policy",
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; \
         base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    ),
    ("x-content-type-options", "nosniff"),
    ("cross-origin-resource-policy", "same-origin"),
    ("referrer-policy", "same-origin"),
    ("cache-control", "no-cache"),
];

/// A server that listens on the loopback address, and on no other.
pub struct Server {
    listener: TcpListener,
    port: u16,
}

impl Server {
    /// Listens on `port`, or for 0 on a free one.
    pub fn bind(port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        Ok(Self { port: listener.local_addr()?.port(), listener })
    }

    /// The page's address.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves until the process ends. `worker` gives the command of a program that calls [`work`].
    pub fn run(self, worker: impl Fn() -> Command + Send + Sync + 'static) -> io::Result<()> {
        let router = Router::new()
            .route("/", get(|| file(Path("index.html".into()))))
            .route("/{name}", get(file))
            .route("/api/{verb}", post(api))
            .with_state(Arc::new(Pool::new(Box::new(worker))))
            .layer(middleware::from_fn(guard));
        self.listener.set_nonblocking(true)?;
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), router).await
        })
    }
}

async fn guard(request: Request, next: Next) -> Response {
    let mut response = match is_own(request.headers()) {
        true => next.run(request).await,
        false => refusal(StatusCode::FORBIDDEN, "this server answers only its own page"),
    };
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}

/// A foreign name that resolves to this machine shows in `Host`, and a foreign page in `Origin`. Any port will
/// do, since a tunnel may change it.
fn is_own(headers: &HeaderMap) -> bool {
    let [host] = Vec::from_iter(headers.get_all(header::HOST))[..] else { return false };
    let host = host.to_str().unwrap_or_default();
    let (name, port) = host.split_once(':').unwrap_or((host, "80"));
    ["127.0.0.1", "localhost"].iter().any(|own| name.eq_ignore_ascii_case(own))
        && port.parse::<u16>().is_ok()
        && headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
}

async fn file(Path(name): Path<String>) -> Response {
    let Some(&(_, text)) = FILES.iter().find(|file| file.0 == name) else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    ([(header::CONTENT_TYPE, kind)], text).into_response()
}

async fn api(State(pool): State<Arc<Pool>>, Path(verb): Path<String>, request: Request) -> Response {
    // A form on a foreign page cannot send this type.
    let kind = request.headers().get(header::CONTENT_TYPE);
    if !kind.is_some_and(|kind| kind.as_bytes().starts_with(b"application/json")) {
        return refusal(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request must be application/json");
    }
    match serde_json::from_value(verb.into()) {
        Ok(verb) => {
            pool.answer(verb, request.into_body()).await.unwrap_or_else(|(code, why)| refusal(code, &why))
        }
        Err(_) => refusal(StatusCode::NOT_FOUND, "there is no such request"),
    }
}

fn refusal(code: StatusCode, why: &str) -> Response {
    let body = format!("{}\n", serde_json::json!({ "error": why }));
    (code, [(header::CONTENT_TYPE, "application/json")], body).into_response()
}
