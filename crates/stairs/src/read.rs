//! Reading a length.

use harness::{InputError, Reader, within};
use proconio::input;

use crate::input::{LENGTHS, Length};

pub fn length(reader: &mut Reader) -> Result<Length, InputError> {
    input! { from reader, digits: with within("the length N", LENGTHS) }
    Ok(Length(digits))
}
