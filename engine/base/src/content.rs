//! An input or an output of any size: in memory if it is small, and otherwise in a temporary file.

use std::borrow::Cow;
use std::fs::{self, File};
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::Path;
use std::sync::Arc;

use encoding_rs_io::DecodeReaderBytesBuilder;
use tempfile::{NamedTempFile, TempDir, TempPath};

use crate::error::{Error, cannot};
use crate::text::{digest, digest_on};

/// A file that is larger than this stays a file.
const MOST_IN_MEMORY: u64 = 1 << 20;
/// No more than this is read back to be shown or edited.
const MOST_AS_TEXT: u64 = 16 << 20;

/// Bytes that never change, and are cheap to clone.
#[derive(Clone, Debug)]
pub enum Content {
    Text(Arc<str>),
    File(Arc<TempPath>, u64),
}

impl<T: Into<Arc<str>>> From<T> for Content {
    fn from(text: T) -> Self {
        Self::Text(text.into())
    }
}

/// A new file in the temporary folder.
pub fn temporary_file() -> io::Result<NamedTempFile> {
    NamedTempFile::with_prefix("crosscheck-")
}

/// A new temporary folder that only this user can enter.
pub fn scratch_folder() -> Result<TempDir, Error> {
    let builder = &mut tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("crosscheck-").tempdir().map_err(cannot("make a scratch folder"))
}

/// A quick hash of a file, to tell whether it has been damaged.
pub fn checksum(path: &Path) -> io::Result<u64> {
    let (mut file, mut hasher) =
        (BufReader::with_capacity(1 << 16, File::open(path)?), DefaultHasher::new());
    while let chunk @ [_, ..] = file.fill_buf()? {
        hasher.write(chunk);
        let length = chunk.len();
        file.consume(length);
    }
    Ok(hasher.finish())
}

impl Content {
    /// Takes over a file that nothing writes to any more.
    pub fn of_file(file: TempPath) -> io::Result<Self> {
        let bytes = fs::metadata(&file)?.len();
        if bytes <= MOST_IN_MEMORY
            && let Ok(text) = String::from_utf8(fs::read(&file)?)
        {
            return Ok(text.into());
        }
        Ok(Self::File(Arc::new(file), bytes))
    }

    /// A text as a judge's data would have it: with no byte-order mark, and with a plain newline
    /// at the end of every line.
    pub fn cleaned(saved: impl Read) -> io::Result<Self> {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(saved);
        let mut saved = BufReader::with_capacity(1 << 16, decoder);
        let mut clean = BufWriter::new(temporary_file()?);
        let mut last = b'\n';
        while let chunk @ &[.., end] = saved.fill_buf()? {
            if last == b'\r' || chunk.contains(&b'\r') {
                for &byte in chunk {
                    if (last, byte) != (b'\r', b'\n') {
                        clean.write_all(&[if byte == b'\r' { b'\n' } else { byte }])?;
                    }
                    last = byte;
                }
            } else {
                clean.write_all(chunk)?;
            }
            let length = chunk.len();
            last = end;
            saved.consume(length);
        }
        if !matches!(last, b'\r' | b'\n') {
            clean.write_all(b"\n")?;
        }
        Ok(Self::of_file(clean.into_inner()?.into_temp_path())?.without_pasted_spaces())
    }

    /// A text that was copied from a page may have spaces that are not ASCII. In one that has other
    /// such characters too, they may be meant.
    fn without_pasted_spaces(self) -> Self {
        const SPACES: [char; 4] = ['\u{a0}', '\u{2009}', '\u{202f}', '\u{3000}'];
        const OF_NO_WIDTH: [char; 2] = ['\u{200b}', '\u{feff}'];
        let Self::Text(text) = &self else { return self };
        if text.is_ascii() {
            return self;
        }
        let plain = text.replace(OF_NO_WIDTH, "").replace(SPACES, " ");
        if !plain.is_ascii() {
            return self;
        }
        plain.lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>().into()
    }

    /// The same with each CRLF as a plain newline, which is how a program on Windows means it.
    pub fn without_carriage_returns(self) -> io::Result<Self> {
        if let Self::Text(text) = &self {
            return Ok(text.replace("\r\n", "\n").into());
        }
        let (mut reader, mut plain, mut line) =
            (self.reader()?, BufWriter::new(temporary_file()?), Vec::new());
        while reader.read_until(b'\n', &mut line)? > 0 {
            if line.ends_with(b"\r\n") {
                line.remove(line.len() - 2);
            }
            plain.write_all(&line)?;
            line.clear();
        }
        Self::of_file(plain.into_inner()?.into_temp_path())
    }

    /// The same with no white space at the end of any line, and only `ending` at the very end.
    pub fn trimmed(&self, ending: &str) -> io::Result<Self> {
        let (mut trimmed, mut blank) = (BufWriter::new(temporary_file()?), Vec::new());
        for byte in BufReader::new(self.reader()?).bytes() {
            match byte? {
                byte @ (b' ' | b'\t' | b'\r') => blank.push(byte),
                b'\n' => {
                    blank
                        .truncate(blank.iter().rposition(|&it| it == b'\n').map_or(0, |at| at + 1));
                    blank.push(b'\n');
                }
                byte => {
                    blank.push(byte);
                    trimmed.write_all(&blank)?;
                    blank.clear();
                }
            }
        }
        trimmed.write_all(ending.as_bytes())?;
        Self::of_file(trimmed.into_inner()?.into_temp_path())
    }

