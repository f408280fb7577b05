//! The folders that people already have, the flags that they need, and `listen`.
#![cfg(target_os = "linux")]

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use crate::common::{
    LARGEST, LARGEST_FROM_ZERO, LIST_SHAPE, c, crosscheck, folder, json, lacks, run, with_list,
    within,
};
use rstest::rstest;
use serde_json::json;
use tempfile::TempDir;

const IN: &str = "2\n3 5\n";
const CPH: &str = r#"{"tests": [{"input": "2\n3 5", "output": "5"}, {"input": "1\n1", "output": ""}], "timeLimit": 1500}"#;
const COMPETE: &str = "type: Batch\ntimelimit: 1s 500ms\nmatch:\n  Float:\n    absolute_error: 1e-2\n    relative_error: ~\ncases:\n  - in: |\n      2\n      3 5\n    out: '5.001'\n";
const TOOLS: &str = r#"{"sample_in_pattern": "in_*.txt", "timeout_ms": 1500, "judge": {"judge_type": "decimal", "diff": 0.01}}"#;

#[rstest]
#[case::oj(&[("test/sample-1.in", IN), ("test/sample-1.out", "5"), ("other/1.in", IN), ("other/1.out", "0")], 0, "Only the samples were run")]
#[case::atcoder_tools(&[("in_1.txt", IN), ("out_1.txt", "5.001"), ("metadata.json", TOOLS)], 0, "of 1.5 s")]
#[case::cp_editor(&[("a_1.in", IN), ("a_1.ans", "5"), ("ab_1.in", IN), ("ab_1.ans", "0")], 0, "on 1 case")]
#[case::competitest(&[("A_input0.txt", IN), ("A_output0.txt", "5"), ("B_input0.txt", IN), ("B_output0.txt", "0")], 0, "on 1 case")]
#[case::named_for_sources(&[("a1.in", IN), ("a1.out", "5"), ("b.py", ""), ("b1.in", IN), ("b1.out", "0"), ("b.shape", "?")], 0, "on 1 case")]
#[case::cph(&[(".cph/a.c_12.prob", CPH), (".cph/.b.c_34.prob", "?")], 0, "to compare with: 1 input")]
#[case::cargo_compete(&[("testcases/a.yml", COMPETE)], 0, "of 1.5 s")]
#[case::usaco(&[("I.1", IN), ("O.1", "6")], 1, "expected 6")]
#[case::others_only(&[("b_1.in", IN), ("b_1.ans", "5")], 2, "several problems share its folder")]
#[case::unclear(&[("b.c", ""), ("test/sample-1.in", IN), ("test/sample-1.out", "5")], 2, "several problems share its folder")]
#[case::nothing(&[], 2, "no case was found")]
#[case::no_answer(&[("1.in", IN)], 2, "Your program printed:\n    5")]
fn a_source_finds_its_own_cases(
    #[case] files: &[(&str, &str)],
    #[case] code: i32,
    #[case] phrase: &str,
) {
    within(&folder(&[files, &[("a.c", &LARGEST)]].concat()), "judge a.c").says(code, &[phrase]);
}

#[test]
fn a_shape_and_a_reference_beside_it_start_the_search() {
    let files = [
        ("1.in", IN),
        ("1.out", "5"),
        ("input.shape", LIST_SHAPE),
        ("slow.c", &LARGEST),
        ("a.c", &LARGEST_FROM_ZERO),
    ];
    assert_eq!(json(&within(&folder(&files), "judge a.c --json"))["input"], "1\n-1\n");
}

