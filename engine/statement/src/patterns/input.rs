//! The tables for statements whose input is text. Their rows are as in the module above.
//!
//! `It` stands for the one name that still lacks a bound or its letters, where a sentence has no name.

/// Each of these is replaced wherever it stands, in this order. Letter case counts.
pub const TEX: &[(&str, &str)] = &[
    (
        r"\\[()\[\]]|\$|\*\*|</?(?:span|var|font|b|strong)\b[^<>]*>|\\(?:left|right|displaystyle|limits|bigl?|bigr)\b ?",
        "",
    ),
    (r"`([^`\n]+)`", "'$1'"),
    (r"&lt;", "<"),
    (r"&gt;", ">"),
    (
        r"\\(?:mathrm|text|textrm|mathit|mathbf|rm|operatorname|texttt) ?\{([^{}]*)\}|\{\\rm ([^{}]*)\}",
        "$1$2",
    ),
    (r"(\d) ?(?:\\[, ]|\{,\}) ?(\d{3})\b", "$1$2"),
    (r"(\d) ?(?:\\[, ]|\{,\}) ?(\d{3})\b", "$1$2"),
    (r"\\hspace\{[^{}]*\}|\\q?quad|\\[ ,;:!]", " "),
    (r"\\(?:leqq|leqslant|leq|le)([^a-z]|[a-z]\b|[a-z]_)", "<=$1"),
    (r"\\(?:geqq|geqslant|geq|ge)([^a-z]|[a-z]\b|[a-z]_)", ">=$1"),
    (r"\\(?:neq|ne\b|not ?=)", "!="),
    (r"\\lt", "<"),
    (r"\\gt", ">"),
    (r"\\vdots|⋮", ":"),
    (r"\\[lc]?dots[cb]?|[…⋯]|\.{4,}", "..."),
    (r"\\(?:times|cdot)|·", "*"),
    (r"\\[lr]?vert ?|∣", "|"),
    (r"\\(min|max)\b", "$1"),
    (r"\\lbrace|\\\{", "{"),
    (r"\\rbrace|\\\}", "}"),
    (r"\\in\b|∈", " in "),
    (r"\\d?frac ?\{([^{}]*)\} ?\{([^{}]*)\}", "($1)/($2)"),
    (r"\\sum ?_ ?\{\w ?= ?1\} ?\^ ?\{?\w\}? ?(\|?[A-Za-z] ?_ ?\{?\w\}?\|?)", "sum($1)"),
    (r"(\d)\s(000)\s(000)\s(000)\b", "$1$2$3$4"),
    (r"\{ \}", ""),
    (r"(\d) (000)(?: (000))?\b", "$1$2$3"),
    (r"(\d)억", "${1}00000000"),
    (r"(\d)만([^ 가-힣]| |보다|이|을|개)", "${1}0000$2"),
];

