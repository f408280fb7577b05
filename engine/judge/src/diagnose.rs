//! Naming the mistake.
//!
//! Every mistake, and every pair that combines, starts as a suspect, and is cleared by the first
//! run that it does not predict. The simplest suspect left is then put to the test: on the stored
//! cases, on the inputs that best split it from its rivals, and on fresh ones. A wrong name is worse
//! than none, so whatever is left in doubt ends without one.

mod detective;
mod evidence;
mod growth;
mod probes;

pub use self::detective::Inquiry;
pub use self::evidence::Observation;
