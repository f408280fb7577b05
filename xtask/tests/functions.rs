//! Sources with no main program, judged from a pasted page.
#![cfg(target_os = "linux")]

use crate::common::{folder, json, lacks, within};
use rstest::rstest;

fn page(prose: &str, examples: &[(&str, &str)], constraints: &str) -> String {
    let example = |(number, (input, output)): (u32, &(&str, &str))| {
        format!("Example {number}:\n\nInput: {input}\nOutput: {output}\n")
    };
    let examples: String = (1..).zip(examples).map(example).collect();
    format!("A Title\n\n{prose}\n\n\u{a0}\n\n{examples}\u{a0}\n\nConstraints:\n\n{constraints}\n")
}

fn sum_page() -> String {
    page("Return the sum.", &[("nums = [1,2]", "3")], "1 <= nums.length <= 50\n-9 <= nums[i] <= 9")
}

fn python(signature: &str, body: &str) -> String {
    format!("class Solution:\n    def {signature}:\n        {}\n", body.replace('\n', "\n        "))
}

fn tool_for(file: &str) -> &'static str {
    match file.rsplit('.').next() {
        Some("py") => "python3",
        Some("cpp") => "g++",
        _ => "javac",
    }
}

const EVERY_TYPE: [(&str, &str); 2] = [
    (
        r#"root = [1,null,2,3], head = [4,5], grid = [["a","\""]], s = "a \\b", x = 0.50000, flag = true, big = -9000000000"#,
        r#"["3","5","\"","a \\b","1","yes","-9000000000"]"#,
    ),
    (
        r#"root = [1,null,2,7], head = [4,6], grid = [["a"," "]], s = "", x = 2.00000, flag = false, big = 0"#,
        r#"["7","6"," ","","4","no","0"]"#,
    ),
];

#[rstest]
#[case("a.py", r#"class Solution:
    def show(self, root: Optional[TreeNode], head: Optional[ListNode], grid: List[List[str]], s: str, x: float, flag: bool, big: int) -> List[str]:
        print("noise")
        return [self.text(root.right.left.val), str(head.next.val), grid[0][1], s, str(floor(2 * x)), "yes" if flag else "no", str(big)]
    def text(self, number):
        return str(pow(number, 1, 1000))
"#)]
#[case("a.cpp", r#"typedef long long ll;
class Solution {
public:
    string text(int number) { return to_string(number); }
    vector<string> show(TreeNode* root, ListNode *head, const vector<vector<char>>& grid, string s, double x, bool flag, ll big) {
        cout << "noise" << endl;
        return {text(root->right->left->val), text(head->next->val), {grid[0][1]}, s, text(2 * x), flag ? "yes" : "no", to_string(big)};
    }
};
int main() { return 3; }
"#)]
#[case("a.java", r#"package mine;
public class Solution {
    private final Map<Integer, String> unused = new HashMap<>();
    @SuppressWarnings("all")
    public List<String> show(TreeNode root, ListNode head, char[][] grid, String s, double x, boolean flag, long big) {
        System.out.println("noise");
        return Arrays.asList("" + root.right.left.val, "" + head.next.val, "" + grid[0][1], s, "" + (int) (2 * x), flag ? "yes" : "no", "" + big);
    }
}
"#)]
fn every_type_reaches_the_function(#[case] file: &str, #[case] source: &str) {
    if lacks(tool_for(file)) {
        return;
    }
    let folder = folder(&[("problem.txt", &page("", &EVERY_TYPE, "")), (file, source)]);
    within(&folder, &format!("judge {file} --samples"))
        .says(0, &["all 2 cases", "Your function printed:\n    noise"]);
}

const CALLS: (&str, &str) = (
    "\n[\"Box\", \"put\", \"all\", \"put\", \"tree\"]\n[[[1, 2]], [3], [], [4], []]",
    "[null, null, [1, 2, 3], null, [1, null, 4]]",
);

#[rstest]
#[case(
    "a.py",
    "class Box:
    def __init__(self, items: List[int]):
        self.items = items
    def put(self, item: int) -> None:
        self.items.append(item)
    def all(self) -> List[int]:
        return self.items
    def tree(self) -> TreeNode:
        return TreeNode(1, None, TreeNode(self.items[-1]))
"
)]
#[case(
    "a.cpp",
    "class Box {
    vector<int> items;
