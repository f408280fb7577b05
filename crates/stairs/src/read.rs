//! Reading a length.

use harness::{InputError, Reader};

use crate::input::{LENGTHS, Length};

pub fn length(reader: &mut Reader) -> Result<Length, InputError> {
    reader.number("the length N", LENGTHS).map(Length)
}
