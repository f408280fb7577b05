//! The parts of a folder's problem. Each owns its state, and tries its own programs before a
//! verdict rests on them.

pub mod checker;
pub mod generator;
pub mod helpers;
pub mod interactor;
mod reach;
pub mod reference;
pub mod solutions;
pub mod time_limit;
pub mod validator;
pub mod values;

mod building;
mod waiting;
