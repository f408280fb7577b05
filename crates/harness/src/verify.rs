//! Checking a problem itself: a crate's variants, or a folder's programs and data.

mod isolate;
mod report;
mod solutions;
mod variants;

pub use self::isolate::isolated;
pub use self::report::{MOST_DISTINCT, Options, Report};
pub use self::solutions::{FolderReport, Tried, folder};
pub use self::variants::run;
pub use crate::cases::snapshot::SNAPSHOT_FILE;
