//! As much of HTTP/1.1 as the page needs: one request on each connection, parsed by `httparse`.
//!
//! Anything on this machine can connect, so nothing here prints or panics, and every read is bounded.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Result, ensure};
use pentago_core::memory::MIB;

const HEAD_LIMIT: u64 = 8 * 1024;
const BODY_LIMIT: usize = 4 * MIB;
const MAX_HEADERS: usize = 128;
const MAX_CONNECTIONS: usize = 64;
const IDLE_TIMEOUT: Duration = Duration::from_secs(120);
const POLICY: &str =
    "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) const OK: &str = "200 OK";
pub(super) const BAD_REQUEST: &str = "400 Bad Request";
pub(super) const FORBIDDEN: &str = "403 Forbidden";
pub(super) const NOT_FOUND: &str = "404 Not Found";
const LENGTH_REQUIRED: &str = "411 Length Required";
const TOO_LARGE: &str = "413 Content Too Large";

/// A request whose head has been read. The body is read only if the handler asks for it.
pub(super) struct Request<'a> {
    pub method: String,
    /// The path and the query.
    pub target: String,
    headers: Vec<(String, String)>,
    source: BufReader<&'a TcpStream>,
}

impl Request<'_> {
    fn read_head(stream: &TcpStream) -> Result<Request<'_>> {
        let (mut source, mut head) = (BufReader::new(stream).take(HEAD_LIMIT), Vec::new());
        loop {
            ensure!(source.read_until(b'\n', &mut head)? > 0, "the head is cut short or too long");
            let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
            let mut parsed = httparse::Request::new(&mut headers);
            if parsed.parse(&head)?.is_complete() {
                let owned = |header: &httparse::Header| {
                    (header.name.to_lowercase(), String::from_utf8_lossy(header.value).into_owned())
                };
                return Ok(Request {
                    method: parsed.method.unwrap_or_default().to_owned(),
                    target: parsed.path.unwrap_or_default().to_owned(),
                    headers: parsed.headers.iter().map(owned).collect(),
                    source: source.into_inner(),
                });
            }
        }
    }

    /// The value of each header that has this name, which is given in lower case.
    pub fn header(&self, name: &str) -> Vec<&str> {
        self.headers.iter().filter(|(key, _)| key == name).map(|(_, value)| &value[..]).collect()
    }

    pub fn read_body(&mut self) -> Result<Vec<u8>, Response> {
        let length = match self.header("content-length")[..] {
            _ if !self.header("transfer-encoding").is_empty() => None,
            [] => Some(0),
            [length] => length.parse().ok(),
            _ => None,
        };
        let length = length.ok_or(Response::text(LENGTH_REQUIRED, "give one Content-Length"))?;
        if length > BODY_LIMIT {
            let reason = format!("this is larger than the limit of {} MiB", BODY_LIMIT / MIB);
            return Err(Response::text(TOO_LARGE, reason));
        }
        let mut body = vec![0; length];
        let read = self.source.read_exact(&mut body);
        read.map(|()| body).map_err(|_| Response::text(BAD_REQUEST, "the body is cut short"))
    }
}

pub(super) struct Response {
    pub status: &'static str,
    pub media_type: &'static str,
    pub body: String,
}

impl Response {
    pub fn new(status: &'static str, media_type: &'static str, body: String) -> Response {
        Response { status, media_type, body }
    }

    pub fn text(status: &'static str, text: impl Into<String>) -> Response {
        Response::new(status, "text/plain; charset=utf-8", text.into())
    }
}

/// Answers each connection on a thread of its own, for as long as the program runs.
pub(super) fn serve(
    listener: &TcpListener,
    handler: impl Fn(Request) -> Response + Send + Sync + 'static,
) -> ! {
    let (handler, mut open) = (Arc::new(handler), VecDeque::<Weak<TcpStream>>::new());
    loop {
        let Ok((stream, _)) = listener.accept() else {
            // The cause may last a while, as a lack of file descriptors does.
            thread::sleep(Duration::from_millis(10));
            continue;
        };
        // The oldest connection makes room, so that idle ones cannot shut the page out.
        open.retain(|stream| stream.strong_count() > 0);
        if open.len() == MAX_CONNECTIONS
            && let Some(oldest) = open.pop_front().and_then(|stream| stream.upgrade())
        {
            let _ = oldest.shutdown(Shutdown::Both);
        }
        let (stream, handler) = (Arc::new(stream), Arc::clone(&handler));
        open.push_back(Arc::downgrade(&stream));
        // A failure closes this one connection, and concerns only its client.
        let _ = thread::Builder::new().spawn(move || answer(&stream, &*handler));
    }
}

fn answer(mut stream: &TcpStream, handler: &dyn Fn(Request) -> Response) -> io::Result<()> {
    stream.set_read_timeout(Some(IDLE_TIMEOUT))?;
    stream.set_write_timeout(Some(IDLE_TIMEOUT))?;
    let Response { status, media_type, body } = Request::read_head(stream)
        .map_or_else(|error| Response::text(BAD_REQUEST, error.to_string()), handler);
    let message = format!(
        "HTTP/1.1 {status}\r\n\
         Content-Type: {media_type}\r\n\
         Content-Length: {}\r\n\
         Content-Security-Policy: {POLICY}\r\n\
         X-Content-Type-Options: nosniff\r\n\
         Referrer-Policy: same-origin\r\n\
         Cache-Control: no-store\r\n\
         Connection: close\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(message.as_bytes())?;
    stream.shutdown(Shutdown::Write)?;
    // Closing with input unread would reset the connection, and the client could miss the answer.
    io::copy(&mut stream.take(16 * BODY_LIMIT as u64), &mut io::sink()).map(drop)
}
