//! A problem that is read from files: plain cases, programs named by role, or an ICPC package.

mod checker;
mod contents;
mod definition;
mod files;
mod helpers;
mod opened;
mod package;
mod plain;
pub mod protocol;
mod reference;
mod settings;
mod slowness;
mod timing;
mod trials;
mod validators;

pub use self::contents::{Contents, Parts};
pub use self::helpers::Unbuilt;
pub use self::opened::Folder;
