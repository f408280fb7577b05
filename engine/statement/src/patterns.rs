//! The sentences that are understood. To teach the reader another, add a row.
//!
//! Each row has a regular expression, in which letter case is free, and its meaning. A meaning has
//! facts with ` ; ` between them, and is empty if the sentence promises nothing:
//!
//! | Fact | Says |
//! |---|---|
//! | `1 <= a.length <= 9` | A comparison, in the statement's own names |
//! | `distinct: a` | A promise about `a` |
//! | `s letters: PHRASE` | What `s` is made of |
//! | `x among: PHRASE` | What `x` may be |
//! | `a[i] = [u, v]` | The names of the values in each item |
//! | `rule: a = 1 or b = 1` | A rule of a shape |

pub mod input;

/// These marks stand for parts of a pattern. The first two and `<N>` are groups.
pub const PARTS: [(&str, &str); 7] = [
    // Several values, as in `s, t and words[i]`.
    ("<XS>", r"(<x>(?:(?:, and |, | and )<x>)*)"),
    ("<X>", r"(<x>)"),
    ("<x>", r"[A-Za-z]\w*(?:\[\w+\])*(?:\.length|\.val|\.count)?"),
    ("<GIVEN>", r"(?:^(?:you(?: are|'re)? )?(?:also )?(?:given|have)|^there (?:is|are|exists))"),
    // A number, or a formula.
    ("<N>", r"(-?[\w^.]+(?: ?[-+*/] ?[\w^.]+)*)"),
    (
        "<ITEMS>",
        r"(?:values?|integers?|elements?|numbers?|strings?|words?|items?|entries|pairs?|points|positions|coordinates)",
    ),
    ("<UNIQUE>", r"(?:pairwise )?(?:unique|distinct|different)(?: from each other)?"),
];

