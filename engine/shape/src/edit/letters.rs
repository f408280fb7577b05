//! Making words plainer.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use super::outline::{Edits, Outline, Span, edit};

/// Letters are changed one by one only where there are at most this many.
const FEW: usize = 64;

fn words(outline: &Outline) -> impl Iterator<Item = (Span, &str)> {
    outline.words.iter().map(|&span| (span, &outline.text[span.range()]))
}

/// The letters in use, from the commonest.
fn alphabet(outline: &Outline) -> Vec<char> {
    let mut counts = BTreeMap::new();
    for letter in words(outline).flat_map(|(_, word)| word.chars()) {
        *counts.entry(letter).or_insert(0_usize) += 1;
    }
    let mut letters: Vec<_> = counts.keys().copied().collect();
    letters.sort_by_key(|letter| usize::MAX - counts[letter]);
    letters
}

/// Replaces a piece of text wherever it stands: a repeated piece by a shorter one, or a letter by
/// another. That keeps what is equal equal, as borders and palindromes need.
pub fn whole_words(outline: Rc<Outline>) -> Edits {
    let mut swaps = Vec::new();
    let length: usize = outline.words.iter().map(|word| word.range().len()).sum();
    if length <= 4 * FEW {
        for size in [4, 3, 2] {
            let all = words(&outline).flat_map(|(_, word)| {
                (0..word.len()).filter_map(move |start| word.get(start..start + size))
            });
            let is_repeated = |piece: &&str| outline.text.matches(piece).nth(1).is_some();
            for piece in all.filter(is_repeated).collect::<BTreeSet<_>>().into_iter().take(6) {
                let shorter = [piece.get(1..), piece.get(..size - 1)].into_iter().flatten();
                swaps.extend(shorter.map(|shorter| (piece.to_owned(), shorter.to_owned())));
            }
        }
    }
    let letters = alphabet(&outline);
    for &letter in letters.iter().take(26) {
        let first = ['a', 'A', '0']
            .into_iter()
            .filter(|&first| (0..26).contains(&(letter as i32 - first as i32)));
        let first = first.flat_map(|first| (first..letter).find(|it| !letters.contains(it)));
        let others = letters
            .iter()
            .copied()
            .take(2)
            .chain(first)
            .filter(|&other| other < letter || other == '.');
        swaps.extend(others.map(|other| (letter.to_string(), other.to_string())));
    }
    Box::new(swaps.into_iter().map(|(old, new)| {
        edit(move |outline| {
            words(outline).map(|(span, word)| (span, word.replace(&old, &new))).collect()
        })
    }))
}

/// Changes one letter to a common one, or drops two letters that are apart.
pub fn singles(outline: Rc<Outline>) -> Edits {
    let letters = words(&outline).flat_map(|(span, word)| {
        let start = span.range().start;
        word.char_indices().map(move |(at, it)| Span::of(start + at..start + at + it.len_utf8()))
    });
    let mut letters: Vec<_> = letters.take(FEW + 1).collect();
    letters.truncate(if letters.len() > FEW { 0 } else { FEW });
    let common: Vec<_> = alphabet(&outline).into_iter().take(2).collect();

    let mut edits = Vec::new();
    for &span in &letters {
        edits.extend(common.iter().map(|&letter| edit(move |_| vec![(span, letter.to_string())])));
    }
    if outline.words.len() == 1 && (9..=20).contains(&letters.len()) {
        for (place, &one) in letters.iter().enumerate() {
            let alike = |other: &&Span| outline.text[other.range()] == outline.text[one.range()];
            let both =
                |&other: &Span| edit(move |_| vec![(one, String::new()), (other, String::new())]);
            edits.extend(letters[place + 1..].iter().filter(alike).map(both));
        }
    }
    Box::new(edits.into_iter())
}
