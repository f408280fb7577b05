//! The inputs of benchmarks.

use crate::cases::Recipe;
use crate::dice::LEVELS;
use crate::{Entry, Failure, Input};

/// The workloads that every problem has, and the level at which each is drawn by default.
const STANDARD: [(&str, u64); 3] = [("small", 24), ("medium", 48), ("max", LEVELS - 1)];

/// A workload has enough inputs that a branch predictor cannot learn them: this many, or this much
/// text, whichever comes first.
const MOST_INPUTS: u64 = 2048;
const MOST_BYTES: usize = 1 << 20;

impl Entry {
    /// The name and the inputs of each workload: `small`, `medium`, `max`, and then any others.
    pub fn workloads(&'static self) -> Result<Vec<(&'static str, Vec<Input>)>, Failure> {
        let own = (self.workloads)();
        let others = own.iter().map(|family| (family.name(), LEVELS - 1));
        let others = others.filter(|other| STANDARD.iter().all(|standard| standard.0 != other.0));

        let draw = |(name, level)| {
            let family = own.iter().find(|family| family.name() == name);
            let (mut inputs, mut bytes) = (Vec::new(), 0);
            for seed in (0..MOST_INPUTS).map(|round| round * LEVELS + level) {
                let input = match family {
                    Some(&family) => Recipe::Drawn(family, seed).make(self)?,
                    None => self.generate(seed, None)?,
                };
                bytes += input.text().len();
                inputs.push(input);
                if bytes >= MOST_BYTES {
                    break;
                }
            }
            Ok((name, inputs))
        };
        STANDARD.into_iter().chain(others).map(draw).collect()
    }
}