/// These come before those that all statements share.
pub const PHRASES: &[(&str, &str)] = &[
    (
        r"^for (?:each|every|all|any) (?:quer(?:y|ies)|operation|event)[^,]*, |^(?:for|in) (?:each |a |the )?(?:quer(?:y|ies) of |type)[^,]*, ",
        "",
    ),
    (r"^[01] ?<= ?[ij](?:, ?j)? ?<=? ?\w+$", ""),
    (r"\b(min|max) ?\{([^{}]*)\}", "$1($2)"),
    (r"(\w+)\[i\] ?!= ?\w+\[j\] or (\w+)\[i\] ?!= ?\w+\[j\]", "($1[i], $2[i]) != ($1[j], $2[j])"),
    (r"^(?:additionally|also|moreover),? ", ""),
    (r",? \(?inclusive\)?,?", ""),
    (r" \(\|\w+(?:\[\w\])?\| (?:is|denotes) the length of [^()]*\)", ""),
    (r"^(?:if|for|when) (i ?(?:!=|<) ?j|1 ?<= ?i ?< ?j ?<= ?\w+),? (?:then )?(.+)", "$2 ($1)"),
    (r",? \(?(?:if|for|when)(?: all| any| every| each)? (i ?(?:!=|<) ?j)\)?$", " ($1)"),
    (r"^(i ?!= ?j) ?\\(?:Rightarrow|implies) ?(.+)", "$2 ($1)"),
    (
        r",? for (?:all|each|every|any) (\d ?<=? ?[ij] ?<=? ?[\w -]+|[ij] ?= ?1, ?(?:2, ?)?\.\.\. ?, ?\w+)$",
        " ($1)",
    ),
    (r"^<X> ?\(1 ?<= ?i ?<= ?\w\) (is|are|consists) ", "$1 $2 "),
    (r"([a-z']{2}|')\.? \(1 ?<= ?i ?<= ?\w(?:, 1 ?<= ?j ?<= ?\w)?\)$", "$1"),
    (
        r"\(?\b([A-Za-z]+)\[1\], ?(?:\w+\[2\], ?)?(?:\w+\[3\], ?)?\.\.\. ?,? ?(?:and )?\w+\[\w+\]\)? (is|are|consists?|does)\b",
        "$1[i] $2",
    ),
    (r"^(?:each|all) of |^(?:each|every) (?:character|letter) (?:of|in) ", ""),
    (r"^each <X> ", "$1 "),
    (r"at least <N> and at most <N>", "between $1 and $2"),
    (r"\blength-(\w+) string", "string of length $1"),
    (
        r"\b(strings?) (?:consisting )?of (.+?),? (?:with|whose|of|and has) (?:a )?lengths? (?:is |are |of )?(.+)$",
        "$1 of length $3 consisting of $2",
    ),
    (
        r"(?:is|are) (?:a |each a )?(?:non-?empty )?strings?,? (?:of|with) (?:a )?lengths? (?:of )?",
        "has length ",
    ),
    (r"(?:is|are) (?:a )?(?:non-?empty )?strings? (?:consisting )?(?:only )?of ", "consists of "),
    (r"\bthe lengths? of (?:the strings? )?<X> (?:is|are) ", "$1 has length "),
    (
        r"\b(?:the )?(?:total length|sum of (?:the )?lengths) of (?:the strings |all )?<X>",
        "the sum of $1.length",
    ),
    (
        r" (?:(?:over|across|in|for|among) (?:all|the)(?: the)?(?: test)? ?(?:cases|tests|queries)(?: in (?:a single|one|each) (?:input|file))?|in a single (?:file|input))",
        "",
    ),
    (r"doesn't", "does not"),
    (r"\bis an integer,? (?:satisfying|such that|with) ", "is such that "),
    (r"\bthe (?:graph|tree) (?:given )?(?:in (?:the )?input )?(?:G )?is", "the given graph is"),
    (r"^모든 (?:테스트 ?케이스|테스트)에 ?(?:대해서?|서|대한),? ", ""),
];

