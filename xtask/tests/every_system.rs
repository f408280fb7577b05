//! Judging from start to end on whatever system the tests run on.

use crate::common::{crosscheck, folder, json, lacks, root, run, within};
use rstest::rstest;

#[rstest]
#[case("slow.py", None)]
#[case("mine.py", Some("wrong-answer"))]
fn python_is_searched_and_shrunk(#[case] file: &str, #[case] failure: Option<&str>) {
    if !lacks("python3") {
        let mut command = crosscheck(&[
            "stress",
            file,
            "--reference",
            "slow.py",
            "--shape",
            "input.shape",
            "--json",
            "--cases",
            "600",
        ]);
        let object = json(&run(command.current_dir(root().join("examples/stress"))));
        assert_eq!(object["verdict"], failure.unwrap_or("accepted"));
        assert!(object["input"].as_str().is_none_or(|input| input.split_whitespace().count() == 5));
    }
}

#[rstest]
#[case::deep(
    "fn f(n: u32) -> u32 { if n == 0 { 7 } else { std::hint::black_box(f(n - 1)) } } println!(\"{}\", f(3_000_000))",
    "accepted"
)]
#[case::crash("std::process::abort()", "runtime-error")]
#[case::endless("loop {}", "time-limit")]
#[case::hog("std::hint::black_box(vec![1_u8; 600 << 20]); loop {}", "memory-limit")]
#[case::flood("let line = \"7\".repeat(1 << 16); loop { println!(\"{line}\") }", "output-limit")]
fn rust_gets_each_verdict(#[case] body: &str, #[case] verdict: &str) {
    let folder = folder(&[
        ("1.in", "\r\n"),
        ("1.out", "7\r\n"),
        ("풀이.rs", &format!("fn main() {{ {body} }}")),
    ]);
    assert_eq!(
        json(&within(&folder, "judge . 풀이.rs --json --memory-limit 300"))["verdict"],
        verdict
    );
}

#[test]
fn cpp_has_all_headers_and_a_large_stack() {
    if !lacks("g++") {
        let source = "#include <bits/stdc++.h>\nint f(int n) { volatile int a[20] = {7}; return n ? f(n - 1) + a[1] : a[0]; }\nint main() { std::cout << f(1000000) << std::endl; }";
        within(&folder(&[("1.in", "\n"), ("1.out", "7\n"), ("a.cpp", source)]), "judge . a.cpp")
            .says(0, &["Accepted"]);
    }
}
