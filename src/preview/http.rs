//! Serves the page on loopback, to whoever has its token. No path leads to a file.

use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossbeam_channel::Sender;
use http_body_util::{BodyExt, Full, Limited};
use hyper::body::{Bytes, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper::{Method, Request, Response, StatusCode, header};
use hyper_util::rt::{TokioIo, TokioTimer};

use super::messages::Event;
use super::{access, page};
use crate::host::console::plain;

const MOST_BYTES: usize = 4 << 20;
/// A failure to accept, such as for want of file descriptors, lasts a while.
const AFTER_FAILURE: Duration = Duration::from_millis(100);
/// A tab that an earlier run left open asks again within this time.
const RETURN_OF_A_TAB: Duration = Duration::from_millis(1500);

type Refusal = (StatusCode, &'static str);

pub struct PageServer {
    host: String,
    token: String,
    page: String,
    events: Sender<Event>,
    /// It has a lasting address, and no page has come there yet.
    awaits_tab: AtomicBool,
}

/// Without a `port`, the system picks one.
pub fn serve(port: Option<u16>, events: Sender<Event>) -> Result<Arc<PageServer>, String> {
    listen(port, events).map_err(|error| {
        let on_port = port.map(|port| format!(" on port {port}")).unwrap_or_default();
        format!("cannot serve the preview{on_port}: {}", plain(&error))
    })
}

fn listen(port: Option<u16>, events: Sender<Event>) -> io::Result<Arc<PageServer>> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port.unwrap_or(0)))?;
    listener.set_nonblocking(true)?;
    let server = Arc::new(PageServer {
        // A browser leaves the default port out of `Host` and `Origin`.
        host: listener.local_addr()?.to_string().trim_end_matches(":80").into(),
        token: port.map_or_else(access::secret, access::lasting_token)?,
        page: page::html()?,
        events,
        awaits_tab: port.is_some().into(),
    });
    let (listener, served) = (runtime.block_on(async { tokio::net::TcpListener::from_std(listener) })?, server.clone());
    std::thread::spawn(move || runtime.block_on(accept(listener, served)));
    Ok(server)
}

async fn accept(listener: tokio::net::TcpListener, server: Arc<PageServer>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            tokio::time::sleep(AFTER_FAILURE).await;
            continue;
        };
        // A picture must not wait for the last packet to be acknowledged.
        let _ = stream.set_nodelay(true);
        let server = server.clone();
        let service = service_fn(move |request| respond(request, server.clone()));
        tokio::spawn(http1::Builder::new().timer(TokioTimer::new()).serve_connection(TokioIo::new(stream), service));
    }
}

async fn respond(request: Request<Incoming>, server: Arc<PageServer>) -> Result<Response<Full<Bytes>>, Infallible> {
    let (status, kind, body) = match server.answer(request).await {
        Ok((kind, body)) => (StatusCode::OK, kind, body),
        Err((status, reason)) => (status, "text/plain", format!("{reason}\n")),
    };
    let mut response = Response::new(Full::from(body));
    *response.status_mut() = status;
    for (name, value) in [
        (header::CONTENT_TYPE, kind),
        (header::CACHE_CONTROL, "no-store"),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::X_FRAME_OPTIONS, "DENY"),
        (header::REFERRER_POLICY, "same-origin"),
    ] {
        response.headers_mut().insert(name, header::HeaderValue::from_static(value));
    }
    Ok(response)
}

impl PageServer {
    /// With its token.
    pub fn address(&self) -> String {
        format!("http://{}/{}/", self.host, self.token)
    }

    /// Opens no tab if one from an earlier run comes back. Where there is no browser, the user has the address.
    pub fn open_in_browser(self: Arc<Self>) {
        let awaited_tab = self.awaits_tab.load(Ordering::Relaxed);
        std::thread::spawn(move || {
            if awaited_tab {
                std::thread::sleep(RETURN_OF_A_TAB);
            }
            if !awaited_tab || self.awaits_tab.load(Ordering::Relaxed) {
                let _ = access::open_in_browser(&self.address());
            }
        });
    }

    /// The rest of the path, if the request is from the page or its owner. Another site can make a browser send a
    /// request here, and can even point its own name at this address, but then the `Origin` or the `Host` is its own.
    fn admit<'a>(&self, request: &'a Request<Incoming>) -> Result<&'a str, Refusal> {
        let values = |name| Vec::from_iter(request.headers().get_all(name).iter().map(|value| value.as_bytes()));
        let (origins, own_origin) = (values(header::ORIGIN), format!("http://{}", self.host));
        let (token, rest) = request.uri().path().trim_start_matches('/').split_once('/').unwrap_or_default();
        if values(header::HOST) != [self.host.as_bytes()] {
            Err((StatusCode::FORBIDDEN, "this is not the preview's own host"))
        } else if origins != [own_origin.as_bytes()] && !(origins.is_empty() && request.method() == Method::GET) {
            Err((StatusCode::FORBIDDEN, "this is not the preview's own origin"))
        } else if !constant_time_eq::constant_time_eq(token.as_bytes(), self.token.as_bytes()) {
            Err((StatusCode::FORBIDDEN, "open the whole address that maze gave, with its token"))
        } else {
            Ok(rest)
        }
    }

    /// The type of the content, and the content.
    async fn answer(&self, request: Request<Incoming>) -> Result<(&'static str, String), Refusal> {
        match (request.method(), self.admit(&request)?) {
            (&Method::GET, "") => return Ok(("text/html; charset=utf-8", self.page.clone())),
            (&Method::POST, "ask") => self.awaits_tab.store(false, Ordering::Relaxed),
            _ => return Err((StatusCode::NOT_FOUND, "the preview has only its page")),
        }
        let body = Limited::new(request.into_body(), MOST_BYTES).collect().await;
        let body = body.map_err(|_| (StatusCode::PAYLOAD_TOO_LARGE, "the request is too large, or was cut short"))?;
        let message =
            serde_json::from_slice(&body.to_bytes()).map_err(|_| (StatusCode::BAD_REQUEST, "this is not JSON"))?;
        let (reply, replied) = tokio::sync::oneshot::channel();
        let _ = self.events.send(Event::Ask(message, Box::new(|value| _ = reply.send(value))));
        let value = replied.await.map_err(|_| (StatusCode::SERVICE_UNAVAILABLE, "the preview has stopped"))?;
        Ok(("application/json", value.to_string()))
    }
}
