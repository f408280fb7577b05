//! `listen`: problems from the Competitive Companion browser extension.

mod problem;
mod request;

use std::io::Write;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::thread;

use anyhow::{Context, Result};

use self::problem::Problem;
use self::request::Refusal;
use crate::outcome::Outcome;
use crate::terminal::{complain, say};

/// The extension sends to all of these. The last is cph's, which is the likeliest to be wanted.
const PORTS: [u16; 7] = [10045, 10043, 10042, 6174, 4244, 1327, 27121];

/// So many clients are served at once. Any more are hung up on.
const MOST_CLIENTS: usize = 64;

#[derive(clap::Args)]
pub struct Listen {
    /// The port [default: a free one of those that the extension sends to]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
}

impl Listen {
    pub fn run(self) -> Result<Outcome> {
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let listener = match self.port {
Some(port) => bind(port).with_context(|| format!("cannot listen on port {port}"))?,
None => PORTS.into_iter().find_map(|port| bind(port).ok()).context("all of the extension's ports are taken; add one in its options, and give it as --port")?,
};
        say(&format!(
            "Listening on {}. Press the extension's green plus on a problem or a contest; Ctrl-C stops.\n",
            listener.local_addr()?
        ))?;

        let (clients, saving) = (&AtomicUsize::new(0), &Mutex::new(()));
        thread::scope(|scope| {
            for stream in
                listener.incoming().flatten().filter(|_| clients.load(Relaxed) < MOST_CLIENTS)
            {
                clients.fetch_add(1, Relaxed);
                scope.spawn(move || {
                    serve(stream, saving);
                    clients.fetch_sub(1, Relaxed);
                });
            }
        });
        Ok(String::new().into())
    }
}

fn serve(mut stream: TcpStream, saving: &Mutex<()>) {
    let save = |body: Vec<u8>| {
        let problem: Problem = serde_json::from_slice(&body)
            .map_err(|error| Refusal("400 Bad Request", format!("it is no problem: {error}")))?;
        let _alone = base::parallel::lock(saving);
        problem
            .save()
            .and_then(|words| say(&words))
            .map_err(|error| Refusal("422 Unprocessable Content", format!("{error:#}")))
    };
    let status = match request::body(&mut stream).and_then(save) {
        Ok(()) => "200 OK",
        Err(Refusal(status, why)) => {
            complain(&format!("refused a request: {why}"));
            status
        }
    };
    _ = stream.write_all(
        format!("HTTP/1.1 {status}\r\nContent-Length: 0\r\nConnection: close\r\n\r\n").as_bytes(),
    );
}
