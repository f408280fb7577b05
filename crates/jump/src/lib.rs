#![doc = include_str!("../README.md")]

pub mod bottom_up;
pub mod branchless;
pub mod brute_force;
mod explain;
mod generate;
mod input;
mod pitfalls;
mod read;
pub mod top_down;

use std::fmt::Display;

use harness::{Entry, Family, InputError, Limits, Picture, Pitfall, Problem, Reader, Variant};
pub use input::Board;

/// The problem, as the harness sees it.
pub static PROBLEM: Entry = Entry::of::<Board>();

impl Problem for Board {
    type Answer = u64;

    const NAME: &str = "jump";
    const ORIGIN: &str = "Baekjoon 1890, from Baltic OI 2006";
    const README: &str = include_str!("../README.md");
    const LIMITS: Limits = Limits::new(1.0, 128);

    const VARIANTS: &[Variant<Self>] = &[
        Variant::new("bottom-up", "iterative", bottom_up::count_paths),
        Variant::new("top-down", "memoized", top_down::count_paths),
        Variant::new("branchless", "padded table", branchless::count_paths),
        Variant::limited("brute-force", "every path", brute_force::count_paths, |board| {
            board.size() <= 10
        }),
    ];
    const FAMILIES: &[Family<Self>] = generate::FAMILIES;
    const PITFALLS: &[Pitfall<Self>] = pitfalls::ALL;
    const WORKLOADS: &[Family<Self>] = generate::WORKLOADS;

    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        read::board(reader)
    }

    fn simpler(&self) -> impl Iterator<Item = impl Display> {
        generate::simpler(self)
    }

    fn explain(&self) -> Option<Picture> {
        Some(explain::draw(self))
    }
}
