//! Giving a guessed layout the names of the prose, in the order in which that brings them in.

use std::collections::BTreeSet;

use super::guess::{Guess, Slot};
use super::prose::{split_off_brackets, with_series_as_one};
use super::sections::Sections;
use crate::{paste, regex};

/// What it costs a guess if the statement never speaks of one of its counts, and if it says otherwise.
const UNSPOKEN_COUNT: u32 = 40;
const MISMATCH: u32 = 120;
/// A guess must be this much better than the next.
const LEAD: u32 = 20;

struct Mention {
    name: String,
    has_index: bool,
    sentence: usize,
}

/// The lines of the one guess that the prose bears out.
pub fn named(guesses: &[Guess], sections: &Sections) -> Option<Vec<String>> {
    let sentences = paste::sentences(&sections.input.join("\n"));
    let mentions = mentions(&sentences, sections);
    let spoken: Vec<_> = sentences.iter().map(|sentence| counts_in(sentence)).collect();
    let anywhere = [spoken.concat(), counts_in(&sections.story.join("\n"))].concat();
    let has_tests = sentences
        .iter()
        .any(|it| regex!(r"(?i)테스트|test ?(?:cases|sets)|data ?sets").is_match(it));
    let mut ranked = Vec::new();
    for guess in
        guesses.iter().filter(|it| !sentences.is_empty() && (it.has_rounds() || !has_tests))
    {
        let slots = guess.slots();
        for places in alignments(&slots, &mentions) {
            let names: Vec<_> = places.iter().map(|it| it.map(|it| it.name.clone())).collect();
            let lines = guess.lines(&names);
            let counts: Vec<_> = lines.iter().flat_map(|line| counts_of(line)).collect();
            let unspoken = counts.iter().filter(|count| !anywhere.contains(count)).count();
            let is_nameless =
                |(slot, name): &(Slot, &Option<String>)| *slot == Slot::Single && name.is_none();
            let nameless = slots.concat().into_iter().zip(&names).filter(is_nameless).count();
            let misplaced = mentions
                .iter()
                .filter(|it| is_misplaced(&it.name, &lines, &spoken[it.sentence]))
                .count();
            let cost = UNSPOKEN_COUNT * unspoken as u32 + MISMATCH * (nameless + misplaced) as u32;
            ranked.push((guess.cost + cost, lines));
        }
    }
    ranked.sort();
    match &ranked[..] {
        [(best, _), (second, _), ..] if best + LEAD > *second => None,
        _ => ranked.into_iter().next().map(|(_, lines)| lines),
    }
}

/// Whether the name's sentence speaks of counts, and its line has none of those.
fn is_misplaced(name: &str, lines: &[String], spoken: &[String]) -> bool {
    let has_name = |line: &&String| {
        let values = regex!(r"\[[^\]]*\]|.*:").replace_all(line, "");
        values.split(' ').any(|value| value == name)
    };
    let counts = lines.iter().find(has_name).map(|line| counts_of(line)).unwrap_or_default();
    !counts.is_empty() && !spoken.is_empty() && counts.iter().all(|count| !spoken.contains(count))
}

/// Each way to put all the names into the lines. A line has names from one sentence, or none.
fn alignments<'a>(lines: &[Vec<Slot>], mentions: &'a [Mention]) -> Vec<Vec<Option<&'a Mention>>> {
    let [slots, rest @ ..] = lines else {
        return if mentions.is_empty() { vec![Vec::new()] } else { Vec::new() };
    };
    let mut ways = vec![(vec![None; slots.len()], mentions)];
    if let Some((own, later)) = mentions.split_at_checked(slots.len())
        && own.iter().all(|it| it.sentence == own[0].sentence)
        && own
            .iter()
            .zip(slots)
            .all(|(it, &slot)| slot != Slot::Text && (slot == Slot::Repeated || !it.has_index))
        && !own.is_empty()
    {
        ways.push((own.iter().map(Some).collect(), later));
    }
    let mut all = Vec::new();
    for (start, later) in ways {
        all.extend(alignments(rest, later).into_iter().map(|end| [start.clone(), end].concat()));
    }
    all
}

