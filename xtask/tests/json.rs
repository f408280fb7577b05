//! `--json` always prints one object, which holds all that the text does.
#![cfg(target_os = "linux")]

use crate::common::{
    LARGEST, LIST_SHAPE, c, crosscheck, feed, folder, json, lacks, run, with_list, within,
};
use rstest::rstest;
use serde_json::json;

#[rstest]
#[case::bad_shape("stress a.c --shape bad", Some("bad"))]
#[case::no_source("judge stairs b.c", Some("b.c"))]
#[case::bad_flag("judge a.c --cases many", None)]
#[case::no_problem("verify nowhere", None)]
#[case::shape_to_validate("validate bad.shape a.c", Some("bad.shape"))]
fn an_error_is_an_object_too(#[case] command: &str, #[case] file: Option<&str>) {
    let folder = folder(&[("a.c", &LARGEST), ("bad", "N\nN <"), ("bad.shape", "N\nN <")]);
    let object = json(&within(&folder, &format!("{command} --json")));
    assert_eq!((&object["verdict"], object["error"]["file"].as_str()), (&json!("error"), file));
    assert!(object["error"]["message"].as_str().is_some_and(|message| message.len() > 10));
}

#[rstest]
#[case::checks("gcc", "a.c", &with_list("int t[2] = {0};\nprintf(\"%d\", 77 + t[n + 1] * 0 + t[n + 1] % 2);"), 6)]
#[case::compiler("gcc", "a.c", &c("\noops"), 5)]
#[case::traceback("python3", "a.py", "def f():\n    return 1 // 0\nf()", 2)]
#[case::stack_trace(
    "javac",
    "a.java",
    "class A {\npublic static void main(String[] words) {\nwords[1] = null;\n} }",
    3
)]
fn the_line_that_the_report_points_at_is_a_key(
    #[case] tool: &str,
    #[case] name: &str,
    #[case] source: &str,
    #[case] line: u64,
) {
    if !lacks(tool) {
        let folder = folder(&[("1.in", "1\n5\n"), ("1.out", "5\n"), (name, source)]);
        let object = json(&within(&folder, &format!("judge {name} --json")));
        assert_eq!(object["line"], line, "{object}");
    }
}

#[test]
fn a_pass_has_its_limits_its_notes_and_what_the_checks_find() {
    let lucky = with_list(
        "static int t[2], room[9]; volatile int i = 2; t[i] = room[argc]; printf(\"%ld\", a[0]);",
    );
    let files = [("1.in", "1\n5\n"), ("1.out", "5\n"), ("2.in.gz", ""), ("a.c", &lucky)];
    let object = json(&within(&folder(&files), "judge a.c --time-limit 1.5 --json"));
    assert_eq!(object["limits"], json!({ "seconds": 1.5, "megabytes": 512 }));
    assert!(object["used"]["megabytes"].as_u64() > Some(0) && object["line"] == 5, "{object}");
    assert!(object["notes"][0].as_str().unwrap().contains("2.in.gz"), "{object}");
}

#[test]
fn validate_and_verify_have_objects() {
    assert_eq!(json(&feed(&["validate", "stairs", "--json"], "5\n"))["verdict"], "valid");
    assert!(json(&feed(&["validate", "stairs", "--json"], "500\n"))["detail"].is_string());
    let object = json(&run(&mut crosscheck(&["verify", "stairs", "--json"])));
    assert_eq!(object["problems"][0]["snapshot"], "ok");
}

#[test]
fn verify_searches_a_folder() {
    let rare = LARGEST.replace("long best", "if (n % 371 == 0) a[0] = 999; long best");
    let folder =
        folder(&[("s.shape", LIST_SHAPE), ("correct1.c", &LARGEST), ("correct2.c", &rare)]);
    let object = json(&within(&folder, "verify . --cases 20 --json"));
    let input = object["problems"][0]["failures"][0]["input"].as_str().unwrap_or_default();
    assert!(input.starts_with("371\n") || input.starts_with("742\n"), "{object}");
}

#[test]
fn no_cases_means_none_of_a_listed_family_either() {
    let program = crate::common::compile("stairs");
    let cases = |count| {
        let command = ["judge", "stairs", "--json", "--cases", count, "--", &program, "none"];
        json(&run(&mut crosscheck(&command)))["cases"].as_u64().unwrap()
    };
    assert!(cases("0") < 10 && cases("20") == cases("0") + 20);
}
