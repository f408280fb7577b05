//! Writing facts about the names of a layout as rules.

use std::collections::{BTreeMap, BTreeSet};

use regex_lite::Captures;

use super::block::Layout;
use super::columns::Column;
use super::sections::Sections;
use crate::draft::Draft;
use crate::sentences::Fact;
use crate::{letters, regex};

/// In a pattern, this is the subject of a sentence that has no name for it.
const NAMELESS: &str = "It";

pub struct Rules<'a> {
    columns: &'a [Column],
    sections: &'a Sections,
    said: Said,
}

#[derive(Clone, Default)]
struct Said {
    rules: Vec<String>,
    /// For each word, the class of its letters or all that it may be, and its exact length.
    classes: BTreeMap<String, String>,
    choices: BTreeMap<String, String>,
    lengths: BTreeMap<String, String>,
}

impl<'a> Rules<'a> {
    pub fn new(columns: &'a [Column], layout: &Layout, sections: &'a Sections) -> Self {
        let lengths = layout.lengths.iter().flat_map(|(word, length)| {
            let rows = columns.iter().filter(move |it| it.name.split('_').next() == Some(word));
            rows.map(|column| (column.name.clone(), length.clone()))
        });
        Self { columns, sections, said: Said { lengths: lengths.collect(), ..Said::default() } }
    }

    /// Adds all of the facts or, if one is not understood, none.
    pub fn apply(&mut self, facts: &[Fact]) -> bool {
        self.all_or_nothing(|rules| facts.iter().all(|fact| rules.add(fact).is_some()))
    }

    /// Forgets what a reading has added, unless it goes through.
    pub fn all_or_nothing(&mut self, read: impl FnOnce(&mut Self) -> bool) -> bool {
        let before = self.said.clone();
        let is_understood = read(self);
        if !is_understood {
            self.said = before;
        }
        is_understood
    }

    pub fn has_promise(&self, promise: &str) -> bool {
        self.said.rules.iter().any(|rule| rule.starts_with(promise))
    }

    /// Whether a formula has a name that has no upper bound yet.
    pub fn has_open_name(&self, formula: &str) -> bool {
        let lesser = formula.rsplit_once('<').map_or("", |it| it.0);
        regex!(r"\b[A-Za-z]")
            .find_iter(lesser)
            .any(|it| self.column(it.as_str()).is_some_and(|it| self.is_open(it)))
    }

    fn is_open(&self, column: &Column) -> bool {
        let bounds = |rule: &String| {
            let lesser = rule.rsplit_once('<').map_or("", |it| it.0);
            regex!(r"\w+").find_iter(lesser).any(|name| name.as_str() == column.name)
                && !lesser.starts_with("sum")
        };
        !self.said.rules.iter().any(bounds) && !self.said.lengths.contains_key(&column.name)
    }

    pub fn write(&self, draft: &mut Draft) {
        let Said { rules, classes, choices, lengths } = &self.said;
        rules.iter().for_each(|rule| draft.add_rule(rule.clone()));
        for column @ Column { name, .. } in self.columns {
            let is_measured = rules.iter().any(|rule| {
                rule.contains(&format!("|{name}|")) || rule.contains(&format!("|{name}["))
            });
            let class = classes.get(name).cloned().or_else(|| self.quoted_letters(column));
            let length = lengths.get(name).or(self.shown_length(column).filter(|_| !is_measured));
            let is_letter = column.values.iter().all(|value| value.chars().count() == 1);
            let pattern = match (choices.get(name), class, length) {
                (Some(choices), ..) => choices.clone(),
                (_, Some(class), Some(length)) => format!("{class}{{{length}}}"),
                (_, Some(class), None) if is_letter && !is_measured => class,
                (_, Some(class), None) => format!("{class}+"),
                _ => continue,
            };
            let line = if pattern.starts_with("[ ") { "line " } else { "" };
            draft.add_rule(format!("{name} matches {line}{pattern}"));
        }
    }

