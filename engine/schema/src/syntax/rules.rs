//! The grammar of a rule: chains of comparisons, choices, and the ranges of indices.

use winnow::combinator::{alt, delimited, eof, opt, preceded, repeat, separated, terminated};
use winnow::{ModalResult, Parser};

use super::formulas::expression;
use super::{Chain, Comparison, Kind, LETTERS, Node, expect, keyword, sign, space, whole};
use crate::error::{Fault, fault};
use crate::expression::{Operator, Relation};

pub struct Rule<'a> {
    /// One that is a single list has promises.
    pub chains: Vec<Chain<'a>>,
    /// The comparisons in a trailing `(1 <= i <= N)`.
    pub ranges: Vec<Comparison<'a>>,
}

pub fn has_relation(code: &str) -> bool {
    let has_command =
        ["\\le", "\\ge", "\\lt", "\\gt", "\\ne", "\\in"].iter().any(|it| code.contains(it));
    let has_set = code.split_once(" in").is_some_and(|it| it.1.trim_start().starts_with('{'));
    has_command || has_set || code.contains(['<', '>', '=', '≤', '≥', '≠', '≦', '≧', '⩽', '⩾', '∈'])
}

pub fn read(code: &str) -> Result<Rule<'_>, Fault<'_>> {
    let mut code = without_bullet(code)?;
    let mut ranges = Vec::new();
    while let Some((rest, range)) = last_range(code) {
        ranges.extend(comparisons_in_range(range)?);
        code = rest;
    }
    let end = expect((space, eof), "an operator, or a comparison such as `<=`");
    let or = alt((keyword("or"), sign("∨")));
    let code = code.trim_end_matches(['.', ',', ';']);
    let choices: Vec<_> = whole(code, terminated(separated(1.., (chain, opt(set)), or), end))?;
    for (chain, _) in &choices {
        refuse_decimal_commas(chain)?;
    }
    let chains = match &choices[..] {
        [(chain, None)] => split(chain),
        [(chain, Some(set))] => vec![all_hold(memberships(chain, set)?)],
        _ => {
            let truths = choices.iter().map(|(chain, set)| truth(chain, set.as_deref()));
            let truths = truths.collect::<Result<Vec<_>, _>>()?;
            vec![all_hold(joined(truths, Operator::Max).into_iter().collect())]
        }
    };
    Ok(Rule { chains, ranges })
}

/// What a page or a language writes in a way that could mean two things is refused.
fn without_bullet(code: &str) -> Result<&str, Fault<'_>> {
    match code.split_once(char::is_whitespace) {
        Some((mark @ ("-" | "−" | "–" | "—"), _)) => fault(
            mark,
            "this may be a bullet or a minus; delete a bullet, or the space after a minus",
        ),
        Some(("*" | "+" | "·" | "・" | "◦" | "▪", rest)) => Ok(rest),
        Some((mark, rest))
            if mark.strip_suffix(['.', ')']).is_some_and(|number| number.parse::<u8>().is_ok()) =>
        {
            Ok(rest)
        }
        _ => Ok(code),
    }
}

fn refuse_decimal_commas<'a>(chain: &Chain<'a>) -> Result<(), Fault<'a>> {
    let is_number = |node: &Node| matches!(node.kind, Kind::Number(..));
    let is_split = |pair: &&[Node]| {
        is_number(&pair[0])
            && is_number(&pair[1])
            && pair[0].text.as_ptr().addr() + pair[0].text.len() + 1 == pair[1].text.as_ptr().addr()
    };
    // In the middle of a chain, a comma between numbers starts another rule.
    let ends = chain.first().into_iter().chain(chain.last());
    let split = ends.flat_map(|link| link.1.windows(2)).find(is_split).map(|pair| &pair[0]);
    let mut nodes = chain.iter().flat_map(|link| &link.1);
    match split.or(nodes.find(|node| node.text.trim_start_matches(['-', '−']).starts_with("0,")))
    {
        Some(node) => fault(node.text, "this has a decimal comma; write a point, as in `0.5`"),
        None => Ok(()),
    }
}

/// Splits a line such as `1 <= N <= 9, 1 <= M <= 9`, where a list in the middle has a number.
fn split<'a>(written: &Chain<'a>) -> Vec<Chain<'a>> {
    let is_number = |node: &Node| {
        node.names().is_empty() && node.letters().is_empty() && !matches!(node.kind, Kind::Dots)
    };
    let (mut chains, mut chain) = (Vec::new(), Vec::new());
    for (place, (relation, list)) in written.iter().enumerate() {
        let is_inner = place > 0 && place + 1 < written.len();
        if is_inner && list.len() > 1 && list.iter().any(is_number) {
            chain.push((*relation, list[..1].to_vec()));
            chains
                .push(std::mem::replace(&mut chain, vec![(Relation::Equals, list[1..].to_vec())]));
        } else {
            chain.push((*relation, list.clone()));
        }
    }
    chains.push(chain);
    chains
}

/// For each formula, whether it is in the set.
fn memberships<'a>(chain: &Chain<'a>, set: &[Node<'a>]) -> Result<Vec<Node<'a>>, Fault<'a>> {
    if chain.len() > 1 {
        return fault(chain[1].1[0].text, "write the choice as a rule of its own");
    }
    let mut truths = Vec::new();
    for node in &chain[0].1 {
        let tests =
            set.iter().map(|member| Comparison::new(node, Relation::Equals, member).truth());
        truths.extend(joined(tests.collect::<Result<_, _>>()?, Operator::Max));
    }
    Ok(truths)
}

