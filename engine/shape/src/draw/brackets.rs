//! Making a word's brackets match, with as few changes as one pass allows.

use schema::model::{BRACKETS, is_bracket};

/// `letters` are those that the word may have.
pub fn balanced(word: &str, letters: &[char]) -> String {
    let is_allowed = |pair: &&(char, char)| letters.contains(&pair.0) && letters.contains(&pair.1);
    let pairs: Vec<_> = BRACKETS.iter().filter(is_allowed).collect();
    let filler = letters.iter().copied().find(|letter| !is_bracket(letter));
    let length = word.chars().count();

    let (mut balanced, mut due) = (String::new(), Vec::new());
    for (letter, left) in word.chars().zip((1..=length).rev()) {
        let pair = pairs.iter().find(|pair| pair.0 == letter || pair.1 == letter);
        let opens = pair.is_some_and(|pair| pair.0 == letter || due.is_empty());
        match pair {
            _ if left == due.len() => balanced.extend(due.pop()),
            Some(&&(opening, closing)) if opens && left > due.len() + 1 => {
                balanced.push(opening);
                due.push(closing);
            }
            Some(_) if !opens => balanced.extend(due.pop()),
            _ if is_bracket(&letter) => balanced.push(filler.unwrap_or(letter)),
            _ => balanced.push(letter),
        }
    }
    balanced
}
