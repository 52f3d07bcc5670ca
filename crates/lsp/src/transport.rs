//! Reading the client's messages: a header, and then JSON.
//!
//! A lost edit would leave the server with the wrong text, so text that is not Unicode is replaced
//! by something of the same width, and not refused.

use std::borrow::Cow;
use std::io::{self, BufRead, ErrorKind, Read};

use lsp_server::Message;

/// The largest document, even with every character escaped.
const MOST_BYTES: u64 = 1 << 30;
const LONGEST_HEADER: u64 = 1 << 16;

/// None at the end of the input. After [`ErrorKind::InvalidData`] the next message can be read.
pub(crate) fn read(input: &mut impl BufRead) -> io::Result<Option<Message>> {
    let Some(length) = read_length(input)? else { return Ok(None) };
    let mut body = Vec::new();
    if input.take(length).read_to_end(&mut body)? < length as usize {
        return Ok(None);
    }
    let mut text = as_unicode(body);
    replace_lone_surrogates(&mut text);
    serde_json::from_str(&text).map(Some).map_err(|it| io::Error::new(ErrorKind::InvalidData, it))
}

/// Passes over whatever precedes the header, such as the body of a message that was refused.
fn read_length(input: &mut impl BufRead) -> io::Result<Option<u64>> {
    let (mut line, mut length) = (Vec::new(), None);
    while input.take(LONGEST_HEADER).read_until(b'\n', &mut line)? > 0 {
        let text = String::from_utf8_lossy(&line).to_ascii_lowercase();
        if let Some((_, value)) = text.rsplit_once("content-length:") {
            length = Some(value.trim().parse().ok().filter(|&it| it <= MOST_BYTES));
        } else if let Some(length) = length.filter(|_| text.trim().is_empty()) {
            let why = "`Content-Length` is not a number of bytes up to 1 GiB";
            return length.map(Some).ok_or_else(|| io::Error::new(ErrorKind::InvalidData, why));
        }
        line.clear();
    }
    Ok(None)
}

/// A stray byte is one column in every encoding, as DEL is and U+FFFD is not.
fn as_unicode(body: Vec<u8>) -> String {
    String::from_utf8(body).unwrap_or_else(|error| {
        let parts = error.as_bytes().utf8_chunks();
        parts
            .flat_map(|it| [Cow::from(it.valid()), "\x7F".repeat(it.invalid().len()).into()])
            .collect()
    })
}

/// An editor that counts in UTF-16 can hold half of a character, which JSON can spell and Rust cannot.
fn replace_lone_surrogates(json: &mut String) {
    const ESCAPE: usize = r"\uD800".len();
    let unit = |json: &str, at: usize| {
        u16::from_str_radix(json.get(at..at + ESCAPE)?.strip_prefix(r"\u")?, 16).ok()
    };
    let mut next = 0;
    while let Some(at) = json.get(next..).and_then(|rest| rest.find('\\')).map(|it| next + it) {
        next = match (unit(json, at), unit(json, at + ESCAPE)) {
            (Some(0xD800..0xDC00), Some(0xDC00..0xE000)) => at + 2 * ESCAPE,
            (Some(0xD800..0xE000), _) => {
                json.replace_range(at..at + ESCAPE, r"\uFFFD");
                at + ESCAPE
            }
            _ => at + 2,
        };
    }
}