fn truth<'a>(chain: &Chain<'a>, set: Option<&[Node<'a>]>) -> Result<Node<'a>, Fault<'a>> {
    let truths = match set {
        Some(set) => memberships(chain, set)?,
        None => {
            let comparisons = split(chain).iter().flat_map(Comparison::all_in).collect::<Vec<_>>();
            comparisons.iter().map(Comparison::truth).collect::<Result<_, _>>()?
        }
    };
    let cause = "each side of `or` must be a whole comparison, as in `P = -1 or P >= 1`";
    joined(truths, Operator::Min).ok_or(Fault(chain[0].1[0].text, cause.into()))
}

fn joined(truths: Vec<Node>, operator: Operator) -> Option<Node> {
    truths.into_iter().reduce(|all, it| all.with(operator, it))
}

fn all_hold(truths: Vec<Node>) -> Chain {
    let one = truths.iter().take(1).map(|truth| Node::whole(truth.text, 1)).collect();
    vec![(Relation::Equals, truths), (Relation::AtLeast, one)]
}

/// What stands before the last brackets, and their inside, if that is a comparison.
fn last_range(code: &str) -> Option<(&str, &str)> {
    let is_margin = |letter: char| letter.is_whitespace() || "$\\.,;".contains(letter);
    let inside = code.trim_end_matches(is_margin).strip_suffix(')')?;
    let mut depth = 0;
    let open = inside.rfind(|letter| {
        depth += i32::from(letter == ')') - i32::from(letter == '(');
        depth < 0
    })?;
    let (rest, range) = (inside[..open].trim_end_matches(is_margin), &inside[open + 1..]);
    (has_relation(rest) && has_relation(range)).then_some((rest, range))
}

fn comparisons_in_range(range: &str) -> Result<Vec<Comparison<'_>>, Fault<'_>> {
    let parts: Vec<_> = range.split(',').collect();
    let parts = if parts.iter().all(|part| has_relation(part)) { parts } else { vec![range] };
    let mut comparisons = Vec::new();
    for part in parts {
        let end = expect((space, eof), "a range such as `(1 <= i <= N)`");
        let mut chain = whole(part, terminated(chain, end))?;
        let nodes = chain.iter_mut().flat_map(|link| &mut link.1);
        nodes.for_each(|node| node.mark_letters(LETTERS.len()));
        // As in `i = 1, 2, ..., N`.
        if let [(_, letters), (Relation::Equals, values)] = &chain[..]
            && let [first, .., Node { kind: Kind::Dots, .. }, last] = &values[..]
        {
            chain = [vec![first.clone()], letters.clone(), vec![last.clone()]]
                .map(|list| (Relation::AtMost, list))
                .into();
        }
        comparisons.extend(split(&chain).iter().flat_map(Comparison::all_in));
    }
    let has_letter =
        |it: &Comparison| !(it.left.letters().is_empty() && it.right.letters().is_empty());
    match comparisons.iter().all(has_letter) {
        true => Ok(comparisons),
        false => {
            fault(range, "expected a range of `i` or `j`; write anything else as a rule of its own")
        }
    }
}

fn chain<'a>(input: &mut &'a str) -> ModalResult<Chain<'a>> {
    let list = || separated(1.., expression, sign(','));
    let (first, rest): (_, Vec<_>) = (list(), repeat(0.., (relation, list()))).parse_next(input)?;
    Ok([(Relation::Equals, first)].into_iter().chain(rest).collect())
}

/// Where no comma has a space after it, as in `{1,100}`, none is part of a number.
fn set<'a>(input: &mut &'a str) -> ModalResult<Vec<Node<'a>>> {
    (alt((keyword("in"), sign("∈"), sign("\\in"))), space).parse_next(input)?;
    let has_spaces = input.contains(", ");
    let member = move |input: &mut &'a str| {
        let length = input.find(',').filter(|_| !has_spaces && !input.starts_with('('));
        let mut part = &input[..length.unwrap_or(input.len())];
        let (node, text) = expression.with_taken().parse_next(&mut part)?;
        *input = &input[text.len()..];
        Ok(node)
    };
    let open = expect(preceded(opt('\\'), '{'), "a set such as `{-1, 1}`");
    let close = expect(sign(preceded(opt('\\'), '}')), "`,` or `}`");
    delimited(open, separated(1.., member, sign(',')), close).parse_next(input)
}

fn relation(input: &mut &str) -> ModalResult<Relation> {
    sign(alt((
        alt(("<=", "≤", "≦", "⩽", "\\leq", "\\le")).value(Relation::AtMost),
        alt((">=", "≥", "≧", "⩾", "\\geq", "\\ge")).value(Relation::AtLeast),
        alt(("!=", "≠", "\\neq", "\\ne")).value(Relation::Differs),
        alt(("==", "=")).value(Relation::Equals),
        alt(("<", "\\lt")).value(Relation::Below),
        alt((">", "\\gt")).value(Relation::Above),
    )))
    .parse_next(input)
}
