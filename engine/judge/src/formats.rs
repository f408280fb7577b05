//! Reading a folder. Each format yields the same plain description, its `Contents`.

pub mod beside;
pub mod calls;
pub mod contents;
pub mod demand;
mod editors;
pub mod files;
mod layouts;
pub mod package;
mod plain;
mod polygon;
pub mod protocol;
pub mod scripts;
mod settings;
mod sharing;
pub mod statement;
