//! One input of any problem, and where it came from.

use std::any::Any;
use std::fmt::{self, Display};
use std::sync::Arc;

use base::content::Content;

/// An input that may be given to programs.
#[derive(Clone)]
pub struct Instance {
    pub content: Content,
    pub origin: Origin,
    /// For a crate, the value that its reader made of the text.
    pub parsed: Option<Arc<dyn Any + Send + Sync>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Origin {
    /// The file of this name.
    Stored(Arc<str>),
    /// The listed family of this name.
    Listed(Arc<str>),
    /// The family of this name, with this seed.
    Drawn(Arc<str>, u64),
    /// A generator, with this seed.
    Generated(u64),
    /// The judge's own search.
    Aimed,
    /// Shrinking.
    Edited,
    /// The user, just now or as the last failure.
    Given(Arc<str>),
}

impl Instance {
    pub fn new(content: impl Into<Content>, origin: Origin) -> Self {
        Self { content: content.into(), origin, parsed: None }
    }

    /// How many values it has.
    pub fn values(&self) -> u64 {
        self.content.text().split_ascii_whitespace().count() as u64
    }
}

impl Origin {
    /// The name of a stored case.
    pub fn name(&self) -> Option<&str> {
        if let Self::Stored(name) = self { Some(name) } else { None }
    }

    pub fn seed(&self) -> Option<u64> {
        match *self {
            Self::Drawn(_, seed) | Self::Generated(seed) => Some(seed),
            _ => None,
        }
    }
}

impl Display for Origin {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Stored(name) => write!(f, "the stored case {name}"),
            Self::Listed(family) => write!(f, "the family `{family}`"),
            Self::Drawn(family, seed) => write!(f, "the family `{family}` with seed {seed}"),
            Self::Generated(seed) => write!(f, "seed {seed}"),
            Self::Aimed => write!(f, "an input of the search"),
            Self::Edited => write!(f, "a shrunk input"),
            Self::Given(name) => write!(f, "{name}"),
        }
    }
}
