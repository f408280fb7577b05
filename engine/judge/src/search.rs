//! Where to look for a failure.

mod aims;
mod draft;
mod pace;
mod rare;

pub use self::aims::Aims;
pub use self::draft::{Draft, Way};
pub use self::pace::{Accounts, Pace};