/// These are looked for anywhere in a sentence of the input section.
pub const CLAUSES: &[(&str, &str)] = &[
    (
        r"<N>(?:보다 크거나 같(?:고|으며),?| ?이상(?:이고|이며)?,?) <N>(?:보다 작거나 같은| ?이하(?:의|인)) (?:자연수|(?:양의 )?정수) <XS>",
        "$1 <= $3 <= $2",
    ),
    (
        r"<N>(?:보다 작거나 같은| ?이하(?:의|인)|[을를] 넘지 않는) (?:자연수|양의 정수) <XS>",
        "1 <= $2 <= $1",
    ),
    (
        r"<XS>(?:은|는) (?:모두 |둘 다 |각각 )?<N>(?:보다 크거나 같(?:고|으며),?| ?이상(?:이고|이며)?,?) <N>(?:보다 작거나 같| ?이하|[을를] 넘지 않)",
        "$2 <= $1 <= $3",
    ),
    (
        r"<XS>(?:은|는) (?:모두 |둘 다 |각각 )?<N>(?:보다 작거나 같은| ?이하(?:의|인)|[을를] 넘지 않는) (?:자연수|양의 정수)",
        "1 <= $1 <= $2",
    ),
    (r"<XS>(?:은|는) (?:모두 |둘 다 |각각 )?<N>보다 작은 (?:자연수|양의 정수)", "1 <= $1 < $2"),
    (
        r"<XS>(?:은|는) (?:모두 |둘 다 |각각 )?<N>(?:보다 작거나 같은| ?이하(?:의|인)|[을를] 넘지 않는) (?:음이 아닌 정수|자연수 또는 0)",
        "0 <= $1 <= $2",
    ),
    (
        r"<X>의 길이는 <N>(?:보다 크거나 같(?:고|으며),?| ?이상(?:이고|이며)?,?) <N>(?:보다 작거나 같| ?이하|[을를] 넘지 않)",
        "$2 <= $1.length <= $3",
    ),
    (r"<X>의 길이는 (?:최대 <N>|<N>(?:보다 작거나 같| ?이하|[을를] 넘지 않))", "$1.length <= $2$3"),
    (r"<X>의 (?:총)?합[은이] <N>(?: ?이하|[을를] 넘지 않)", "sum($1) <= $2"),
    (
        r"<XS>(?:은|는) (?:양수|자연수|양의 정수)이(?:며|고),? <N>(?:보다 작거나 같| ?이하|[을를] 넘지 않)",
        "1 <= $1 <= $2",
    ),
    (
        r"<XS>(?:은|는) <N>(?:보다 작거나 같| ?이하|[을를] 넘지 않)(?:고|다|이고|이다|는다|으며)",
        "$1 <= $2",
    ),
    (r"<XS>(?:은|는) <N>(?:보다 크거나 같| ?이상)(?:다|이다)", "$2 <= $1"),
    (r"<XS> (?:is|are) (?:an? integers? )?between <N> and <N>", "$2 <= $1 <= $3"),
    (r"(?:<X>의 )?길이[는가] <N>보다 작다", "It.length < $2"),
    (
        r"길이[는가]? <N>(?:보다 크거나 같(?:고|으며),?| ?이상(?:이고|이며)?,?) <N>(?:보다 작거나 같| ?이하|[을를] 넘지 않)",
        "$1 <= It.length <= $2",
    ),
    (
        r"(?:길이[는가] )?최대 (?:길이는 )?<N> ?(?:글자|자|이다)|길이[는가] (?:최대 <N>|<N>(?:글자|자)?(?:보다 작거나 같| ?이하|[을를] 넘지 않))",
        "It.length <= $1$2$3",
    ),
    (r"길이[가는]? <X>(?:인|의) ", "It.length = $1"),
    (r"절댓값[이은] <N>(?:보다 작거나 같| ?이하|[을를] 넘지 않)", "-$1 <= It <= $1"),
    (
        r"<N>(?:보다 크거나 같(?:고|으며),?| ?이상(?:이고|이며)?,?) ?<N>(?:보다 작거나 같| ?이하|[을를] 넘지 않)",
        "$1 <= It <= $2",
    ),
    (
        r"<N>(?:보다 작거나 같은| ?이하(?:의|인)|[을를] 넘지 않는) (?:음이 아닌 정수|자연수 또는 0|자연수이거나 0)",
        "0 <= It <= $1",
    ),
    (
        r"<N>(?:보다 작거나 같은| ?이하(?:의|인)|[을를] 넘지 않는) (?:자연수|양의 정수)",
        "1 <= It <= $1",
    ),
    (r"<N>보다 작은 (?:자연수 또는 0|음이 아닌 정수)", "0 <= It < $1"),
    (r"<N>보다 작은 (?:자연수|양의 정수)", "1 <= It < $1"),
    (r"(-?\d+)(?:부터|에서|과|와) (\d+) ?(?:까지의|사이의) (?:정수|자연수)", "$1 <= It <= $2"),
    (
        r"(?:integers?|is|are|be) (?:between|in the range) <N> ?(?:and|to|\.\.\.) ?<N>",
        "$1 <= It <= $2",
    ),
    (
        r"positive integers? (?:not exceeding|(?:no|not) (?:greater|larger) than|at most|less than or equal to) <N>",
        "1 <= It <= $1",
    ),
    (r"(?:자연수|양의 정수|positive integers?) <XS>", "1 <= $1"),
    (r"<XS>(?:은|는) (?:항상 )?짝수", "even: $1"),
    (r"<XS>(?:은|는) (?:항상 )?홀수", "odd: $1"),
    (r"<XS>(?:은|는) (?:모두 )?서로 다[르른릅]", "distinct: $1"),
    (
        r"((?:(?:알파벳|영어|영문) ?)?(?:대소문자|소문자|대문자)(?:(?:와|과|,) (?:알파벳 )?(?:소문자|대문자|숫자))*)(?:(?:만)?(?:으로|로)(?:만)? (?:이루어|구성|된|되어)|만이? (?:포함|주어))",
        "It letters: $1",
    ),
    (
        r"\b(?:consist(?:s|ing)? (?:only )?of|contains only) (?:only )?(?:<x> )?((?:lower|upper)-?case (?:English |Latin )?letters)",
        "It letters: $1",
    ),
    (r"\bstring <X> of length <X>", "$1.length = $2"),
    (r"\b(?:pairwise )?(?:distinct|different) (?:\w+ )?integers <X>", "distinct: $1"),
];

