//! What the reader says about bad input.

use std::io;

use harness::{InputError, Reader};
use rstest::rstest;

fn pair(text: &str) -> Result<(i32, f64), InputError> {
    Reader::whole(text, |reader| Ok((reader.number("a", -5..=5)?, reader.number("b", 0.0..=1.0)?)))
}

#[rstest]
#[case::empty("", "line 1, column 1: expected a (-5 to 5), found nothing more")]
#[case::missing("\n  -5\n\n", "line 2, column 5: expected b (0 to 1), found nothing more")]
#[case::extra("5 1\n\n7 8", "line 3, column 1: expected nothing more, found `7`")]
#[case::malformed("1,0", "line 1, column 1: expected a (-5 to 5), found `1,0`")]
#[case::too_large("6", "line 1, column 1: expected a (-5 to 5), found `6`")]
#[case::not_a_number("1 NaN", "line 1, column 3: expected b (0 to 1), found `NaN`")]
#[case::crlf("1\r\n\r\n x", "line 3, column 2: expected b (0 to 1), found `x`")]
#[case::bare_cr("1\r\r x", "line 3, column 2: expected b (0 to 1), found `x`")]
#[case::wide_spaces("1\u{a0}\u{3000}빵", "line 1, column 4: expected b (0 to 1), found `빵`")]
#[case::invisible("1\u{200b}", "line 1, column 1: expected a (-5 to 5), found `1\\u{200b}`")]
fn an_error_names_the_place_and_the_cause(#[case] text: &str, #[case] error: &str) {
    assert_eq!(pair(text).unwrap_err().to_string(), error);
}

#[test]
fn a_long_token_is_cut_short() {
    let cause = pair(&"9".repeat(10_000)).unwrap_err().cause;
    assert_eq!(cause, format!("expected a (-5 to 5), found `{}…`", "9".repeat(40)));
}

#[test]
fn text_may_be_64_mib_and_no_more() {
    use io::Read;
    assert_eq!(base::text::read_text(io::repeat(b' ').take(64 << 20)).unwrap().len(), 64 << 20);
    let error = base::text::read_text(io::repeat(b' ')).unwrap_err();
    assert_eq!(error.to_string(), "it is larger than the limit of 64 MiB");
}