public:
    Box(vector<int>& first) : items(first) {}
    void put(int item) { items.push_back(item); }
    vector<int> all() const { return items; }
    TreeNode* tree() { return new TreeNode(1, nullptr, new TreeNode(items.back())); }
};"
)]
#[case(
    "a.java",
    "class Box {
    List<Integer> items;
    public Box(List<Integer> first) { items = first; }
    public void put(int item) { items.add(item); }
    public List<Integer> all() { return items; }
    public TreeNode tree() { return new TreeNode(1, null, new TreeNode(items.get(3))); }
}"
)]
fn a_class_gets_a_series_of_calls(#[case] file: &str, #[case] source: &str) {
    if lacks(tool_for(file)) {
        return;
    }
    let folder = folder(&[("problem.txt", &page("", &[CALLS], "")), (file, source)]);
    within(&folder, &format!("judge {file}"))
        .says(0, &["Accepted on 1 case", "crosscheck shape > input.shape"]);
}

#[rstest]
#[case::in_place("nums = [2,1]", "[1,2]", "f(self, nums: List[int]) -> None", "nums.sort()")]
#[case::in_place_with_no_hints("nums = [2,1]", "[1,2]", "f(self, nums)", "nums.sort()")]
#[case::counted(
    "nums = [1,1,2]",
    "2, nums = [1,2,_]",
    "f(self, nums: List[int]) -> int",
    "nums[1] = 2\nreturn 2"
)]
#[case::empty_list(
    "head = [1]",
    "[]",
    "f(self, head: ListNode) -> Optional[ListNode]",
    "return head.next"
)]
#[case::tree_with_no_hints("root = [1,2]", "2", "f(self, root)", "return root.left.val")]
#[case::rounded("n = 3", "0.33333", "f(self, n: int) -> float", "return 1 / n")]
#[case::a_default_argument("n = 3", "4", "f(self, n: int, more=1) -> int", "return n + more")]
fn the_answer_is_what_the_site_would_take(
    #[case] input: &str,
    #[case] output: &str,
    #[case] signature: &str,
    #[case] body: &str,
) {
    if lacks("python3") {
        return;
    }
    let folder = folder(&[
        ("problem.txt", &page("", &[(input, output)], "")),
        ("a.py", &python(signature, body)),
    ]);
    within(&folder, "judge a.py --samples").says(0, &["Accepted"]);
}

#[rstest]
#[case::another_type("root = [1]", "f(self, root: 'Node') -> int", "", "the type `Node`")]
#[case::hidden_argument(
    "head = [1], pos = 0",
    "f(self, head: ListNode) -> int",
    "",
    "a hidden argument"
)]
#[case::node_by_value(
    "root = [1], p = 1",
    "f(self, root: TreeNode, p: TreeNode) -> int",
    "",
    "given by its value"
)]
#[case::any_answer("n = 1", "f(self, n: int) -> int", "Return any of them.", "add --checker")]
fn what_cannot_be_judged_is_named(
    #[case] input: &str,
    #[case] signature: &str,
    #[case] prose: &str,
    #[case] words: &str,
) {
    if lacks("python3") {
        return;
    }
    let folder = folder(&[
        ("problem.txt", &page(prose, &[(input, "1")], "")),
        ("a.py", &python(signature, "return 2")),
    ]);
    within(&folder, "judge a.py").says(2, &[words]);
}

#[test]
fn a_failure_is_saved_as_the_site_takes_it_and_a_huge_case_is_shrunk() {
    if lacks("python3") {
        return;
    }
    let folder = folder(&[
        ("problem.txt", &sum_page().replace('\n', "\r\n")),
        ("a.py", &python("f(self, nums)", "return sum(set(nums))")),
        ("slow.py", &python("other(self, values)", "return sum(values)")),
        ("big.in", "nums =\n[9, 8, 7, 6, 5, 4, 7, 3, 2]\n"),
    ]);
    let report = json(&within(&folder, "judge a.py --json --cases 0"));
    assert_eq!((&report["stored"], &report["input"]), (&"big.in".into(), &"[1,1]\n".into()));
    within(&folder, "judge a.py --input big.in")
        .says(1, &["nums = [9,8,7,6,5,4,7,3,2]", "expected 51, got 44"]);
}