#[test]
fn a_polygon_package_gives_its_limits_checker_and_solutions() {
    let description = r#"<problem><judging input-file="" output-file=""><testset name="tests"><time-limit>1500</time-limit>
<memory-limit>67108864</memory-limit><input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
<tests><test sample="true"/><test/></tests></testset></judging><assets><checker><source path="files/k.c"/></checker><solutions>
<solution tag="main"><source path="solutions/a.c"/></solution><solution tag="wrong-answer"><source path="solutions/b.c"/></solution>
</solutions></assets></problem>"#;
    let checker = c(
        r#"double a, b; fscanf(fopen(argv[2], "r"), "%lf", &a); fscanf(fopen(argv[3], "r"), "%lf", &b); return a != b;"#,
    );
    let tests = [
        ("tests/01", IN),
        ("tests/01.a", "5.0"),
        ("tests/02", "1\r\n-4\r\n"),
        ("tests/02.a", "-4"),
    ];
    let folder = folder(
        &[
            &tests[..],
            &[
                ("problem.xml", description),
                ("files/k.c", &checker),
                ("solutions/a.c", &LARGEST),
                ("solutions/b.c", &LARGEST_FROM_ZERO),
            ],
        ]
        .concat(),
    );
    within(&folder, "judge solutions/a.c").says(0, &["all 2 cases", "of 1.5 s", "of 64 MB"]);
    within(&folder, "judge . solutions/b.c --samples").says(0, &["on 1 case"]);
    within(&folder, "verify .").says(0, &["b.c", "Wrong answer"]);
}

#[rstest]
#[case::tolerance(r#"puts("0.3333333");"#, "0.33333333333", "--tolerance 1e-6", "tolerance: 1e-6")]
#[case::case(r#"puts("Yes");"#, "YES", "--ignore-case", "ignoreCase: true")]
#[case::files(
    r#"int n; fscanf(fopen("hay.in", "r"), "%d", &n); fprintf(fopen("hay.out", "w"), "%d", n);"#,
    "2",
    "--files hay",
    "files: hay"
)]
fn a_rejection_names_the_flag_and_a_folder_can_state_it(
    #[case] body: &str,
    #[case] answer: &str,
    #[case] flag: &str,
    #[case] setting: &str,
) {
    let folder = folder(&[("1.in", IN), ("1.out", answer), ("a.c", &c(body))]);
    within(&folder, "judge a.c").says(1, &[flag]);
    within(&folder, &format!("judge a.c {flag}")).says(0, &[]);
    fs::write(folder.path().join("metadata.yaml"), setting).unwrap();
    within(&folder, "judge a.c").says(0, &[]);
}

#[test]
fn named_files_are_searched_too() {
    let with_files = |source: &str| {
        source.replace(
            "static",
            r#"freopen("x.in", "r", stdin); freopen("x.out", "w", stdout); static"#,
        )
    };
    let rare = with_files(&LARGEST.replace(
        "long best",
        "if (n == 3 && a[0] == 1 && a[1] == 0 && a[2] == 1) a[0] = 7; long best",
    ));
    let folder = folder(&[("a.c", &rare), ("b.c", &LARGEST), ("s.shape", LIST_SHAPE)]);
    assert_eq!(
        json(&within(
            &folder,
            "stress a.c --reference b.c --shape s.shape --files x --cases 20000 --json"
        ))["input"],
        "3\n1 0 1\n"
    );
}

