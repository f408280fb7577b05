//! A chain of comparisons as a statement writes it, such as `1 <= a, b <= n`.

use std::fmt;

use crate::regex;

#[derive(Clone)]
pub struct Chain {
    /// Each is a list of formulas.
    pub sides: Vec<Vec<String>>,
    /// Between each two sides.
    pub relations: Vec<&'static str>,
}

impl Chain {
    pub fn read(text: &str) -> Option<Self> {
        let sign = regex!(r"\s*(?:<=|>=|!=|==|=|<|>)\s*");
        let relation = |found: regex_lite::Match| {
            ["<=", ">=", "!=", "=", "<", ">"]
                .into_iter()
                .find(|it| found.as_str().trim().starts_with(it))
        };
        let relations = sign.find_iter(text).map(relation).collect::<Option<Vec<_>>>()?;
        let sides: Vec<_> = sign.split(text).map(split_at_commas).collect();
        let is_whole = sides.iter().flatten().all(|formula| !formula.is_empty());
        (is_whole && !relations.is_empty()).then_some(Self { sides, relations })
    }

    /// The formulas of each run of sides that are equal.
    pub fn equals(&self) -> Vec<Vec<&str>> {
        let mut runs = vec![Vec::new()];
        for (place, side) in self.sides.iter().enumerate() {
            if place > 0 && self.relations[place - 1] != "=" {
                runs.push(Vec::new());
            }
            runs.last_mut().into_iter().for_each(|run| run.extend(side.iter().map(String::as_str)));
        }
        let has_equals = |(place, _): &(usize, _)| {
            let starts =
                self.relations.iter().enumerate().filter(|it| *it.1 != "=").map(|it| it.0 + 1);
            let start = [0].into_iter().chain(starts).nth(*place).unwrap_or(0);
            self.relations.get(start) == Some(&"=")
        };
        runs.into_iter().enumerate().filter(has_equals).map(|(_, run)| run).collect()
    }

    /// The same without any `n = n`. It is `None` if nothing else is left.
    pub fn without_trivia(mut self) -> Option<Self> {
        for side in &mut self.sides {
            side.dedup();
        }
        while let Some(place) = (0..self.relations.len())
            .find(|&it| self.relations[it] == "=" && self.sides[it] == self.sides[it + 1])
        {
            self.relations.remove(place);
            self.sides.remove(place);
        }
        (!self.relations.is_empty()).then_some(self)
    }
}

impl fmt::Display for Chain {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", self.sides[0].join(", "))?;
        let mut links = self.relations.iter().zip(&self.sides[1..]);
        links.try_for_each(|(relation, side)| write!(f, " {relation} {}", side.join(", ")))
    }
}

/// The parts between the commas that are in no brackets.
pub fn split_at_commas(text: &str) -> Vec<String> {
    let mut depth = 0;
    let parts = text.split(|letter| {
        depth += i32::from("([{".contains(letter)) - i32::from(")]}".contains(letter));
        letter == ',' && depth == 0
    });
    parts.map(|part| part.trim().to_owned()).collect()
}
