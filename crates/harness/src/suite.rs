//! A fixed set of cases, for a judge elsewhere.

use std::collections::HashSet;

use crate::cases::{self, Case};
use crate::dice::LEVELS;
use crate::{Entry, Failure, File, Stored, stored};

/// Sweeps of random cases, from small to large, are added until there are this many secret ones.
const LEAST_SECRET: usize = 30;
/// A problem may have fewer inputs than that, so the sweeps are bounded.
const SWEEPS: u64 = 20;

/// Cases on which all variants agree.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Suite {
    /// The stored cases whose names start with `sample`.
    pub samples: Vec<Stored>,
    /// The other stored cases, and generated ones. Between them they catch every pitfall.
    pub secret: Vec<Stored>,
}

impl Entry {
    /// The problem's suite. `files` is its folder under `testdata/`.
    pub fn suite(&'static self, files: &[File]) -> Result<Suite, Failure> {
        let (samples, mut secret): (Vec<_>, Vec<_>) = stored::load(self, files)?
            .into_iter()
            .partition(|(name, _)| name.starts_with("sample"));
        let mut seen: HashSet<_> =
            samples.iter().map(|(_, case)| case.input.text.clone()).collect();
        secret.retain(|(_, case)| seen.insert(case.input.text.clone()));

        for seed in 0..SWEEPS {
            for recipe in cases::plan(self, seed, LEVELS)?.0 {
                let case = recipe.cross_checked(self)?;
                if seen.insert(case.input.text.clone()) {
                    secret.push(("generated".to_owned(), case));
                }
            }
            if secret.len() >= LEAST_SECRET {
                break;
            }
        }

        for pitfall in self.pitfalls() {
            if stored::catching(&secret, pitfall)?.is_none() {
                let sample = stored::catching(&samples, pitfall)?.cloned();
                secret.push(
                    sample.ok_or(Failure::UncaughtPitfall { pitfall: pitfall.name.to_owned() })?,
                );
            }
        }
        let named = |cases: Vec<(String, Case)>| {
            cases.into_iter().map(|(name, case)| Stored::new(name, &case)).collect()
        };
        Ok(Suite { samples: named(samples), secret: named(secret) })
    }
}