#[test]
fn lines_are_the_users_own_in_a_crash_and_in_a_fix() {
    if lacks("python3") {
        return;
    }
    let body = "total = 0\nfor place in range(len(nums) + (len(nums) > 2)):\n    total += nums[place]\nreturn total";
    let folder = folder(&[
        ("problem.txt", &sum_page()),
        ("crash.py", &python("f(self, nums)", body)),
        (
            "a.py",
            &python("f(self, nums)", "total = 0\nfor x in nums:\n    total -= x\nreturn total"),
        ),
        ("slow.py", &python("f(self, nums)", "return sum(nums)")),
    ]);
    let crash = json(&within(&folder, "judge crash.py --json --cases 50"));
    assert_eq!((&crash["verdict"], &crash["line"]), (&"runtime-error".into(), &5.into()));
    assert!(!crash["stderr"].to_string().contains("driver"));
    assert_eq!(json(&within(&folder, "judge a.py --json --fix --cases 2000"))["fix"]["line"], 5);
}

#[test]
fn a_guess_gives_no_verdict() {
    if lacks("python3") {
        return;
    }
    let page = sum_page() + "No two neighbours have the same parity.\n";
    let folder = folder(&[
        ("problem.txt", &page),
        ("a.py", &python("f(self, nums)", "return sum(nums) if nums[0] != nums[-1] else 99")),
        ("slow.py", &python("f(self, nums)", "return sum(nums)")),
    ]);
    let question = "? No two neighbours have the same parity.";
    within(&folder, "judge a.py").says(2, &[question, "crosscheck shape > input.shape"]);
    let draft = within(&folder, "shape");
    std::fs::write(folder.path().join("input.shape"), &draft.says(1, &[question]).out).unwrap();
    within(&folder, "judge a.py").says(2, &["input.shape:7:1", "still a question"]);
}

#[test]
fn an_input_whose_answer_does_not_fit_the_type_is_not_valid() {
    if lacks("python3") || lacks("g++") {
        return;
    }
    let folder = folder(&[
        ("problem.txt", &page("Return the cube.", &[("n = 2", "8")], "1 <= n <= 104")),
        ("a.cpp", "class Solution { public: int cube(int n) { return 1LL * n * n * n; } };"),
        ("slow.py", &python("cube(self, n)", "return n ** 3")),
    ]);
    within(&folder, "judge a.cpp --cases 100").says(0, &["as not valid"]);
}

#[test]
fn programmers_makes_no_imports() {
    if lacks("python3") {
        return;
    }
    let page = "문제 설명\n합을 구하세요.\n\n제한사항\narr의 길이는 1 이상 1,000 이하입니다.\n0 ≤ arr의 원소 ≤ 9\n입출력 예\narr\tresult\n[1, 2]\t3\n";
    let folder = folder(&[
        ("problem.txt", page),
        ("a.py", "def solution(arr):\n    return sum(deque(arr))\n"),
        ("mine.py", "def solution(arr):\n    return sum(arr[:3])\n"),
        ("slow.py", "def solution(arr):\n    return sum(arr)\n"),
    ]);
    within(&folder, "judge a.py").says(1, &["NameError"]);
    within(&folder, "judge mine.py --cases 200").says(1, &["arr = [0,0,0,1]"]);
}

#[test]
fn a_node_by_its_value_gets_no_verdict_in_java() {
    if lacks("javac") {
        return;
    }
    let page = page("Return its value.", &[("root = [1,2], p = 2", "2")], "1 <= p <= 9");
    let source = "class Solution { public int f(TreeNode root, TreeNode p) { return p.val; } }";
    let folder = folder(&[("problem.txt", &page), ("mine.java", source)]);
    within(&folder, "judge mine.java --samples").says(2, &["given by its value"]);
}

#[test]
fn any_one_of_them_asks_for_a_checker() {
    if lacks("python3") {
        return;
    }
    let prose = "Of the words that come twice, you need give only any one of them.";
    let page = page(prose, &[(r#"words = ["a","b","a","b"]"#, r#""a""#)], "1 <= words.length <= 9");
    let source = python("f(self, words)", "return words[-1]");
    let folder = folder(&[("problem.txt", &page), ("mine.py", &source)]);
    within(&folder, "judge mine.py --samples").says(2, &["--checker"]);
}
