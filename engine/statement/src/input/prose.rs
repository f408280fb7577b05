//! Going through a statement's sentences. Each one that may say something about the input is
//! understood, or else becomes a question.

use std::sync::LazyLock;

use super::block::{Layout, is_block_line};
use super::rules::Rules;
use super::sections::Sections;
use crate::chain::split_at_commas;
use crate::draft::Draft;
use crate::patterns::input::{CLAUSES, IDLE, PHRASES, SIGNS_IN_THE_INPUT, SIGNS_IN_THE_STORY};
use crate::sentences::{self, Table};
use crate::{paste, regex};

pub fn read(sections: &Sections, layout: &Layout, rules: &mut Rules, draft: &mut Draft) {
    static IN_THE_STORY: LazyLock<Table> =
        LazyLock::new(|| Table::new(SIGNS_IN_THE_STORY, ["", ""]));
    for line in &sections.constraints {
        let sentences = paste::sentences(line);
        let is_read = read_whole(line, rules)
            || sentences.iter().all(|it| read_whole(it, rules))
            || (!layout.is_stated && sentences.iter().all(|it| read_in_parts(it, rules)));
        if !is_read {
            draft.ask(line);
        }
    }
    let has_list = layout.is_stated && !sections.constraints.is_empty();
    let input = sections.input.iter().filter(|line| !(layout.is_stated && is_block_line(line)));
    for sentence in input.flat_map(|line| paste::sentences(line)) {
        // Beside a block and a list of constraints, the prose only explains.
        let explains = has_list && !sentence.contains("uarantee");
        if !explains && !read_whole(&sentence, rules) && !read_in_parts(&sentence, rules) {
            draft.ask(&sentence);
        }
    }
    for sentence in
        sections.story.iter().chain(&sections.output).flat_map(|line| paste::sentences(line))
    {
        if !has_list {
            let letters =
                parts().meanings(&sentence).filter(|meaning| meaning.contains(" letters: "));
            letters
                .filter_map(|meaning| sentences::facts(&meaning))
                .for_each(|facts| _ = rules.apply(&facts));
            split_off_brackets(&sentence)
                .1
                .iter()
                .for_each(|clause| _ = rules.has_open_name(clause) && read_whole(clause, rules));
        }
        let is_open = |promise: String| {
            if has_list { promise == "stated" } else { !rules.has_promise(&promise) }
        };
        if IN_THE_STORY.meanings(&sentence).any(is_open) {
            draft.ask(&sentence);
        }
    }
}

fn read_whole(sentence: &str, rules: &mut Rules) -> bool {
    static REWORDINGS: LazyLock<Table> = LazyLock::new(|| Table::new(PHRASES, ["", ""]));
    let sentence = regex!(r"\b(or|and) \.\.$").replace(sentence, "$1 '.'");
    let sentence = REWORDINGS.reworded(sentence.trim_end_matches(['.', ' ']));
    let is_formula =
        regex!(r"^(?:[ -@\[-`{-~]|[A-Za-z]\w*(?:[^\w ]| [^A-Za-z]|$))*$").is_match(&sentence);
    let mut read_all = |parts: Vec<String>| {
        rules.all_or_nothing(|rules| {
            parts
                .iter()
                .all(|part| sentences::readings(part).iter().any(|facts| rules.apply(facts)))
        })
    };
    match is_formula {
        true => read_all(formulas(&sentence)),
        false => {
            read_all(vec![sentence.clone()])
                || read_all(sentence.split(" and ").map(str::to_owned).collect())
        }
    }
}

fn parts() -> &'static Table {
    static TABLE: LazyLock<Table> = LazyLock::new(|| Table::new(CLAUSES, ["", ""]));
    &TABLE
}

/// Takes out what is understood. What is left must have no number, and no sign of a promise.
fn read_in_parts(sentence: &str, rules: &mut Rules) -> bool {
    static NOTHING: LazyLock<Table> = LazyLock::new(|| Table::new(IDLE, ["", ""]));
    static SIGNS: LazyLock<Table> = LazyLock::new(|| Table::new(SIGNS_IN_THE_INPUT, ["", ""]));
    let (mut rest, clauses) = split_off_brackets(sentence);
    for clause in clauses.iter().filter(|clause| !read_whole(clause, rules)) {
        rest += &format!(", {clause}");
    }
    let formula = regex!(
        r"(?:-?[\w|][\w\[\]^*+|-]*(?:(?: ?[-+*^/] ?|, ?)[\w|][\w\[\]^*+|-]*)* ?(?:<=|>=|!=|<|>) ?)+-?[\w|][\w\[\]^*+|-]*(?: ?[-+*^/] ?[\w^]+)*"
    );
    let rest = formula.replace_all(&rest, |found: &regex_lite::Captures| {
        match read_whole(&found[0], rules) {
            true => String::new(),
            false => found[0].to_owned(),
        }
    });
    let rest = with_series_as_one(&rest);
    let rest = regex!(r"([\w\]])(?:와|과) ([A-Za-z])").replace_all(&rest, "$1, $2");
    let rest = parts().without_understood(&rest, |meaning| {
        sentences::facts(meaning).is_some_and(|facts| rules.apply(&facts))
    });
    SIGNS.meanings(&NOTHING.reworded(&rest)).all(|promise| rules.has_promise(&promise))
}

/// The sentence without those brackets that hold comparisons, and the clauses in them.
pub fn split_off_brackets(sentence: &str) -> (String, Vec<String>) {
    let brackets = regex!(r"\(((?:[^()]|\([^()]*\))*(?:[<>]|!=)(?:[^()]|\([^()]*\))*)\)");
    let clauses = brackets.captures_iter(sentence).flat_map(|found| formulas(&found[1])).collect();
    (brackets.replace_all(sentence, "").into(), clauses)
}

/// Splits `1 <= N <= 9, 1 <= A, B <= N` after the 9.
fn formulas(text: &str) -> Vec<String> {
    let relations = |text: &str| regex!(r"[<>!]=?|=").find_iter(text).count();
    let mut formulas = Vec::<String>::new();
    for part in text.split(';') {
        let mut is_open = false;
        for piece in
            split_at_commas(part).into_iter().filter(|piece| !["", "단"].contains(&piece.as_str()))
        {
            let is_apart = |last: &String| {
                let ends_in_number = regex!(r"[<>=] ?-?\d[^<>=]*$").is_match(last);
                let starts_anew = regex!(r"^-?\d.*[<>=]|!=|[가-힣]").is_match(&piece);
                let is_whole_chain = relations(last) > 1 && !last.ends_with("...");
                (is_whole_chain && relations(&piece) > 0)
                    || (relations(last) > 0 && (ends_in_number || starts_anew))
            };
            match formulas.last_mut().filter(|last| is_open && !is_apart(last)) {
                Some(last) => *last += &format!(", {piece}"),
                None => formulas.push(piece),
            }
            is_open = true;
        }
    }
    formulas
}

/// `A[i]` for `A[1], A[2], ..., A[N]`, with its brackets or without.
pub fn with_series_as_one(text: &str) -> String {
    let series = regex!(
        r"\b([A-Za-z]+)(?:(\[\w\])?\[[0-2]\]|[0-2]\b),? ?(?:[A-Za-z]+(?:(?:\[\w\])+|\d),? ?)*\.\.\. ?,? ?[A-Za-z]+(?:\[[\w+-]+\])*"
    );
    series.replace_all(text, "${1}${2}[i]").into()
}
