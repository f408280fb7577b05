//! `cargo bench --bench judging --profile release`: how long judging takes, each figure as a ratio.
//! Without that profile the shapes are not optimised, since the variants' benchmark builds sooner so.
//!
//! `TRIALS` may name a folder of folders, each with `wrong.py`, `reference.py` and `input.shape`.

mod clock;
mod functions;
mod search;

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use clock::{compare, until_line, whole};

const PROGRAM: &str = env!("CARGO_BIN_EXE_crosscheck");

const JUMP: &str = r#"#include <bits/stdc++.h>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<vector<unsigned long long>> paths(n + 9, vector<unsigned long long>(n + 9));
    paths[0][0] = 1;
    for (int r = 0; r < n; r++)
        for (int c = 0, step; c < n && cin >> step; c++)
            if (step) paths[r + step][c] += paths[r][c], paths[r][c + step] += paths[r][c];
    cout << paths[n - 1][n - 1] << '\n';
}
"#;

/// What people write in place of a judge. It gets a built program too, and only the generated cases.
const SHELL_LOOP: &str = r#"for seed in $(seq 300); do
    "$0" gen jump --seed $seed > in; "$0" solve jump in > right; ./jump < in > mine; cmp -s right mine || exit
done"#;

const PYTHON_GENERATOR: &str = "import random; n = 200000; print(n); print(*(random.randint(-10**9, 10**9) for _ in range(n)))";

fn command(program: impl AsRef<std::ffi::OsStr>, words: &str) -> Command {
    let mut command = Command::new(program);
    command.args(words.split_whitespace());
    command
}

fn main() -> anyhow::Result<()> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let scratch = tempfile::tempdir()?;
    env::set_current_dir(&scratch)?;
    // A version manager's shim in front of Python would flatter every ratio.
    let python = command("python3", "-c").arg("import sys; print(sys.executable)").output()?.stdout;
    let python = String::from_utf8(python)?.trim().to_owned();

    search::run(&python)?;
    functions::run()?;

    fs::write("jump.cpp", JUMP)?;
    let compile = || whole(&mut command("g++", "-O2 jump.cpp -o jump"));
    let samples = || whole(&mut command(PROGRAM, "judge jump jump.cpp --samples"));
    compare("unchanged C++, --samples", samples, "g++ -O2", compile);
    let edited = || {
        fs::write("jump.cpp", format!("{JUMP}// {:?}", std::time::SystemTime::now()))
            .expect("it can be written");
        samples()
    };
    compare("edited C++, --samples", edited, "g++ -O2", compile);
    let shell_loop = || whole(command("bash", "-c").args([SHELL_LOOP, PROGRAM]));
    let accept = || until_line(&mut command(PROGRAM, "judge jump jump.cpp"), "Accepted");
    compare("judge jump, to the verdict", accept, "a shell loop", shell_loop);

    let trials: Vec<[PathBuf; 3]> = match env::var_os("TRIALS") {
        Some(folder) => fs::read_dir(folder)?
            .flatten()
            .map(|it| ["wrong.py", "reference.py", "input.shape"].map(|name| it.path().join(name)))
            .collect(),
        None => vec![
            ["mine.py", "slow.py", "input.shape"]
                .map(|name| root.join("examples/stress").join(name)),
        ],
    };
    let stress = || {
        let time = |[wrong, reference, shape]: &[PathBuf; 3]| {
            let mut stress = command(PROGRAM, "stress --fresh");
            until_line(
                stress.arg(wrong).arg("--reference").arg(reference).arg("--shape").arg(shape),
                "Wrong answer",
            )
        };
        clock::median(trials.iter().map(time).collect())
    };
    compare("stress --shape, to the shrunk input", stress, "one start of Python", || {
        whole(&mut command(&python, "-c pass"))
    });

    let draw = |count: usize| {
        fs::write("list.shape", format!("N\nA[N]\nN = {count}\n|A| <= 10^9"))
            .expect("it can be written");
        // One seed for each of a few styles of number.
        clock::median(
            (0..5)
                .map(|round| {
                    whole(&mut command(
                        PROGRAM,
                        &format!("gen list.shape --seed {}", 63 + 64 * round),
                    ))
                })
                .collect(),
        )
    };
    let generator = || whole(command(&python, "-c").arg(PYTHON_GENERATOR));
    compare("draw and check 200,000 numbers", || draw(200_000), "a Python generator", generator);
    compare("draw and check 2,000,000 numbers", || draw(2_000_000), "200,000", || draw(200_000));

    Ok(())
}
