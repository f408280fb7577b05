//! The files in this folder, embedded so that an installed program has them.
//!
//! Each problem has a folder. In it, `NAME.in` is an input and `NAME.ans` its answer, and
//! `answers.snap` is the snapshot.

/// The folder, name and bytes of each file.
static FILES: &[(&str, &str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/files.rs"));

/// The name and bytes of each of a problem's files.
pub fn files(problem: &str) -> Vec<(&'static str, &'static [u8])> {
    FILES.iter().filter(|file| file.0 == problem).map(|&(_, name, bytes)| (name, bytes)).collect()
}