#[rstest]
#[case::right("a[0]", "", 0, "Accepted")]
#[case::wrong("0", "", 1, "Wrong answer")]
#[case::needs_the_answer("a[0]", "fgetc(fopen(argv[3], \"r\")) == '\\n' ||", 2, "add a reference")]
fn a_checker_needs_no_reference(
    #[case] printed: &str,
    #[case] more: &str,
    #[case] code: i32,
    #[case] phrase: &str,
) {
    let checker = c(&format!(
        r#"long a = 0, n, b; fscanf(fopen(argv[2], "r"), "%ld", &a); fscanf(fopen(argv[1], "r"), "%ld %ld", &n, &b); return {more} a != b;"#
    ));
    let files = [
        ("a.c", &with_list(&format!(r#"printf("%ld", (long){printed});"#))[..]),
        ("k.c", &checker),
        ("s.shape", LIST_SHAPE),
    ];
    within(&folder(&files), "stress a.c --checker k.c --shape s.shape --cases 60")
        .says(code, &[phrase]);
}

#[test]
fn every_sample_is_shown() {
    let files = [
        ("1.in", "1\n1\n"),
        ("1.out", "7"),
        ("2.in", "1\n22\n"),
        ("2.out", "8"),
        ("3.in", "1\n333\n"),
        ("3.out", "333"),
        ("a.c", &LARGEST),
    ];
    within(&folder(&files), "judge a.c --samples")
        .says(1, &["expected 7, got 1", "expected 8, got 22", "Right on the stored case 3.in"]);
}

#[rstest]
#[case::mono(
    "mcs",
    "using System; class A { static void Main() { Console.WriteLine(int.Parse(Console.ReadLine()) + 3); } }"
)]
#[case::dotnet(
    "dotnet",
    "Console.WriteLine(new List<int> { int.Parse(Console.ReadLine()), 3 }.Sum());"
)]
fn c_sharp_is_judged(#[case] tool: &str, #[case] source: &str) {
    if !lacks(tool) {
        let path = std::env::var_os("PATH").unwrap();
        let path = std::env::split_paths(&path).filter(|folder| {
            tool == "dotnet" || !folder.join("dotnet").exists() || folder.join(tool).exists()
        });
        let folder = folder(&[("1.in", IN), ("1.out", "5"), ("a.cs", source)]);
        run(crosscheck(&["judge", "a.cs"])
            .current_dir(&folder)
            .env("PATH", std::env::join_paths(path).unwrap()))
        .says(0, &["Accepted"]);
    }
}

struct Listener {
    process: Child,
    address: String,
    folder: TempDir,
}

impl Listener {
    fn start() -> Self {
        let folder = folder(&[("b-two/notes.txt", "mine")]);
        let mut process = crosscheck(&["listen", "--port", "0"])
            .current_dir(&folder)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .unwrap();
        let mut line = String::new();
        BufReader::new(process.stdout.as_mut().unwrap()).read_line(&mut line).unwrap();
        Self {
            process,
            address: line.split(' ').nth(2).unwrap().trim_end_matches('.').to_owned(),
            folder,
        }
    }

    /// The status of the reply.
    fn post(&self, headers: &str, length: usize, body: &str) -> String {
        let (mut stream, mut status) = (TcpStream::connect(&self.address).unwrap(), [0; 12]);
        stream.write_all(format!("POST / HTTP/1.1\r\nContent-Type: application/json\r\n{headers}Content-Length: {length}\r\n\r\n{body}").as_bytes()).unwrap();
        stream.read_exact(&mut status).unwrap();
        String::from_utf8_lossy(&status[9..]).into_owned()
    }

    fn send(&self, name: &str, headers: &str) -> String {
        let body = json!({
"name": name, "group": "Round 1", "url": "https://example.com/1", "timeLimit": 1500, "memoryLimit": 64,
"tests": [{"input": IN, "output": "5\n"}], "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 3},
}).to_string();
        self.post(headers, body.len(), &body)
    }

    fn folders(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(&self.folder)
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

#[test]
fn a_contest_arrives_and_is_judged_under_its_limits() {
    let listener = Listener::start();
    for name in ["A. One", "B. Two", "../C: \"3\"\nfiles: x", "A. One"] {
        assert_eq!(listener.send(name, "Origin: chrome-extension://abc\r\n"), "200");
    }
    assert!(listener.address.starts_with("127.0.0.1:"));
    assert_eq!(listener.folders(), ["a-one", "b-two", "b-two-2", "c-3-files-x"]);
    fs::write(listener.folder.path().join("c-3-files-x/main.c"), &*LARGEST).unwrap();
    within(&listener.folder, "judge c-3-files-x/main.c")
        .says(0, &["Accepted", "of 1.5 s", "of 64 MB"]);
}

#[test]
fn the_listener_refuses_what_is_no_problem_and_goes_on() {
    let listener = Listener::start();
    let statuses = [
        listener.send("A", "Origin: https://example.com\r\n"),
        listener.send("A", "Origin: null\r\n"),
        listener.post("", 1 << 30, ""),
        listener.post("", 99, "{"),
        listener.post("", 2, "[]"),
        listener.send("Z", ""),
    ];
    assert_eq!(statuses, ["403", "403", "413", "408", "400", "200"]);
    assert_eq!(listener.folders(), ["b-two", "z"]);
}
