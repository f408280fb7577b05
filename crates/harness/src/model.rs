//! A problem at run time, however it was given.

pub mod authored;
pub mod case;
pub mod code;
pub mod compare;
pub mod definition;
pub mod format;
pub mod input;
pub mod instance;
pub mod part;
pub mod watch;
