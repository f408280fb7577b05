//! Writing facts about arguments as rules.

use super::names::{Names, Word};
use super::values::{Argument, Kind, Nodes};
use crate::draft::Draft;
use crate::page::Page;
use crate::regex;
use crate::sentences::Fact;

impl Names {
    /// Adds all of the facts or, if one is not understood, none.
    pub fn apply(&mut self, facts: &[Fact], page: &Page, draft: &mut Draft) -> bool {
        let before = (self.words.clone(), self.arguments.clone());
        let rules = facts.iter().map(|fact| self.rules(fact, page)).collect::<Option<Vec<_>>>();
        match &rules {
            Some(rules) => rules.concat().into_iter().for_each(|rule| draft.add_rule(rule)),
            None => (self.words, self.arguments) = before,
        }
        rules.is_some()
    }

    fn rules(&mut self, fact: &Fact, page: &Page) -> Option<Vec<String>> {
        match fact {
            Fact::Chain(chain) => {
                let Some(chain) = self.chain(chain)?.without_trivia() else {
                    return Some(Vec::new());
                };
                let rule = chain.to_string();
                for word in regex!(r"\|(\w+)\|").captures_iter(&rule) {
                    self.words.entry(word[1].to_owned()).or_default().is_measured = true;
                }
                Some(vec![rule])
            }
            Fact::Formula(_) => None,
            Fact::Tuple(item, names) => {
                let has_them = |&(place, _): &(usize, usize)| {
                    self.arguments[place].tuple.as_ref().is_some_and(|it| it.len() == names.len())
                };
                self.arguments_named(item).iter().any(has_them).then(Vec::new)
            }
            Fact::Letters(subject, class) => {
                self.change_words(subject, |word| _ = word.class.get_or_insert(class.clone()))
            }
            Fact::Words(subject, words) => {
                self.change_words(subject, |word| word.choices = words.clone())
            }
            Fact::Numbers(subject, numbers) => self.numbers(subject, numbers),
            Fact::Promise(promise, subjects) if promise == "distinct rows" => {
                let columns: Vec<_> =
                    subjects.iter().map(|subject| self.columns(subject)).collect();
                columns
                    .iter()
                    .all(|it| it.len() == 1)
                    .then(|| vec![format!("distinct({})", columns.concat().join(", "))])
            }
            Fact::Promise(promise, subjects) => {
                let rules = subjects.iter().map(|subject| self.promise(promise, subject, page));
                Some(rules.collect::<Option<Vec<_>>>()?.concat())
            }
        }
    }

    fn change_words(&mut self, subject: &str, change: impl Fn(&mut Word)) -> Option<Vec<String>> {
        let columns = self.columns(subject);
        let are_words = columns.iter().all(|column| self.kind_of(column) == Some(Kind::Word));
        let columns = Some(columns).filter(|columns| are_words && !columns.is_empty())?;
        columns.into_iter().for_each(|column| change(self.words.entry(column).or_default()));
        Some(Vec::new())
    }

    fn numbers(&mut self, subject: &str, numbers: &[i64]) -> Option<Vec<String>> {
        let (least, most) = (*numbers.iter().min()?, *numbers.iter().max()?);
        let class: String = numbers.iter().map(i64::to_string).collect();
        if least >= 0
            && most <= 9
            && self.change_words(subject, |word| word.class = Some(format!("[{class}]"))).is_some()
        {
            return Some(Vec::new());
        }
        let columns = Some(self.columns(subject))
            .filter(|it| !it.is_empty())
            .or_else(|| self.formulas(subject))?;
        let has_no_gap = most - least < numbers.len() as i64;
        let listed: Vec<_> = numbers.iter().map(i64::to_string).collect();
        Some(vec![match has_no_gap {
            true => format!("{least} <= {} <= {most}", columns.join(", ")),
            false => format!("{} in {{{}}}", columns.join(", "), listed.join(", ")),
        }])
    }

    fn promise(&mut self, promise: &str, subject: &str, page: &Page) -> Option<Vec<String>> {
        match promise {
            "even" | "odd" => {
                let rule = |formula| format!("({formula}) % 2 = {}", u8::from(promise == "odd"));
                Some(self.formulas(subject)?.into_iter().map(rule).collect())
            }
            "no leading zero" => self.change_words(subject, |word| word.has_no_leading_zero = true),
            "single spaces" => self.change_words(subject, |word| word.has_single_spaces = true),
            "search tree" => {
                let mut trees = self
                    .arguments
                    .iter_mut()
                    .filter(|it| matches!(it.nodes, Some(Nodes::Tree | Nodes::SearchTree)))
                    .peekable();
                trees.peek()?;
                trees.for_each(|tree| tree.nodes = Some(Nodes::SearchTree));
                Some(Vec::new())
            }
            "distinct" | "sorted" => self.of_lists(promise, subject),
            _ => self.of_edges(promise, subject, page).map(|rule| vec![rule]),
        }
    }

