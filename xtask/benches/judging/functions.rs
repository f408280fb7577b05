//! What one more case of a function costs, against the same work in a program that reads standard input.

use std::fs;

use crate::clock::{cpu, median};
use crate::search::CASES;
use crate::{PROGRAM, command};

const RULES: &str = "1 <= n <= 20\n-10^9 <= nums <= 10^9";

/// An extension, a function, and a program.
const SOURCES: [[&str; 3]; 3] = [
    [
        "py",
        "class Solution:\n    def largest(self, nums: List[int]) -> int:\n        return max(nums)\n",
        "input()\nprint(max(map(int, input().split())))\n",
    ],
    [
        "cpp",
        "class Solution { public: int largest(vector<int>& nums) { return *max_element(nums.begin(), nums.end()); } };",
        "#include <bits/stdc++.h>\nint main() { int n, x, best = INT_MIN; std::cin >> n; while (std::cin >> x) best = std::max(best, x); std::cout << best; }",
    ],
    [
        "java",
        "class Solution { public int largest(int[] nums) { int best = nums[0]; for (int x : nums) best = Math.max(best, x); return best; } }",
        "class Main { public static void main(String[] words) throws Exception { java.io.StreamTokenizer in = new java.io.StreamTokenizer(new java.io.InputStreamReader(System.in)); \
         in.nextToken(); int best = Integer.MIN_VALUE; while (in.nextToken() != -1) best = Math.max(best, (int) in.nval); System.out.println(best); } }",
    ],
];

pub fn run() -> anyhow::Result<()> {
    fs::write("function.shape", format!("nums = [n]\n{RULES}"))?;
    fs::write("program.shape", format!("n\nnums[n]\n{RULES}"))?;
    for [extension, function, program] in SOURCES {
        fs::write(format!("function.{extension}"), function)?;
        fs::write(format!("program.{extension}"), program)?;
        let search = |name: &str, cases: u32| {
            let files =
                format!("{name}.{extension} --reference {name}.{extension} --shape {name}.shape");
            cpu(&mut command(PROGRAM, &format!("stress {files} --json --cases {cases}")))
        };
        let each = |name| {
            (search(name, CASES[1]) - search(name, CASES[0])) / f64::from(CASES[1] - CASES[0])
        };
        for name in ["function", "program"] {
            search(name, 1);
        }
        let (functions, programs) = (0..3).map(|_| (each("function"), each("program"))).unzip();
        let (function, program) = (median(functions), median(programs));
        println!(
            "one more case of a function, {extension:<4} {:>7.3} ms = {:.2} × a program ({:.3} ms)",
            function * 1e3,
            function / program,
            program * 1e3
        );
    }
    Ok(())
}