    /// The number of bytes.
    pub fn len(&self) -> u64 {
        match self {
            Self::Text(text) => text.len() as u64,
            Self::File(_, bytes) => *bytes,
        }
    }

    pub fn reader(&self) -> io::Result<Box<dyn BufRead + '_>> {
        Ok(match self {
            Self::Text(text) => Box::new(text.as_bytes()),
            Self::File(file, _) => {
                Box::new(BufReader::with_capacity(1 << 16, File::open(&**file)?))
            }
        })
    }

    pub fn save(&self, path: &Path) -> io::Result<()> {
        match self {
            Self::Text(text) => fs::write(path, text.as_bytes()),
            Self::File(file, _) => {
                io::copy(&mut File::open(&**file)?, &mut File::create(path)?).map(drop)
            }
        }
    }

    /// A copy in a temporary file.
    pub fn to_file(&self) -> io::Result<TempPath> {
        let mut file = temporary_file()?;
        io::copy(&mut self.reader()?, &mut file)?;
        Ok(file.into_temp_path())
    }

    /// The text, or its first 16 MiB.
    pub fn text(&self) -> Cow<'_, str> {
        self.start(MOST_AS_TEXT)
    }

    /// The text, or a little more of it than any reader here takes.
    pub fn whole_text(&self) -> Cow<'_, str> {
        self.start(65 << 20)
    }

    fn start(&self, most: u64) -> Cow<'_, str> {
        match self {
            Self::Text(text) => Cow::Borrowed(text),
            Self::File(file, _) => {
                let mut bytes = Vec::with_capacity(self.len().min(most) as usize);
                _ = File::open(&**file).and_then(|it| it.take(most).read_to_end(&mut bytes));
                String::from_utf8(bytes)
                    .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned())
                    .into()
            }
        }
    }

    pub fn is_blank(&self) -> bool {
        self.start(1 << 16).trim_ascii().is_empty()
    }

    pub fn digest(&self) -> u64 {
        let mut hash = digest([]);
        self.each_chunk(|chunk| hash = digest_on(hash, chunk.iter().copied()));
        hash
    }

    /// How many values it has between white space, and between the commas of a line that is a list.
    pub fn values(&self) -> u64 {
        let mut values = 0;
        let mut last = b'\n';
        let mut is_list = false;
        self.each_chunk(|chunk| {
            for &byte in chunk {
                if last == b'\n' {
                    is_list = byte == b'[';
                }
                let is_after_a_gap = last.is_ascii_whitespace() || (is_list && last == b',');
                values += u64::from(is_after_a_gap && !byte.is_ascii_whitespace());
                last = byte;
            }
        });
        values
    }

    pub fn lines(&self) -> u64 {
        self.reader().map_or(0, |reader| reader.split(b'\n').map_while(Result::ok).count() as u64)
    }

    /// All of the bytes, in bounded memory.
    fn each_chunk(&self, mut take: impl FnMut(&[u8])) {
        if let Self::Text(text) = self {
            return take(text.as_bytes());
        }
        let Ok(mut reader) = self.reader() else { return };
        while let Ok(chunk @ [_, ..]) = reader.fill_buf() {
            let length = chunk.len();
            take(chunk);
            reader.consume(length);
        }
    }
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;

    #[rstest]
    #[case::clean(b"1 2\n3\n")]
    #[case::no_last_newline(b"1 2\n3")]
    #[case::crlf(b"1 2\r\n3\r\n")]
    #[case::bare_cr(b"1 2\r3\r")]
    #[case::byte_order_mark(b"\xef\xbb\xbf1 2\r\n3")]
    #[case::pasted("1\u{a0}2\u{a0} \n\u{200b}3".as_bytes())]
    #[case::utf16(b"\xff\xfe1\0 \x002\0\r\0\n\x003\0")]
    fn a_text_is_the_same_however_it_was_saved(#[case] saved: &[u8]) {
        assert_eq!(Content::cleaned(saved).unwrap().text(), "1 2\n3\n");
    }

    #[rstest]
    fn trimming_leaves_all_but_the_ends_of_lines(
        #[values(" 1  2\n\n3", " 1  2 \t\r\n \n3 \n\n ")] text: &str,
    ) {
        assert_eq!(Content::from(text).trimmed("\n").unwrap().text(), " 1  2\n\n3\n");
    }

    #[test]
    fn all_of_a_large_text_is_counted() {
        let ending_in =
            |last: &str| Content::cleaned(("1234567 ".repeat(3 << 20) + last).as_bytes()).unwrap();
        let content = ending_in("\n1");
        assert_eq!((content.values(), content.lines()), ((3 << 20) + 1, 2));
        assert_ne!(content.digest(), ending_in("\n2").digest());
    }

    #[test]
    fn a_large_text_stays_in_a_file() {
        let content = Content::cleaned("7\r\n".repeat(1 << 20).as_bytes()).unwrap();
        assert!(matches!(content, Content::File(..)) && content.text() == "7\n".repeat(1 << 20));
    }
}