    fn of_lists(&self, promise: &str, subject: &str) -> Option<Vec<String>> {
        let named = self.arguments_named(subject);
        if named.is_empty() {
            let columns = Some(self.columns(subject)).filter(|columns| !columns.is_empty())?;
            return Some(columns.iter().map(|column| format!("{promise}({column})")).collect());
        }
        let rule = |(place, indices): (usize, usize)| {
            let argument = &self.arguments[place];
            let is_understood = match (&argument.tuple, argument.depth) {
                _ if argument.nodes == Some(Nodes::Tree) => promise == "distinct",
                (Some(_), depth) => depth == 2 && indices < 2 && promise == "distinct",
                (None, 1) => true,
                // A grid's values are one list, and so is each row that has a length of its own.
                (None, 2) if self.has_own_rows(argument, 1) => indices == 1,
                (None, 2) => promise == "distinct" && indices != 1,
                _ => false,
            };
            let columns: Vec<_> = argument.columns().into_iter().map(|(name, _)| name).collect();
            is_understood.then(|| format!("{promise}({})", columns.join(", ")))
        };
        named.into_iter().map(rule).collect()
    }

    /// The first two values of a tuple are the ends of an edge. The page may call any such list its edges.
    fn of_edges(&self, promise: &str, subject: &str, page: &Page) -> Option<String> {
        let mut lists = self.arguments.iter().filter(|it| it.tuple.is_some() && it.depth == 2);
        let only = lists
            .clone()
            .next()
            .filter(|_| lists.clone().count() == 1 && ["edges", "roads"].contains(&subject));
        let [from, to, ..] = &lists.find(|it| it.name == subject).or(only)?.tuple.as_ref()?[..]
        else {
            return None;
        };
        let is_undirected = page.says(regex!("(?i)undirected|bi-?directional|two-way"));
        match promise {
            "tree" | "connected"
                if is_undirected || !page.says(regex!(r"(?i)\bdirected|parent|child")) =>
            {
                Some(format!("{promise}({from}, {to})"))
            }
            "acyclic" => Some(format!("acyclic({from}, {to})")),
            "no repeats" if is_undirected => Some(format!("simple({from}, {to})")),
            "no repeats" => Some(format!("distinct({from}, {to})")),
            _ => None,
        }
    }

    pub fn add_patterns(&self, draft: &mut Draft) {
        for argument in &self.arguments {
            for (name, examples) in argument.columns() {
                if self.kind_of(&name) != Some(Kind::Word) {
                    continue;
                }
                let is_letter = examples
                    .iter()
                    .all(|it| it.as_str().is_some_and(|word| word.chars().count() == 1));
                match self.words.get(&name).and_then(|word| self.pattern(word, argument, is_letter))
                {
                    Some(pattern) => draft.add_rule(format!("{name} matches {pattern}")),
                    None => {
                        draft.ask(&format!("{name} matches [a-z]*  # which letters may it have?"))
                    }
                }
            }
        }
    }

    fn pattern(&self, word: &Word, argument: &Argument, is_letter: bool) -> Option<String> {
        if !word.choices.is_empty() {
            return Some(word.choices.join("|"));
        }
        let class = word.class.as_ref()?;
        let has_length = argument.lengths[argument.depth].is_some() && argument.tuple.is_none();
        match (word.has_single_spaces, word.has_no_leading_zero) {
            (false, false) if has_length => {
                Some(format!("{class}{{{}}}", self.length(argument, argument.depth)))
            }
            (false, false) if is_letter && !word.is_measured => Some(class.clone()),
            (false, false) => Some(format!("{class}*")),
            _ if has_length => None,
            (true, _) => {
                let letters = class.replacen("[ ", "[", 1);
                Some(format!("{letters}+( {letters}+)*")).filter(|_| !letters.starts_with("[-"))
            }
            (false, true) => match class.as_str() {
                "[0-9]" => Some("0|[1-9][0-9]*".into()),
                "[01]" => Some("0|1[01]*".into()),
                _ => None,
            },
        }
    }
}
