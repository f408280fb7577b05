//! A problem that is read from files: plain cases, programs named by role, or an ICPC package.

mod beside;
mod checker;
mod contents;
mod definition;
mod editors;
mod files;
mod helpers;
mod interactor;
mod layouts;
mod opened;
mod package;
mod plain;
mod polygon;
pub mod protocol;
mod reference;
mod settings;
mod slowness;
mod timing;
mod trials;
mod validators;

pub use self::contents::{Choices, Contents, Parts};
pub use self::helpers::Unbuilt;
pub use self::opened::Folder;
