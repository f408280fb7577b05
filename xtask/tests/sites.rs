//! The limits that each site gives each language, and what the report says of them.
#![cfg(target_os = "linux")]

use crate::common::{Ran, folder, json, lacks, within};
use rstest::rstest;
use serde_json::json;

const BUSY: &str = "import time\nwhile time.process_time() < 0.5: pass\nprint(1)";

fn judge(settings: (&str, &str), source: &str, flags: &str) -> Ran {
    let folder = folder(&[settings, ("1.in", "1\n"), ("1.out", "1\n"), ("a.py", source)]);
    within(&folder, &format!("judge a.py{flags}"))
}

#[rstest]
#[case::codeforces("https://codeforces.com/contest/1/problem/A", 1000, 1.0, 256)]
#[case::kattis("https://open.kattis.com/problems/a", 2000, 2.0, 256)]
#[case::baekjoon("https://www.acmicpc.net/problem/1", 1000, 5.0, 544)]
#[case::usaco("http://www.usaco.org/index.php?cpid=1", 4000, 4.0, 256)]
#[case::unknown("https://example.org/a", 1000, 5.0, 512)]
fn python_gets_what_its_site_gives(
    #[case] url: &str,
    #[case] milliseconds: u32,
    #[case] seconds: f64,
    #[case] megabytes: u64,
) {
    if lacks("python3") {
        return;
    }
    let yaml = format!("URL: {url}\ntime_limit_ms: {milliseconds}\nmemoryLimitMb: 256\n");
    let cph = json!({ "url": url, "timeLimit": milliseconds.to_string(), "memoryLimit": "256", "tests": [{ "input": "1", "output": "1" }] });
    for settings in [("metadata.yaml", &*yaml), (".cph/.a.py_0.prob", &cph.to_string())] {
        let object = json(&judge(settings, "print(1)", " --json"));
        assert_eq!(object["limits"], json!({ "seconds": seconds, "megabytes": megabytes }));
        assert_eq!(object["limit_rule"].is_null(), url.contains("example"));
    }
}

#[test]
fn the_report_says_which_rule_decided() {
    if lacks("python3") {
        return;
    }
    let on_site = ("metadata.yaml", "url: https://atcoder.jp/a\ntimeLimitMs: 300");
    judge(on_site, BUSY, "").says(1, &["AtCoder gives every language the same", "--pypy"]);
    assert!(!judge(on_site, BUSY, " --time-limit 0.2").says(1, &[]).out.contains("AtCoder"));
    judge(("metadata.yaml", "timeLimitMs: 300"), BUSY, "").says(0, &["gets extra time or memory"]);
}
