//! Reading one request, within bounds on its size and its time, and only from the extension.

use std::io::Read;
use std::net::TcpStream;
use std::time::{Duration, Instant};

const MOST_HEAD_BYTES: usize = 16 << 10;
const MOST_BODY_BYTES: usize = 16 << 20;
const MOST_TIME: Duration = Duration::from_secs(2);

const EXTENSIONS: [&str; 3] =
    ["chrome-extension://", "moz-extension://", "safari-web-extension://"];

/// The status to reply with, and the cause.
pub struct Refusal(pub &'static str, pub String);

pub fn body(stream: &mut TcpStream) -> Result<Vec<u8>, Refusal> {
    let (deadline, mut bytes, mut chunk) = (Instant::now() + MOST_TIME, Vec::new(), [0; 1 << 14]);
    let mut body = None;
    loop {
        // A time of zero is refused, which ends the wait too.
        let left = deadline.saturating_duration_since(Instant::now());
        let Ok(length @ 1..) =
            stream.set_read_timeout(Some(left)).and_then(|()| stream.read(&mut chunk))
        else {
            return Err(Refusal(
                "408 Request Timeout",
                "it did not arrive whole within 2 s".into(),
            ));
        };
        bytes.extend(&chunk[..length]);
        if body.is_none() {
            body = place_of_body(&bytes)?;
        }
        if let Some(whole) = body.clone().and_then(|body| bytes.get(body)) {
            return Ok(whole.to_vec());
        }
    }
}

/// `None` until the head is whole.
fn place_of_body(bytes: &[u8]) -> Result<Option<std::ops::Range<usize>>, Refusal> {
    let refuse = |status, why: &str| Err(Refusal(status, why.to_owned()));
    let mut headers = [httparse::EMPTY_HEADER; 64];
    let mut request = httparse::Request::new(&mut headers);
    let start = match request.parse(bytes) {
        Ok(httparse::Status::Complete(start)) => start,
        Ok(httparse::Status::Partial) if bytes.len() <= MOST_HEAD_BYTES => return Ok(None),
        _ => return refuse("400 Bad Request", "it is not HTTP, or its head is too long"),
    };
    let values = |name: &'static str| {
        request
            .headers
            .iter()
            .filter(move |header| header.name.eq_ignore_ascii_case(name))
            .map(|header| String::from_utf8_lossy(header.value).to_lowercase())
    };
    if !values("Origin").all(|origin| EXTENSIONS.iter().any(|scheme| origin.starts_with(scheme))) {
        return refuse("403 Forbidden", "it comes from a web page");
    }
    if request.method != Some("POST") {
        return refuse("405 Method Not Allowed", "it is no POST");
    }
    // An old browser sends a form without an origin, but never as JSON.
    if !values("Content-Type").all(|kind| kind.starts_with("application/json")) {
        return refuse("415 Unsupported Media Type", "it is no JSON");
    }
    match values("Content-Length").next().map(|length| length.trim().parse::<usize>()) {
        Some(Ok(length @ ..=MOST_BODY_BYTES)) => Ok(Some(start..start + length)),
        Some(_) => refuse("413 Content Too Large", "it is larger than the limit of 16 MiB"),
        None => refuse("411 Length Required", "it does not say how long it is"),
    }
}
