//! What one more small case costs, in plain starts of the slower of the two programs.

use std::fs;
use std::process::Command;

use crate::clock::{cpu, median, whole};
use crate::{PROGRAM, command};

const CPP: &str = "#include <bits/stdc++.h>\nint main() { long a, b; std::cin >> a >> b; std::cout << a + b << '\\n'; }\n";
const JAVA: &str = "class Main { public static void main(String[] words) { var in = new java.util.Scanner(System.in); System.out.println(in.nextLong() + in.nextLong()); } }\n";
const PYTHON: &str = "print(sum(map(int, input().split())))\n";

/// Two searches that differ by so many cases are timed, so that their fixed costs cancel.
pub const CASES: [u32; 2] = [1000, 11_000];
const STARTS: u32 = 50;

pub fn run(python: &str) -> anyhow::Result<()> {
    fs::write("sum.cpp", CPP)?;
    fs::write("sum.java", JAVA)?;
    fs::write("sum.py", PYTHON)?;
    fs::write("sum.shape", "A B\n1 <= A, B <= 10^9")?;
    fs::write("sum.in", "1 2\n")?;
    whole(&mut command("g++", "-O2 sum.cpp -o sum"));
    let python = format!("'{python}' sum.py");
    let mut pairs = vec![
        ("cpp", "cpp", ["./sum"; 2]),
        ("py", "py", [&python; 2]),
        ("cpp", "py", ["./sum", &python]),
    ];
    if command("javac", "sum.java").status().is_ok() {
        pairs.push(("java", "java", ["java Main"; 2]));
    }
    for (mine, reference, calls) in pairs {
        let search = |cases| {
            command(
                PROGRAM,
                &format!(
                    "stress sum.{mine} --reference sum.{reference} --shape sum.shape --json --cases {cases}"
                ),
            )
        };
        let repeated = |body: String| {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("for seed in $(seq {STARTS}); do {body}; done")]);
            shell
        };
        let each = |measure: fn(&mut Command) -> f64| {
            let extra = |_| measure(&mut search(CASES[1])) - measure(&mut search(CASES[0]));
            median((0..3).map(extra).collect()) / f64::from(CASES[1] - CASES[0])
        };
        whole(&mut search(1));
        let start = cpu(&mut repeated(format!("{} < sum.in", calls[1]))) / f64::from(STARTS);
        let by_hand = whole(&mut repeated(format!(
            "echo $seed 1 > in; {} < in > a; {} < in > b; cmp a b",
            calls[0], calls[1]
        )));
        let (cost, rate) = (each(cpu), 1.0 / each(whole));
        println!(
            "one more case, {mine:>4} and {reference:<4} {:>9.3} ms = {:>6.3} × one start ({:.1} ms); {rate:.0} a second, and a shell loop {:.0}",
            cost * 1e3,
            cost / start,
            start * 1e3,
            f64::from(STARTS) / by_hand
        );
    }
    Ok(())
}