/// The names, in the order in which the sentences bring them in.
fn mentions(sentences: &[String], sections: &Sections) -> Vec<Mention> {
    let input = with_series_as_one(&sections.input.join("\n"));
    let everything = [&sections.input[..], &sections.constraints].concat().join("\n");
    let before_a_bound = regex!(r"([A-Za-z]\w*)(?:\[\w+\])*\|? ?(?:[<>]|,[\w, \[\]]*[<>])");
    let bounded: BTreeSet<_> =
        before_a_bound.captures_iter(&everything).map(|found| found[1].to_owned()).collect();
    let with_an_index = regex!(r" (\w+)\[i\]").captures_iter(&input);
    let lists: BTreeSet<_> = with_an_index.map(|found| found[1].to_owned()).collect();

    let word = regex!(r"(?:^|[^\w'\x22\[])([A-Za-z][A-Za-z0-9]*)((?:\[[\w+-]+\])*)");
    let mut mentions = Vec::<Mention>::new();
    for (sentence, text) in sentences.iter().enumerate() {
        let text = with_series_as_one(&split_off_brackets(text).0);
        let is_korean = regex!("[가-힣]").is_match(&text);
        for found in word.captures_iter(&text) {
            let (word, index) = (&found[1], &found[2]);
            let after = &text[found.get(0).map_or(0, |it| it.end())..];
            let is_name = !index.is_empty()
                || is_letter_for_a_value(word, after)
                || (is_korean && word.len() == 2)
                || (bounded.contains(word) && (is_korean || (2..=3).contains(&word.len())));
            let mention = Mention::of(word, index, sentence);
            let is_whole_list = !mention.has_index && lists.contains(&mention.name);
            let is_new = mentions.iter().all(|known| known.name != mention.name);
            if is_name && is_new && !is_whole_list && !is_use(after) {
                mentions.push(mention);
            }
        }
    }
    mentions
}

impl Mention {
    /// A paste may have lost the subscript of `Ai`.
    fn of(word: &str, index: &str, sentence: usize) -> Self {
        let (name, has_index) = match regex!(r"^([A-Za-z])(?:i|j|ij)$").captures(word) {
            Some(stem) => (stem[1].to_owned(), true),
            None if regex!(r"^\[\d\]$").is_match(index) => {
                (format!("{word}_{}", &index[1..2]), false)
            }
            None => (word.to_owned(), !index.is_empty()),
        };
        Self { name, has_index, sentence }
    }
}

fn is_letter_for_a_value(word: &str, after: &str) -> bool {
    let is_english = ["a", "A", "I"].contains(&word)
        && regex!(r"^ [a-z]").is_match(after)
        && !after.starts_with(" and ");
    regex!(r"^[A-Za-z][0-9]?$").is_match(word) && !is_english && !["i", "j"].contains(&word)
}

/// Whether the words after a name show that it is used there, as in "N lines", and not brought in.
fn is_use(after: &str) -> bool {
    let use_of_a_name = regex!(
        r"^(?: ?[-+*] ?\w+\)?)? ?(?:개|줄|번|명|의|부터|까지|일|행|열|글자|자리|\*|[<>]?=|-?th\b|['\x22]|(?:[\w-]+ ){0,2}(?:lines|integers|numbers|characters|strings|rows|test)\b)"
    );
    use_of_a_name.is_match(after) && !after.trim_start().starts_with('<')
}

/// As in `N-1` lines, without spaces or signs for times.
fn counts_in(sentence: &str) -> Vec<String> {
    let count = regex!(
        r"\(?\b(\d* ?\*? ?[A-Za-z]\b(?: ?[-+] ?\d)?|\d+)\)? ?(?:개|줄|명|행|(?:[\w-]+ ){0,2}(?:lines|integers|numbers|strings|rows|test|values|elements)\b)|([A-Za-z]) ?\+ ?1\)? ?번째 줄까지|\.\.\.,? ?[A-Za-z]\[?(\w+(?:-1)?)|\b([A-Za-z]) ?[*x] ?([A-Za-z])\b"
    );
    let counts = count
        .captures_iter(sentence)
        .flat_map(|found| found.iter().skip(1).flatten().collect::<Vec<_>>());
    counts.map(|count| count.as_str().replace([' ', '*'], "")).collect()
}

fn counts_of(line: &str) -> Vec<String> {
    let counts = regex!(r"(\S+) times|\[([^\]]+)\]").captures_iter(line);
    counts
        .filter_map(|found| Some(found.get(1).or(found.get(2))?.as_str().replace('*', "")))
        .collect()
}
