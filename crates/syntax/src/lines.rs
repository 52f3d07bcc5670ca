//! LF, CRLF and a lone CR each end a line.

pub fn count_lines(text: &str) -> u32 {
    let bytes = text.as_bytes();
    let lone_returns =
        memchr::memchr_iter(b'\r', bytes).filter(|&at| bytes.get(at + 1) != Some(&b'\n'));
    (memchr::memchr_iter(b'\n', bytes).count() + lone_returns.count()) as u32
}

/// The one that new lines in `text` should have too.
pub fn first_line_end(text: &str) -> Option<&'static str> {
    let rest = &text[text.find(['\r', '\n'])?..];
    ["\r\n", "\n", "\r"].into_iter().find(|end| rest.starts_with(end))
}
