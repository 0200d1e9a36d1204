//! The routes of the server, for requests that know the secret and come from our own page.

mod app;
mod http;
mod jobs;

use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Result};
use pentago_coach::answers::live_game::GameLog;
use pentago_coach::page::served;

pub(crate) use app::App;
use http::{BAD_REQUEST, FORBIDDEN, NOT_FOUND, OK, Request, Response};

/// Listens on the loopback address from now on, and returns the page's address.
pub(crate) fn start(
    port: Option<u16>,
    app: Arc<App<impl GameLog + Send + 'static>>,
) -> Result<String> {
    let port = port.unwrap_or(0);
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
        .with_context(|| format!("cannot listen on port {port}"))?;
    let socket = listener.local_addr()?;
    let access = Access::new(socket)?;
    let address = format!("http://{socket}{}", access.root);
    let handler = move |request: Request| match access.check(&request) {
        Ok(target) => route(&target, request, &app),
        Err(reason) => Response::text(FORBIDDEN, reason),
    };
    thread::Builder::new().spawn(move || http::serve(&listener, handler))?;
    Ok(address)
}

struct Access {
    /// The names of this server. Any other could be a site that has pointed its own name here.
    hosts: [String; 2],
    /// `/SECRET/`
    root: String,
}

impl Access {
    fn new(socket: SocketAddr) -> Result<Access> {
        let mut secret = [0; 16];
        getrandom::fill(&mut secret).context("cannot make a secret for the address")?;
        // Browsers leave out the port that is HTTP's own.
        let port = if socket.port() == 80 { String::new() } else { format!(":{}", socket.port()) };
        Ok(Access {
            hosts: ["127.0.0.1", "localhost"].map(|name| format!("{name}{port}")),
            root: format!("/{:032x}/", u128::from_le_bytes(secret)),
        })
    }

    /// What follows the secret in the address, or why the request is refused.
    fn check(&self, request: &Request) -> Result<String, &'static str> {
        let host = self.hosts.iter().find(|host| request.header("host") == [host.as_str()]);
        let own_origin = format!("http://{}", host.ok_or("This server answers to no other name.")?);
        if request.header("origin").iter().any(|origin| *origin != own_origin) {
            return Err("This server answers no other site.");
        }
        let rest = request.target.strip_prefix(&self.root);
        rest.map(str::to_owned).ok_or("Use the whole address that pentago play --browser printed.")
    }
}

fn route(target: &str, mut request: Request, app: &App<impl GameLog>) -> Response {
    let body = match request.read_body() {
        Ok(body) => body,
        Err(refusal) => return refusal,
    };
    let (path, query) = target.split_once('?').unwrap_or((target, ""));
    let json = |value: serde_json::Value| Response::new(OK, "application/json", value.to_string());
    let response = match (&request.method[..], path, served::file(path)) {
        ("GET", _, Some((media_type, text))) => Ok(Response::new(OK, media_type, text.to_owned())),
        ("POST", "call", _) => app.call(&body).map(json),
        ("POST", "open", _) => app.open(&body, query).map(json),
        _ => Ok(Response::text(NOT_FOUND, "There is no such page.")),
    };
    response.unwrap_or_else(|error| Response::text(BAD_REQUEST, format!("{error:#}")))
}
