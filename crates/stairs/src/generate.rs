//! Inputs. There are so few that nothing is left to chance.

use harness::Family;

use crate::Length;

pub const FAMILIES: &[Family<Length>] =
    &[Family::listed("every-length", || Length::all().collect())];

pub fn simpler(length: Length) -> impl Iterator<Item = Length> {
    Length::all().take(length.get() - 1)
}
