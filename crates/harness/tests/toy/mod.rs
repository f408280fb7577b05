//! A toy problem, the sum of some digits, into which one fault at a time is planted.

use std::fmt::{self, Display};
use std::hint::black_box;

use harness::{Entry, Family, InputError, Limits, Pitfall, Prediction, Problem, Reader, Variant};
use harness::{shorter, spaced};

pub const SOUND: u8 = 0;
pub const WRONG: u8 = 1;
pub const PANICS: u8 = 2;
pub const HANGS: u8 = 3;
pub const RECURSES: u8 = 4;
pub const ABORTS: u8 = 5;
pub const BARREN: u8 = 6;
pub const READER_PANICS: u8 = 7;
pub const OTHER_DRAWS: u8 = 8;
pub const FAMILY_PANICS: u8 = 9;

pub fn toy<const FAULT: u8>() -> &'static Entry {
    &const { Entry::of::<Digits<FAULT>>() }
}

struct Digits<const FAULT: u8>(Vec<u32>);

impl<const FAULT: u8> Digits<FAULT> {
    fn sum(&self) -> u32 {
        self.0.iter().sum()
    }

    /// The fault shows when a 7 is followed, sooner or later, by a 3 and then a 5.
    fn shows_fault(&self) -> bool {
        let mut rest = self.0.iter();
        [7, 3, 5].iter().all(|wanted| rest.any(|digit| digit == wanted))
    }

    fn planted(&self) -> u32 {
        match if self.shows_fault() { FAULT } else { SOUND } {
            WRONG => self.sum() + 1,
            PANICS => panic!("planted"),
            HANGS => loop {
                std::thread::park();
            },
            RECURSES => black_box(black_box(self).planted()) + 1,
            ABORTS => std::process::exit(3),
            _ => self.sum(),
        }
    }
}

impl<const FAULT: u8> Problem for Digits<FAULT> {
    type Answer = u32;
    const NAME: &str = "digits";
    const ORIGIN: &str = "a test";
    const README: &str = "";
    const LIMITS: Limits = Limits::new(if FAULT == HANGS { 0.2 } else { 2.0 }, 64);
    const CASES: u64 = 500;

    const VARIANTS: &[Variant<Self>] = &[
        Variant::new("plain", "", Self::sum),
        Variant::new("planted", "", Self::planted),
        Variant::limited("single", "", |digits| digits.0[0], |digits| digits.0.len() == 1),
    ];
    const FAMILIES: &[Family<Self>] = &[
        Family::listed("ends", || vec![Self(vec![0]), Self(vec![9])]),
        Family::random("any", |dice| {
            let range = match FAULT {
                BARREN => 10..=20,
                OTHER_DRAWS => 1..=9,
                FAMILY_PANICS => panic!("planted"),
                _ => 0..=9,
            };
            // A length of 0 is invalid, so some drafts must be drawn again.
            let length = dice.size(1..=50) - usize::from(dice.chance(0.3));
            Self((0..length).map(|_| dice.range(range.clone())).collect())
        }),
    ];
    const PITFALLS: &[Pitfall<Self>] =
        &[Pitfall::new("skips-twins", "Count each digit.", |digits| {
            let mut kept = digits.0.clone();
            kept.dedup();
            Prediction::prints(kept.iter().sum::<u32>())
        })];

    fn read(reader: &mut Reader) -> Result<Self, InputError> {
        let count = reader.number("the count", 1..=50)?;
        let digits =
            Self((0..count).map(|_| reader.number("a digit", 0..=9)).collect::<Result<_, _>>()?);
        assert!(FAULT != READER_PANICS || !digits.shows_fault(), "planted");
        Ok(digits)
    }

    fn simpler(&self) -> impl Iterator<Item = impl Display> {
        let lowered = (0..self.0.len()).map(|place| {
            let mut digits = self.0.clone();
            digits[place] = digits[place].saturating_sub(1);
            digits
        });
        shorter(&self.0).chain(lowered).map(Self)
    }
}

impl<const FAULT: u8> Display for Digits<FAULT> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}\n{}", self.0.len(), spaced(&self.0))
    }
}
