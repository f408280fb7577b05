//! What a page says about its answers.

use serde_json::Value;

use crate::page::Page;
use crate::regex;

/// What LeetCode allows a real number, where the page does not say.
pub const USUAL_TOLERANCE: f64 = 1e-5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct AnswerRule {
    pub tolerance: Option<f64>,
    pub order: Order,
    /// The sentence by which there may be several right answers.
    pub choice: Option<String>,
    /// How many bits the answer is promised to fit in.
    pub bits: Option<u32>,
}

/// Which orders in an answer are free.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Order {
    #[default]
    Fixed,
    /// That of its items. The page does not say so of the values in each item.
    OfItems,
    /// That of its items, each of which is a sequence.
    OfSequences,
    /// That of its items, each of which is a set.
    OfSets,
}

impl AnswerRule {
    pub(crate) fn of(page: &Page) -> Self {
        let stated = || page.prose.iter().chain(&page.constraints);
        let all = || stated().chain(&page.explanations);
        let has_reals = page.examples.iter().any(|example| has_reals(&example.answer));
        let is_list = page.examples.iter().all(|example| example.answer.is_array());

        let frees_order = regex!(
            r"(?i)\b(?:return|returned|answer|output|result|solution|list)\b.*\bin any order|order (?:of|in which|that|doesn't|does not).*(?:(?:does not|doesn't|won't) matter|may be changed|is not important)|order (?:does not|doesn't) matter|순서는 상관"
        );
        let leaves_choice = regex!(
            r"(?i)\b(?:return|output|print|pick|choose)\b(?: \w+)? any (?:of |one|valid|such|possible|permutation|answer|solution|array|string|binary|sequence|matrix|list|tree|order of|arrangement|word|peak|\w+ (?:that|which|of|with))|\breturn any\W*$|\bany (?:one )?of (?:them|the peaks)|\bany (?:\w+ ){0,4}(?:is|are|will be|would be) (?:accepted|acceptable|considered (?:correct|valid))|\b(?:also|both|all) (?:be )?(?:accepted|acceptable)|\b(?:also|another) (?:a |an )?(?:valid|correct|accepted|acceptable|possible) (?:answer|output|solution|result)|\b(?:answers?|outputs?|solutions?)\b.*\balso (?:be )?(?:valid|correct)|\bone (?:possible|valid) (?:answer|output)|\bother (?:valid |possible |accepted |acceptable )+(?:answers|solutions|outputs)|\breturn.*\brandom|\brandom(?:ly)?\b.*\b(?:return|pick)|\bshuffling|아무거나"
        );
        let order = all()
            .find(|sentence| frees_order.is_match(sentence) && !sentence.contains("operations"));
        let is_open = |sentence: &&String| leaves_choice.is_match(sentence);
        // An explanation may well give the same items in another order.
        let choice = match order {
            Some(_) if is_list && page.class.is_none() => {
                let has_other_items = |sentence: &&String| has_other_items(page, sentence);
                stated().find(is_open).or(page
                    .explanations
                    .iter()
                    .filter(is_open)
                    .find(has_other_items))
            }
            Some(order) if !is_number_or_boolean(page) => Some(order),
            _ if is_number_or_boolean(page) => stated()
                .filter(is_open)
                .find(|it| regex!(r"(?i)\breturn\b.{0,20}\bany\b|random").is_match(it)),
            _ => all().find(is_open),
        };
        Self {
            tolerance: stated()
                .find_map(|it| tolerance(it))
                .or(has_reals.then_some(USUAL_TOLERANCE)),
            order: if order.is_some() && is_list && page.class.is_none() {
                inner_order(page)
            } else {
                Order::Fixed
            },
            choice: choice.cloned(),
            bits: stated().find_map(|sentence| promised_bits(sentence)),
        }
    }
}

/// Whether a sentence shows a flat list that has other items than each example's answer.
fn has_other_items(page: &Page, sentence: &str) -> bool {
    let items = |list: &Value| {
        let mut items: Vec<_> = list.as_array()?.iter().map(Value::to_string).collect();
        items.sort();
        Some(items)
    };
    let lists = regex!(r"(?:^|[^\[,])(\[[^\[\]]*\])").captures_iter(sentence);
    let mut lists = lists.filter_map(|found| items(&found[1].parse().ok()?));
    lists.any(|list| {
        page.examples.iter().all(|example| items(&example.answer).as_ref() != Some(&list))
    })
}

fn has_reals(value: &Value) -> bool {
    value.is_f64() || value.as_array().is_some_and(|items| items.iter().any(has_reals))
}

fn is_number_or_boolean(page: &Page) -> bool {
    page.examples.iter().all(|example| example.answer.is_number() || example.answer.is_boolean())
}

fn tolerance(sentence: &str) -> Option<f64> {
    let found = regex!(r"(?i)(?:within|error|오차)\D{0,60}(?:10\^?\(?-(\d+)|1e-(\d+))")
        .captures(sentence)?;
    format!("1e-{}", found.get(1).or(found.get(2))?.as_str()).parse().ok()
}

pub fn promised_bits(sentence: &str) -> Option<u32> {
    let promise = regex!(
        r"(?i)\b(?:answer|result|output|number of \w+|sum)s?\b.*\b(?:fits?|within|range of)\b.*\b(32|64)[- ]bit|\banswer\b.*(?:less than or equal to|not exceed|at most) (?:2 \* 10\^?9|2\^?31 - 1)"
    );
    let found = promise.captures(sentence).filter(|_| !sentence.contains("unsigned"))?;
    found.get(1).map_or(Some(32), |bits| bits.as_str().parse().ok())
}

fn inner_order(page: &Page) -> Order {
    if page.says(regex!(r"(?i)permutation|\bpaths?\b|sequences?\b|coordinates|sorted|\bpartition"))
    {
        Order::OfSequences
    } else if page.says(regex!(r"(?i)subsets|combinations|triplets|quadruplets|\bgroup")) {
        Order::OfSets
    } else {
        Order::OfItems
    }
}