/// These have numbers or words like a promise, and say nothing about the values.
pub const IDLE: &[(&str, &str)] = &[
    (
        r"[\w+() -]*번째|\d+ ?번 ?째|\d+개의 (?:줄|정수|수|자연수|양의 정수)|\d+ ?줄|[A-Za-z] ?[-+*] ?\d\)? ?(?:개|줄|lines)|\d[A-Za-z] ?(?:개|줄|lines|integers)|\blines? \d+(?:\.\.[\w+]+)?|\b\d (?:space-separated )?integers|\[\w+\]|\b[A-Za-z]+\d\b|\d+번",
        " ",
    ),
    (
        r"(?:한 줄에|줄마다|줄에) (?:하나씩|한 개씩)|한 칸|공백 하나|하나의 (?:공백|정수|줄|자연수)|[^,]*(?:같은|여러 번|중복)[^,]*수도? 있다|마지막 줄에는 0이 (?:하나 )?주어|\d\*?[A-Za-z] ?개|1부터 시작|\d+(?:분|초|년|학기)|임이 보장된다|정수 하나|한 개의|(?:only|single|one) (?:line|integer)",
        " ",
    ),
];

/// What is left of a sentence about the input is a question if it has one of these, unless the draft
/// has a rule of the kind that stands beside it.
pub const SIGNS_IN_THE_INPUT: &[(&str, &str)] = &[
    (r"\d|[<>=]|[А-яà-žぁ-ん]", "?"),
    (r"서로 다|중복|다르다|다른|같지|\bdistinct|\bdifferent|\bunique|\bpairwise", "distinct"),
    (r"트리|\btree", "tree"),
    (r"오름차순|정렬|증가|\bsorted|increasing|ascending", "sorted"),
    (
        r"보장|항상|반드시|없[다으는고습]|않|경우|적어도|최소한|이상|이하|미만|초과|보다|하나[이만다 ]|만 주어|만 입력|순열|내림차순|감소|짝수|홀수|배수|소수|실수|가정|유일|같[다은으고습]|존재|가능|올바른|제곱|연결|[한두세네섯째] ?자리|마지막 줄에는 [^.]*0|만족",
        "?",
    ),
    (
        r"\b(?:guarantee|assume|always|never|no|not|at (?:most|least)|exactly|permutation|decreasing|order of|even|odd|prime|real|decimal|valid|connected|either|exceed|less|greater|between|divisible|multiple of|power of|digits?|such that|only)",
        "?",
    ),
];

/// The same for the rest of a statement. Beside a list of constraints, only what is `stated` counts.
pub const SIGNS_IN_THE_STORY: &[(&str, &str)] = &[
    (r"\bguaranteed that (?:the input|no|there|all|every|each)|\bmay assume", "stated"),
    (
        r"보장|만 (?:입력으로 )?주어진다|주어지지 않|항상 [^.]*(?:존재|있|가능)|경우는 없|가정|\bguarantee|\bassume",
        "?",
    ),
    (r"트리|\btree\b", "tree"),
    (
        r"서로 다른 (?:\S+ )?(?:수|정수|자연수|양의|번호|값|위치|좌표)|모두 다르|서로 다르|중복되지|\bdistinct\b|\bunique\b",
        "distinct",
    ),
    (r"순열|\bpermutation\b", "permutation"),
    (r"그래프|\bgraph\b", "?"),
];
