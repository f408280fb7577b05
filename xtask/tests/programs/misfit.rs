//! A solution of stairs that misbehaves in the way that its first argument names.

use std::hint::black_box;
use std::io::Write;
use std::process::{self, Command};
use std::time::Duration;
use std::{env, io, thread};

pub fn main() {
    let arguments: Vec<_> = env::args().collect();
    let relative = |role: &str| {
        let mut command = Command::new(&arguments[0]);
        command.arg(role).args(&arguments[2..]);
        command
    };
    let in_a_session = |role: &str| {
        let mut command = Command::new("setsid");
        command.args([&arguments[0], role]).args(&arguments[2..]);
        command
    };
    match &*arguments[1] {
        "sleeps" => thread::sleep(Duration::from_secs(60)),
        "naps" => thread::sleep(Duration::from_millis(400)),
        "spins" => while black_box(true) {},
        "floods" => while io::stdout().write_all(&[b'9'; 4096]).is_ok() {},
        "hogs" => drop(black_box((0..2048).map(|_| vec![1_u8; 1 << 20]).collect::<Vec<_>>())),
        "chatters" => io::stderr().write_all(&vec![b'.'; 1 << 20]).unwrap(),
        "aborts" => {
            (1..=100).for_each(|line| eprintln!("debug line {line}\x1b[0m"));
            process::abort();
        }
        "exits" => process::exit(3),
        "never-reads" => return println!("9"),
        "waits-for-a-spinner" => _ = relative("spins").status(),
        "waits-for-a-hog" => _ = relative("hogs").status(),
        "waits-for-a-sleeper" => _ = in_a_session("sleeps").status(),
        "waits-for-a-napper" => {
            _ = relative("naps")
                .stdin(process::Stdio::null())
                .stderr(process::Stdio::null())
                .status()
        }
        "waits-for-a-hog-in-a-session" => _ = in_a_session("hogs").status(),
        "leaves-a-session" => _ = in_a_session("sleeps").spawn(),
        "shows-core-limit" => {
            let limits = std::fs::read_to_string("/proc/self/limits").unwrap();
            let core = limits.lines().find_map(|line| line.strip_prefix("Max core file size"));
            eprintln!("core limit: {}", core.unwrap().split_whitespace().next().unwrap());
        }
        "leaves-a-child" => _ = relative("sleeps").spawn(),
        #[cfg(unix)]
        "leaves-a-daemon" => {
            _ = std::os::unix::process::CommandExt::process_group(&mut relative("sleeps"), 0)
                .spawn();
        }
        other => panic!("no misbehaviour is called {other}"),
    }

    let n: usize = io::read_to_string(io::stdin()).unwrap().trim().parse().unwrap();
    let mut row = vec![0, 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0_u64];
    for _ in 1..n {
        let inner = row.windows(3).map(|three| (three[0] + three[2]) % 1_000_000_000);
        row = [0].into_iter().chain(inner).chain([0]).collect();
    }
    println!("{}", row.iter().sum::<u64>() % 1_000_000_000);
}