/// Each of these is replaced wherever it stands, in this order, before a sentence is looked up.
pub const PHRASES: &[(&str, &str)] = &[
    (r"\.? \((?:i\.e\.|that is),? [^()]*\)$", ""),
    (r"\bwill be (unique|distinct)", "is $1"),
    (r"\bfloor\(([^()]+)\)", "($1)"),
    (r"^(?:it is|it's|you are) guaranteed that,? ", ""),
    (
        r"^(?:the )?(?:inputs?|tests?|test ?cases|test data) (?:is|are|will be) (?:generated|given) (?:such|so|in a way) that ",
        "",
    ),
    (r"^(?:note that|note:|you (?:may|can) assume(?: that)?) ", ""),
    (r" (is|are) guaranteed to be ", " $1 "),
    (r"\bwill be in\b", "is in"),
    (r"\b(\w+)\.size\(\)|\b(\w+)\.length\(\)|\blen\((\w+)\)", "$1$2$3.length"),
    (r"\b(?:the )?length of (?:the |each )?(?:string |array )?<X>", "$1.length"),
    (r"(\d) x (\d)", "$1 * $2"),
    (
        r"\b(?:the )?(?:total )?number of (?:the )?nodes?(?: in (?:the|each|both)(?: given)?(?: binary| linked)? (?:trees?|lists?|root))?",
        "Node.count",
    ),
    (r"\bnode\.val(?:ue)?\b", "Node.val"),
    (r" for (?:all|each|every) (?:valid )?(?:0 <= )?i(?: < [\w.]+)?$", ""),
    // Korean
    (r#"^(?:(?:단,|배열|문자열|정수|자연수) )*"?([a-z]\w*)"?( ?[가-힣\[,])"#, "$1$2"),
    (r"<X>(?: ?의| )? ?(?:각 |모든 )?(?:원소|요소)(?:들|의 값|값)?", "$1[i]"),
    (r"(?:각 |모든 )<X>", "$1"),
    (r"(\])의 크기", "$1"),
    (r"<X>(?: 배열)?(?: ?의| )? ?(?:세로 |행의 )?(?:길이|크기|개수)", "$1.length"),
    (r"([\w\]])(?:와|과) ([A-Za-z])", "$1, $2"),
    (r"([\w\]]) : ", "${1}는 "),
    (r"\s*(?:입니다|이다|있습니다|있다)$", ""),
];

/// A sentence must match one of these from its start to its end. The first whose names are known counts.
pub const SENTENCES: &[(&str, &str)] = &[
    // Bounds
    (r"<X> has an even length", "even: $1.length"),
    (r"<X> divides <X>", "$2 % $1 == 0"),
    (
        r"(?:the )?total sum of <X> (?:is at most|does not exceed|is less than or equal to) <N>",
        "sum($1) <= $2",
    ),
    (r"at least one call will be made to [\w, ]+", ""),
    (
        r"<XS> (?:is|are) (?:an? integers? )?(?:in|between|within) (?:the )?(?:inclusive )?(?:range )?\[<N>, ?<N>\]",
        "$2 <= $1 <= $3",
    ),
    (
        r"<XS> (?:is|are) (?:an? integers? )?between <N> and <N>,?(?: \(?inclusive\)?)?",
        "$2 <= $1 <= $3",
    ),
    (r"<XS> (?:is|are) (?:at most|less than or equal to) <N>", "$1 <= $2"),
    (r"<XS> (?:does|do|will) not exceed <N>", "$1 <= $2"),
    (
        r"(?:the )?(?:sum|total length) of (?:all )?<X>(?: (?:over|across) all \w+)? (?:is at most|(?:does|will) not exceed|is (?:less|smaller) than or equal(?: to)?|<=) <N>",
        "sum($1) <= $2",
    ),
    (r"(Node\.count) is <N>", "$1 == $2"),
    (r"<XS> (?:is|are)(?: both)? (?:an )?even(?: number| integer)?", "even: $1"),
    (r"<XS> (?:is|are)(?: both)? (?:an )?odd(?: number| integer)?", "odd: $1"),
    (r"<X> is (?:divisible by|a multiple of) <N>", "$1 % ($2) == 0"),
    (r"<X> and <X> (?:have|are of) (?:the same|equal) (?:length|size)s?", "$1.length == $2.length"),
    (
        r"at most <N> (?:total )?calls (?:in total )?(?:will be|are) made(?: in total)? (?:to|for) [\w, ()]+",
        "1 <= calls.length <= $1",
    ),
    (
        r"(?:there will be at most <N> calls|the total number of calls [\w, ]+ (?:does|will) not exceed <N>)[\w, ]*",
        "1 <= calls.length <= $1$2",
    ),
    (r"<XS> (?:is|are) such that (.+)", "$2"),
    (
        r"<XS> (?:is|are) an? (even|odd) (?:number|integer) between <N> and <N>",
        "$2: $1 ; $3 <= $1 <= $4",
    ),
    (
        r"([^'a-z]*[<>=][^']*|[^' ]+ ?[<>!]?= ?[^' ]+) or ([^' ]*[A-Za-z][^']*[<>=][^']*|\d+ ?<[^']*)",
        "rule: $1 or $2",
    ),
    (r"<X> ?= ?(\d+(?:, ?\d+)*,? or \d+|\d+(?:, ?\d+)+)(?: \(1 ?<= ?i ?<= ?\w\))?", "$1 among: $2"),
    (r"<XS> in (\{[-\d, ]+\})", "rule: $1 in $2"),
    (r"(\w+(?:\[\w+\])+ ?!?= ?'.')", "rule: $1"),
    (r"<XS> (?:has|have) length between <N> and <N>", "$2 <= $1.length <= $3"),
    (r"<X> has length <N>", "$1.length = $2"),
    (r"<X> has length at most <N>", "$1.length <= $2"),
    (
        r"<X> has length between <N> and <N>,? (?:and )?consist(?:s|ing) (?:only )?of (.+)",
        "$2 <= $1.length <= $3 ; $1 letters: $4",
    ),
    (
        r"<X> has length at most <N>,? (?:and )?consist(?:s|ing) (?:only )?of (.+)",
        "$1.length <= $2 ; $1 letters: $3",
    ),
    (
        r"<X> has length <N>,? (?:and )?consist(?:s|ing) (?:only )?of (.+)",
        "$1.length = $2 ; $1 letters: $3",
    ),
    (
        r"<X>,? and <X> has length between <N> and <N>,? consisting of (.+)",
        "$3 <= $1.length, $2.length <= $4 ; $1, $2 letters: $5",
    ),
    (
        r"<X>,? and <X> has length <N>,? consisting of (.+)",
        "$1.length = $3 ; $2.length = $3 ; $1, $2 letters: $4",
    ),
    (r"<X> contains at least one ('.')", "rule: count($1, $2) >= 1"),
    // Letters and choices
    (r"there (?:is|will be) at least one word in <X>", "single spaces: $1"),
    (r"<X> is either true or false", ""),
    (
        r"<XS> (?:will )?(?:only )?(?:consists?|contains?|has|have|(?:is|are) (?:made up|composed))(?: only| solely| entirely)?(?: of)? (.+)",
        "$1 letters: $2",
    ),
    (
        r"all (?:the )?(?:input )?(?:strings|words) (?:only )?(?:consist|contain)(?: only)?(?: of)? (.+)",
        "Every.word letters: $1",
    ),
    (
        r"(?:each |every |all )?<XS> (?:is|are|will be|can be)(?: either| one of| in)? \{?(.+?)\}?",
        "$1 among: $2",
    ),
    (r"<X> == ('.')(?: or \S+ == ('.'))", "$1 among: $2 or $3"),
    (r"('.') <= <XS> <= ('.')", "$2 letters: $1 to $3"),
    (r"<X> is a binary string", "$1 letters: '0' and '1'"),
    (
        r"<XS> (?:does not|do not|doesn't|don't|will not) (?:have|contain) (?:any )?leading zeroe?s?(?: except for the (?:zero|number 0) itself)?",
        "no leading zero: $1",
    ),
    (r"<XS> (?:has|have|contains?) no leading zeroe?s", "no leading zero: $1"),
    (
        r"<XS> (?:(?:does|will) not (?:have|contain)|has no|contains no) (?:any )?leading or trailing spaces",
        "single spaces: $1",
    ),
    (
        r"(?:all )?(?:the )?words in <XS> are separated by (?:a )?single spaces?",
        "single spaces: $1",
    ),
    // Different values
    (r"<XS> (?:is|are) (?:all )?<UNIQUE>", "distinct: $1"),
    (r"<X> contains all distinct <ITEMS>", "distinct: $1"),
    (
        r"all (?:the )?(?:given )?(?:positions|points|coordinates) are <UNIQUE>|no two \w+ are at the same (?:coordinate )?(?:point|position)",
        "distinct: Only.tuples",
    ),
    (r"<X> contains no duplicate points?", "distinct: $1"),
    (
        r"(?:all|each|every)(?: of)?(?: the)?(?: given)?(?: <ITEMS>(?: of| in)?)?(?: the)? <XS> (?:is|are) <UNIQUE>",
        "distinct: $1",
    ),
    (r"(?:the )?<ITEMS> (?:of|in) <XS> are (?:all )?<UNIQUE>", "distinct: $1"),
    (r"<XS> (?:consists? of|contains?|has) (?:only )?<UNIQUE> <ITEMS>", "distinct: $1"),
    (r"<XS> (?:contains|has) no duplicates?(?: <ITEMS>)?", "distinct: $1"),
    (
        r"all (?:the )?(?:<ITEMS> )?[\[(]<XS>[\])](?: <ITEMS>)?(?: in \w+)? are <UNIQUE>",
        "distinct rows: $1",
    ),
    (
        r"(?:all (?:the )?(?:values (?:in|of) the tree|nodes' values)|(?:all )?the values of the nodes(?: in the tree)?) are <UNIQUE>|(?:each node|all (?:the )?nodes)(?: in the tree)? (?:has|have|will have) (?:a )?<UNIQUE> (?:values?|Node\.val)",
        "distinct: Node.val",
    ),
    (
        r"<X> is a permutation of (?:all )?(?:the )?(?:<ITEMS> )?(?:from |in the range )?\[?<N>(?:, | to |\.\.)<N>\]?",
        "distinct: $1 ; $2 <= $1[i] <= $3 ; $1.length == $3 - $2 + 1",
    ),
    (
        r"(?:all |the )*(?:\w+ )?(?:pairs |points |tuples )?\(<XS>\) are (?:all )?<UNIQUE>",
        "distinct rows: $1",
    ),
    (
        r"<X> is a permutation of (?:the integers from )?[({]? ?1(?:, ?2)?(?:, ?\.\.\. ?, ?| through | to )\w+[)}]?",
        "permutation: $1",
    ),
    // Order
    (r"all (?:the )?<ITEMS> (?:of|in) <X> are strictly increasing", "sorted: $1 ; distinct: $1"),
    (r"<XS> is a (?:sorted|non-decreasing) array", "sorted: $1"),
    (
        r"(?:both )?<XS> (?:is|are) (?:sorted in (?:a )?)?strictly (?:increasing|ascending)(?: order)?",
        "sorted: $1 ; distinct: $1",
    ),
    (
        r"(?:both )?<XS> (?:is|are) (?:sorted(?: in (?:a )?(?:non-? ?decreasing|ascending|increasing) order)?|non-? ?decreasing)",
        "sorted: $1",
    ),
    (r"the (?:linked )?list is sorted in (?:ascending|non-decreasing) order", "sorted: Node.val"),
    // Graphs and trees
    (
        r"(?:the (?:given |input )?graph is|(?:the |these )(?:given )?edges form) a tree",
        "tree: edges",
    ),
    (r"the (?:given |input )?graph is simple", "no repeats: edges"),
    (
        r"the (?:given |input )?graph is (?:simple and connected|connected and simple)",
        "no repeats: edges ; connected: edges",
    ),
    (
        r"the graph is connected and (?:has no repeated edges or self-loops|each pair of nodes may have at most one direct road)",
        "connected: edges ; no repeats: edges",
    ),
    (r"(?:the given )?<XS> (?:represents?|forms?) (?:a )?(?:valid )?trees?", "tree: $1"),
    (r"there (?:are|is) no (?:repeated|duplicate|multiple|parallel) <X>", "no repeats: $1"),
    (
        r"there (?:are|is) no (?:self-?loops? (?:or|and) (?:repeated|duplicate|multiple) edges|(?:repeated|duplicate|multiple) edges (?:or|and) (?:no )?self-?loops)|there is at most one (?:edge|road) between any (?:pair of|two) \w+",
        "no repeats: edges",
    ),
    (r"the (?:given |input )?graph is connected", "connected: edges"),
    (
        r"the (?:given |input )?graph is (?:a DAG|acyclic|a directed acyclic graph|directed and acyclic)",
        "acyclic: edges",
    ),
    (
        r"(?:root|the (?:given |input )?tree) is a (?:valid )?(?:binary search tree|BST)",
        "search tree: Node.val",
    ),
    // Nothing about the input
    (
        r"(?:all |the |every )(?:\w+ ){0,5}(?:are (?:all )?integers|is an integer)|<XS> (?:are|is) (?:all |both )?(?:an )?integers?",
        "",
    ),
    (
        r"(?:입력(?:으로|에서)? )?(?:주어지는 )?(?:모든 )?(?:입력|수|값)(?:은|는) (?:모두 )?정수(?:로 주어진다)?",
        "",
    ),
    (r"answers will be accepted .*|it is not required to .*", ""),
    (
        r"(?:answers|your answers?) within .* (?:accepted|correct)|all (?:\w+ ){1,3}are integers|<XS> (?:is an integer|are integers)|please do not use .*",
        "",
    ),
    // Korean
    (r"<XS>(?:은|는) <N>", "$1 == $2"),
    (r"<XS>(?:은|는) (?:자연수|양의 정수)", "1 <= $1"),
    (r"<XS>(?:은|는) <N> ?이하", "$1 <= $2"),
    (r"<XS>(?:은|는) <N> ?이상", "$2 <= $1"),
    (r"<X>(?:은|는) <N>의 배수", "$1 % ($2) == 0"),
    (r"<XS>(?:은|는) 중복된 (?:원소|값)[를을] (?:갖지|가지지) 않습니다", "distinct: $1"),
    (r#"<XS>(?:은|는) (.+?) (?:둘 )?중 (?:하나|하나의 값)"#, "$1 among: $2"),
    (r".*(?:return|리턴) ?(?:합니다|하세요|해 ?주세요)", ""),
    (
        r"<XS>(?:은|는|이|가) 길이가? ?<N> ?이상,? (?:길이 )?<N> ?이하(?:인|의)? ?(?:문자열|배열|정수 배열)?",
        "$2 <= $1.length <= $3",
    ),
    (
        r"<XS>(?:은|는|이|가) <N> ?이상,? <N> ?이하(?:인|의)? ?(?:자연수|(?:양의 )?정수|수)?",
        "$2 <= $1 <= $3",
    ),
    (
        r"<XS>(?:은|는|이|가) <N> ?이상,? <N> ?미만(?:인|의)? ?(?:자연수|(?:양의 )?정수|수)?",
        "$2 <= $1 < $3",
    ),
    (r"<XS>(?:은|는|이|가) <N> ?이하(?:인|의)? ?자연수", "1 <= $1 <= $2"),
    (r"<X>(?:은|는) (\[\w+(?:, ?\w+)+\])(?:의)? ?(?:형태|형식|꼴)", "$1 = $2"),
    (
        r"<XS>(?:은|는) (.+?)(?:으로|로)만? (?:이루어져|구성되어|구성되어있습니다|이루어진 문자열|구성됩니다)",
        "$1 letters: $2",
    ),
    (
        r"<XS>(?:은|는) (?:모두 )?(?:서로 다릅니다|중복되지 않습니다|유일)|<XS>에는? 중복된 (?:원소|값|숫자|수)[가는이] 없습니다",
        "distinct: $1$2",
    ),
    (r"<XS>(?:은|는) 오름차순으로 정렬되어", "sorted: $1"),
    (r"<XS>(?:은|는) (-?\d+ 또는 -?\d+)", "$1 among: $2"),
    (r"<XS>(?:은|는) (?:항상 )?짝수", "even: $1"),
    (r"<XS>(?:은|는) (?:항상 )?홀수", "odd: $1"),
    (r"<XS>(?:은|는) 정수", ""),
    (r"<X>(?:와|과) <X>(?:은|는) 같습니다", "$1 == $2"),
];

/// These are looked for anywhere in the prose. They count if their names are known.
pub const IN_PROSE: &[(&str, &str)] = &[
    (r"\barray of (?:unique|distinct) (?:\w+ )?(?:strings|integers) <X>", "distinct: $1"),
    (r"\b(\w+(?:\[\w\])*) ?==? ?([\[(][a-z]\w*(?:, ?\w+)+[\])])", "$1 = $2"),
    (
        r"\b<XS>,? (?:\w+ )?(?:of|with) (?:length|size) (n|m)\b(?:[^ ]| [^-+*/xa]|$)",
        "$1.length == $2",
    ),
    (
        r"\b<X> and <X>,? of (?:length|size)s? (n|m) and (n|m)\b",
        "$1.length == $3 ; $2.length == $4",
    ),
    (
        r"\b(n|m) (?:x|\*) (n|m) (?:[\w-]+ ){0,3}?(?:matrix|grid|array|board) (?:named |called )?<X>",
        "$3.length == $1 ; $3[i].length == $2",
    ),
    (
        r"\b<X> (?:of (?:size|dimensions?) )(n|m) (?:x|\*) (n|m)\b",
        "$1.length == $2 ; $1[i].length == $3",
    ),
    (r"\barray of (n|m) (?:\w+ )?(?:integers|strings) <X>", "$2.length == $1"),
    (r"\bbinary strings? <XS>", "$1 letters: '0' and '1'"),
    (r"\bbinary (?:array|matrix|grid) <X>", "$1[i] among: 0 or 1"),
    (
        r"\b<XS>,? (?:that is |which is |both )?sorted in (?:non-decreasing|ascending) order",
        "sorted: $1",
    ),
    (
        r"\b(?:given|have) (?:the roots? (?:node )?of )?(?:a|two) binary search trees?",
        "search tree: Node.val",
    ),
];

/// A sentence of the prose with one of these may hold a promise. It is no question if the draft has
/// a rule of the kind that stands beside it.
pub const SIGNS_OF_A_PROMISE: &[(&str, &str)] = &[
    (
        r"<GIVEN> (?:[^,]|, (?:which|both|each))*\b(?:sorted|non-decreasing)\b|^(?:the |all )?\w+ (?:is|are) (?:given )?sorted",
        "sorted",
    ),
    (r"<GIVEN> .*\b(?:distinct|unique)\b", "distinct"),
    (r"<GIVEN> .*\bpermutation\b", "distinct"),
    (r"<GIVEN> .*(?:binary search tree|BST)", "search tree"),
    (
        r"<GIVEN> .*\b(?:undirected|rooted|weighted|directed|family) (?:\w+ )?trees?\b|\btree (?:rooted|with n|consisting|of n)\b",
        "tree",
    ),
    (r"<GIVEN> .*\bconnected\b.* graph\b", "connected"),
    (r"<GIVEN> .*(?:acyclic|DAG)", "acyclic"),
    (r"<GIVEN> .*\b(?:same|equal) (?:length|size)", "equal lengths"),
    (
        r"<GIVEN> [^,]*\b(?:valid|non-overlapping|disjoint|rotated|complete binary|perfect binary|full binary|except for|leading zero|palindromic string|balanced)\b",
        "?",
    ),
    (
        r"\bguaranteed?\b|\bgenerated (?:so|such|in)\b|\b(?:may|can|could) assume\b|\balways (?:exists?|valid|be valid|possible)\b|\bexactly one (?:solution|answer)\b",
        "?",
    ),
    (
        r"보장|항상 [^.]*(?:존재|주어|있)|주어지지 않|정렬되어|정렬된|서로 다른|중복되지|중복 없",
        "?",
    ),
];
