#![doc = include_str!("../README.md")]

pub mod bottom_up;
pub mod brute_force;
mod explain;
mod generate;
mod input;
pub mod lazy_modulus;
pub mod matrix_power;
mod pitfalls;
mod read;
pub mod top_down;

use std::fmt::Display;

use harness::{Entry, Family, InputError, Limits, Picture, Pitfall, Problem, Reader, Variant};
pub use input::{Length, MODULUS};

/// The problem, as the harness sees it.
pub static PROBLEM: Entry = Entry::of::<Length>();

impl Problem for Length {
    type Answer = u64;

    const NAME: &str = "stairs";
    const ORIGIN: &str = "Baekjoon 10844";
    const README: &str = include_str!("../README.md");
    const LIMITS: Limits = Limits::new(1.0, 256);

    const VARIANTS: &[Variant<Self>] = &[
        Variant::new("bottom-up", "iterative", |&length| bottom_up::count(length)),
        Variant::new("top-down", "memoized", |&length| top_down::count(length)),
        Variant::new("lazy-modulus", "tuned", |&length| lazy_modulus::count(length)),
        Variant::new("matrix-power", "logarithmic", |n| matrix_power::count(n.get() as u64)),
        Variant::limited(
            "brute-force",
            "every number",
            |&length| brute_force::count(length),
            |length| length.get() <= 20,
        ),
    ];
    const FAMILIES: &[Family<Self>] = generate::FAMILIES;
    const PITFALLS: &[Pitfall<Self>] = pitfalls::ALL;

    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        read::length(reader)
    }

    fn simpler(&self) -> impl Iterator<Item = impl Display> {
        generate::simpler(*self)
    }

    fn explain(&self) -> Option<Picture> {
        Some(explain::draw(*self))
    }
}
