//! Cases, helpers and settings, under the names and in the states in which people have them.
#![cfg(target_os = "linux")]

use std::fs;

use crate::common::{
    LARGEST, LARGEST_FROM_ZERO, LIST_SHAPE, c, crosscheck, folder, json, run, within,
};
use rstest::rstest;

const CPH: &str = r#"{"tests":[{"input":"1\n5\n","output":"5\n"},{"input":"","output":""}]}"#;

#[rstest]
#[case("B_Top_Value", "B_Top_Value_slow")]
#[case("B. Top Value", "B. Top Value brute")]
#[case("Slow Walk", "Slow Walk_reference")]
#[case("B", "naive-B")]
fn a_helper_is_found_by_the_sources_whole_name(#[case] title: &str, #[case] helper: &str) {
    let folder = folder(&[
        (&format!("{title}.c"), &LARGEST_FROM_ZERO),
        (&format!(".cph/.{title}.c_0.prob"), CPH),
        (&format!("{title}.shape"), LIST_SHAPE),
        (&format!("{helper}.c"), &LARGEST),
        ("Max_Flow.c", "another problem"),
        (".cph/.Max_Flow.c_0.prob", CPH),
        ("Max_Flow_slow.c", "its brute force"),
        ("Max_Flow.shape", "its shape"),
    ]);
    let ran = run(crosscheck(&["judge", &format!("{title}.c"), "--json"]).current_dir(&folder));
    assert_eq!(json(&ran)["input"], "1\n-1\n");
}

#[test]
fn the_files_that_are_advised_are_then_used() {
    let folder = folder(&[
        ("a.c", &LARGEST_FROM_ZERO),
        ("b.c", ""),
        ("a_1.in", "1\n5\n"),
        ("a_1.out", "5\n"),
        ("input.shape", "another problem's"),
    ]);
    within(&folder, "judge a.c").says(0, &["`a.shape`", "`a_slow.py`"]);
    fs::write(folder.path().join("a.shape"), LIST_SHAPE).unwrap();
    fs::write(folder.path().join("a_slow.c"), &*LARGEST).unwrap();
    within(&folder, "judge a.c").says(1, &["Wrong answer"]);
}

#[rstest]
#[case::cses(&[("test_input.txt", "1\n5\n"), ("test_output.txt", "5\n")])]
#[case::pasted(&[("1.in", "1\u{a0}\n\u{a0}5\n"), ("1.out", "5\u{a0}\n")])]
#[case::placeholder(&[("1.in", "1\n5\n"), ("1.out", "5\n"), ("2.in", "\r\n"), ("2.out", "")])]
#[case::blank_in_cph(&[(".cph/.top.c_0.prob", CPH)])]
#[case::a_build(&[("1.in", "1\n5\n"), ("1.out", "5\n"), ("a.in", "1\n6\n"), ("a.out", "\x7fELF\0")])]
#[case::a_title_like_a_case(&[
    ("top_input0.txt", "1\n5\n"), ("top_output0.txt", "5\n"),
    ("Big Sum.c", ""), ("Big Sum_input0.txt", "1\n5\n"), ("Big Sum_output0.txt", "9\n"),
])]
#[case::downloaded_input(&[(
    ".cph/.top.c_0.prob",
    r#"{"tests":[{"input":"1 5","output":"5"}],"input":{"type":"regex"},"output":{"type":"file","fileName":"out.txt"}}"#,
)])]
#[case::minutes(&[("testcases/top.yml", "timelimit: 1m30s\ncases:\n  - in: 1 5\n    out: 5\n")])]
fn just_one_case_is_judged(#[case] files: &[(&str, &str)]) {
    let folder = folder(&[files, &[("top.c", &LARGEST)]].concat());
    let object = json(&within(&folder, "judge top.c --json"));
    assert!(object["verdict"] == "accepted" && object["cases"] == 1, "{object}");
}

#[rstest]
#[case("metadata.json", r#"{"judge": {"diff": 1e-6, "judge_type": "deci"#, "metadata.json")]
#[case("metadata.json", r#"{"judge": {"diff": "small", "judge_type": "decimal"}}"#, "`diff`")]
#[case(".cph/.a.c_0.prob", r#"{"tests": [], "timeLimit": "1 s"}"#, "`timeLimit`")]
#[case("testcases/a.yml", "match:\n  Float:\n    absolute_error: tiny\n", "tolerance")]
#[case("metadata.yaml", "tolerance: [1e-6]", "tolerance")]
fn a_setting_that_cannot_be_read_is_refused(
    #[case] file: &str,
    #[case] text: &str,
    #[case] cause: &str,
) {
    let folder = folder(&[(file, text), ("1.in", "1\n5\n"), ("1.out", "5\n"), ("a.c", &LARGEST)]);
    within(&folder, "judge a.c").says(2, &[file.rsplit('/').next().unwrap(), cause]);
}

#[test]
fn a_validator_from_polygon_is_told_the_group() {
    let xml = r#"<problem><judging><testset name="tests"><time-limit>1000</time-limit><memory-limit>268435456</memory-limit>
        <input-path-pattern>%d</input-path-pattern><answer-path-pattern>%d.a</answer-path-pattern><tests><test group="small"/></tests></testset></judging>
        <assets><validator><source path="v.c"/></validator></assets></problem>"#;
    let validator = c(r#"return argc != 5 || argv[2][0] != 't' || argv[4][0] != 's';"#);
    let folder = folder(&[
        ("problem.xml", xml),
        ("1", "1\n-5\n"),
        ("1.a", "-5\n"),
        ("v.c", &validator),
        ("a.c", &LARGEST_FROM_ZERO),
    ]);
    within(&folder, "judge . a.c").says(1, &["expected -5, got 0"]);
}
