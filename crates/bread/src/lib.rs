#![doc = include_str!("../README.md")]

pub mod bfs;
pub mod bitboard;
mod explain;
mod generate;
mod input;
mod pitfalls;
pub mod priority_queue;
mod read;

use std::fmt::Display;

use harness::{Entry, Family, InputError, Limits, Picture, Pitfall, Problem, Reader, Variant};
pub use input::Town;

/// The problem, as the harness sees it.
pub static PROBLEM: Entry = Entry::of::<Town>();

impl Problem for Town {
    type Answer = usize;

    const NAME: &str = "bread";
    const ORIGIN: &str = "Codetree, 코드트리 빵";
    const README: &str = include_str!("../README.md");
    const LIMITS: Limits = Limits::new(1.0, 256);

    const VARIANTS: &[Variant<Self>] = &[
        Variant::new("bfs", "plain queue", bfs::last_arrival),
        Variant::new("priority-queue", "heap", priority_queue::last_arrival),
        Variant::new("bitboard", "256 bits", bitboard::last_arrival),
    ];
    const FAMILIES: &[Family<Self>] = generate::FAMILIES;
    const PITFALLS: &[Pitfall<Self>] = pitfalls::ALL;
    const WORKLOADS: &[Family<Self>] = generate::WORKLOADS;

    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        read::town(reader)
    }

    fn simpler(&self) -> impl Iterator<Item = impl Display> {
        generate::simpler(self)
    }

    fn explain(&self) -> Option<Picture> {
        Some(explain::draw(self))
    }
}