    /// The name that gives a word's length in all samples, if no other can be meant.
    fn shown_length<'c>(&self, column: &'c Column) -> Option<&'c String> {
        let others: Vec<_> =
            column.lengths.iter().filter(|name| !column.counts.contains(name)).collect();
        match (&others[..], &column.lengths[..]) {
            _ if column.values.iter().all(|value| value.len() == 1) => None,
            ([only], _) => Some(only),
            ([], [only]) => Some(only),
            _ => None,
        }
    }

    /// The letters that the input section puts in quotes, for the only word there is.
    fn quoted_letters(&self, column: &Column) -> Option<String> {
        let words = self.columns.iter().filter(|it| !it.is_whole());
        let quoted = self
            .sections
            .input
            .iter()
            .flat_map(|line| regex!(r#"['"](\S)['"]"#).captures_iter(line));
        let quoted: BTreeSet<_> = quoted.flat_map(|found| found[1].chars().next()).collect();
        (words.count() == 1 && !column.is_whole() && quoted.len() > 1)
            .then(|| letters::written(&quoted))
    }

    fn column(&self, name: &str) -> Option<&'a Column> {
        self.columns.iter().find(|column| column.name == name)
    }

    fn add(&mut self, fact: &Fact) -> Option<()> {
        let rules = match fact {
            Fact::Chain(chain) => return self.add_formula(&chain.to_string()),
            Fact::Formula(formula) => return self.add_formula(formula),
            Fact::Letters(subject, class) => {
                return self.describe(subject, class, |said| &mut said.classes);
            }
            Fact::Words(subject, words) => {
                return self.describe(subject, &words.join("|"), |said| &mut said.choices);
            }
            Fact::Numbers(subject, numbers) => return self.add_numbers(subject, numbers),
            Fact::Promise(promise, subjects) => self.promise(promise, subjects)?,
            Fact::Tuple(..) => return None,
        };
        self.said.rules.extend(rules);
        Some(())
    }

    fn add_formula(&mut self, formula: &str) -> Option<()> {
        let is_of_length = formula.contains(".length");
        let nameless =
            self.columns.iter().filter(|it| self.is_open(it) && it.is_whole() != is_of_length);
        let nameless: Vec<_> = nameless.collect();
        let formulas = match nameless.first() {
            _ if !regex!(r"\bIt\b").is_match(formula) => self.for_each_index(formula),
            Some(first) if nameless.iter().all(|it| it.list == first.list) => {
                nameless.iter().map(|column| formula.replace(NAMELESS, &column.name)).collect()
            }
            _ => return None,
        };
        for formula in formulas {
            let rule = self.translated(&formula)?;
            match regex!(r"^\|(\w+)(?:\[\w\])?\| = ([^|=]+)$").captures(&rule) {
                Some(found) => {
                    _ = self.said.lengths.insert(found[1].to_owned(), found[2].to_owned())
                }
                None => self.said.rules.push(rule),
            }
        }
        Some(())
    }

    /// `x[i]` stands for each of `x_1` and `x_2`, where the layout has those.
    fn for_each_index(&self, formula: &str) -> Vec<String> {
        let element = regex!(r"\b([A-Za-z]+)(?:\[[ijk]\])+");
        let is_spelled_out = |found: &Captures| {
            self.column(&found[1]).is_none() && !self.spelled_out(&found[1]).is_empty()
        };
        let Some(first) = element.captures_iter(formula).find(is_spelled_out) else {
            return vec![formula.to_owned()];
        };
        if regex!(r"\[i\].*[^\]]\[j\]").is_match(formula) {
            return vec![formula.to_owned()];
        }
        let formula = regex!(r"\s*\([^()]*\b[ijk]\b[^()\]]*<[^()]*\)$").replace(formula, "");
        let with_index = |column: &&Column| {
            let index = &column.name[first[1].len()..];
            element
                .replace_all(&formula, |found: &Captures| found[1].to_owned() + index)
                .into_owned()
        };
        self.spelled_out(&first[1]).iter().map(with_index).collect()
    }

    fn spelled_out(&self, stem: &str) -> Vec<&'a Column> {
        let is_of_stem = |column: &&Column| {
            column.name.strip_prefix(stem).is_some_and(|it| regex!(r"^[_\d]+$").is_match(it))
        };
        self.columns.iter().filter(is_of_stem).collect()
    }

    /// In the shape's names. `None` if it has any other.
    fn translated(&self, formula: &str) -> Option<String> {
        let formula = regex!(r"(\w+(?:\[\w\])*)\.length").replace_all(formula, "|$1|");
        let has_own_k = self.column("k").is_some() || regex!(r"\bi\b").is_match(&formula);
        let formula = if has_own_k {
            formula
        } else {
            regex!(r"\bk\b").replace_all(&formula, "i").into_owned().into()
        };
        let mut is_known = true;
        let formula = regex!(r"'.'|([A-Za-z]\w*)((?:\[[A-Za-z0-9]+\])*)").replace_all(
            &formula,
            |found: &Captures| {
                let term = found
                    .get(1)
                    .map_or(Some(found[0].to_owned()), |word| self.term(word.as_str(), &found[2]));
                is_known &= term.is_some();
                term.unwrap_or_default()
            },
        );
        is_known.then(|| formula.replace('\'', "\""))
    }

    fn term(&self, word: &str, indices: &str) -> Option<String> {
        let spelled_out = word.to_owned() + &indices.replace('[', "_").replace(']', "");
        if self.column(&spelled_out).is_some() {
            return Some(spelled_out);
        }
        if self.column(word).is_some()
            || ["i", "j", "k", "min", "max", "sum", "abs", "or", "in", "count"].contains(&word)
        {
            // A statement may have its own letter for the number of a query.
            let is_own_letter = regex!(r"^\[[a-z]\]$").is_match(indices)
                && self.column(&indices[1..2]).is_none()
                && !"ijk".contains(&indices[1..2]);
            return Some(format!("{word}{}", if is_own_letter { "[i]" } else { indices }));
        }
        let (stem, rest) = word.split_at_checked(1)?;
        match (self.column(stem)?.dimensions, rest, self.column(rest)) {
            (1.., "i" | "j", _) => Some(format!("{stem}[{rest}]")),
            (1.., "ij", _) => Some(format!("{stem}[i][j]")),
            (1, "1" | "2", _) | (1, _, Some(Column { is_count: true, .. })) => {
                Some(format!("{stem}[{rest}]"))
            }
            (0, _, Some(Column { dimensions: 0, .. })) => Some(format!("{stem}*{rest}")),
            _ => None,
        }
    }

    /// The columns that a subject is, or is any letter of.
    fn subjects(&self, subject: &str) -> Option<Vec<&'a Column>> {
        let found =
            regex!(r"^([A-Za-z]\w*)((?:\[\w+\])*)$").captures(subject.trim_matches(['(', ')']))?;
        let term = self.term(&found[1], &found[2]).unwrap_or(subject.to_owned());
        let name = regex!(r"^(\w+)(?:\[[a-z]\])*$").captures(&term)?[1].to_owned();
        let columns = match self.column(&name) {
            Some(column) => vec![column],
            None if name == NAMELESS => self.columns.iter().filter(|it| !it.is_whole()).collect(),
            None => self.spelled_out(&name),
        };
        Some(columns).filter(|columns| !columns.is_empty())
    }

    fn describe(
        &mut self,
        subject: &str,
        pattern: &str,
        table: fn(&mut Said) -> &mut BTreeMap<String, String>,
    ) -> Option<()> {
        for column in self.subjects(subject)? {
            let known =
                table(&mut self.said).entry(column.name.clone()).or_insert(pattern.to_owned());
            if known != pattern || column.is_count {
                return None;
            }
        }
        Some(())
    }

    fn add_numbers(&mut self, subject: &str, numbers: &[i64]) -> Option<()> {
        let (least, most) = (*numbers.iter().min()?, *numbers.iter().max()?);
        let listed: Vec<_> = numbers.iter().map(i64::to_string).collect();
        for column @ Column { name, .. } in self.subjects(subject)? {
            let is_word = self.said.lengths.contains_key(name)
                || !column.is_whole()
                || column.values.iter().any(|it| !listed.contains(it));
            if is_word && least >= 0 && most <= 9 {
                self.said.classes.insert(name.clone(), format!("[{}]", listed.concat()));
            } else if most - least < numbers.len() as i64 {
                self.said.rules.push(format!("{least} <= {name} <= {most}"));
            } else {
                self.said.rules.push(format!("{name} in {{{}}}", listed.join(", ")));
            }
        }
        Some(())
    }

    fn promise(&self, promise: &str, subjects: &[String]) -> Option<Vec<String>> {
        if subjects == ["edges"] {
            return self.of_edges(promise);
        }
        let columns = subjects
            .iter()
            .map(|subject| self.subjects(subject))
            .collect::<Option<Vec<_>>>()?
            .concat();
        let names: Vec<_> = columns.iter().map(|column| column.name.as_str()).collect();
        let are_single = columns.iter().all(|column| column.dimensions == 0);
        Some(match promise {
            "even" | "odd" => names
                .iter()
                .map(|name| format!("{name} % 2 = {}", u8::from(promise == "odd")))
                .collect(),
            "distinct" if are_single && names.len() > 1 => {
                vec![format!("alldifferent({})", names.join(", "))]
            }
            "distinct rows" => vec![format!("distinct({})", names.join(", "))],
            "distinct" | "sorted" | "permutation" | "balanced" if names.len() == 1 => {
                vec![format!("{promise}({})", names[0])]
            }
            _ => return None,
        })
    }

    /// The edges are the first two whole numbers that stand side by side in one list.
    fn of_edges(&self, promise: &str) -> Option<Vec<String>> {
        let are_ends = |pair: &&[Column]| {
            pair[0].list == pair[1].list
                && pair.iter().all(|it| it.dimensions == 1 && it.is_whole())
        };
        let [from, to] = self.columns.windows(2).find(are_ends)? else { return None };
        let (from, to) = (&from.name, &to.name);
        let is_directed =
            self.sections.tells_of(regex!(r"(?i)\bdirected|one-way|단방향|방향 그래프"));
        Some(match promise {
            "no repeats" if is_directed => {
                vec![format!("distinct({from}, {to})"), format!("{from} != {to}")]
            }
            "no repeats" => vec![format!("simple({from}, {to})")],
            "tree" | "connected" if !is_directed => vec![format!("{promise}({from}, {to})")],
            "acyclic" if is_directed => vec![format!("acyclic({from}, {to})")],
            _ => return None,
        })
    }
}
