//! The named parts of a problem.

use crate::author::pitfall::About;

/// One of a problem's variants, families or pitfalls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Part {
    pub index: usize,
    /// Its name.
    pub name: &'static str,
    /// A variant's idea, a family's kind, or how to fix a pitfall.
    pub about: &'static str,
}

/// One member of one pitfall.
#[derive(Clone, Copy, Debug)]
pub struct Mistake {
    /// The pitfall's place in the problem's list.
    pub pitfall: usize,
    pub member: &'static str,
    pub about: About,
}

impl Mistake {
    /// The name under which it is listed and reported.
    pub fn name(&self) -> &'static str {
        if self.member.starts_with(self.about.name) { self.member } else { self.about.name }
    }

    pub fn part(&self) -> Part {
        Part { index: self.pitfall, name: self.name(), about: self.about.advice }
    }

    /// Whether one program can make both.
    pub fn combines_with(&self, other: &Self) -> bool {
        self.about.decision.zip(other.about.decision).is_some_and(|(one, other)| one != other)
    }
}

impl PartialEq for Mistake {
    fn eq(&self, other: &Self) -> bool {
        (self.pitfall, self.member) == (other.pitfall, other.member)
    }
}
