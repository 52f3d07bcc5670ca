//! After any edits, in any language, every answer equals that of a fresh host.
//!
//! The text comes first, and a NUL starts each edit: two bytes for its place, one for how much it
//! removes, whether it is typed key by key and whether diagnostics are asked for after it, and then
//! what it inserts.

#![no_main]

use sema_fuzz::{answers, open, settings};
use sema_ide::{AnalysisHost, FileId, Language, Settings, TextRange, TextSize};

const HEADER: &str = "#pragma once\n#define M(x) (x + 1)\ntypedef struct s { int m; } T;\n";

/// Each key costs a fresh analysis. The rest of an insertion is pasted first.
const MOST_KEYS: usize = 8;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let (settings, data) = settings(data, Language::ALL);
    let mut parts = data.split(|&byte| byte == 0);
    let mut text = String::from_utf8_lossy(parts.next().unwrap()).into_owned();
    let (mut host, file) = open(&text, HEADER, &settings);
    let mut cursor = TextSize::new(0);
    answers(&host.analysis(), file, &[cursor]);

    for edit in parts.take(12) {
        let &[high, low, size, ref insert @ ..] = edit else { continue };
        let place = usize::from(u16::from_be_bytes([high, low])) % (text.len() + 1);
        let [start, end] =
            [place, place + usize::from(size >> 2)].map(|it| text.floor_char_boundary(it));
        let insert = String::from_utf8_lossy(insert);
        cursor = TextSize::new(start as u32);
        let keys = if size & 2 == 2 { MOST_KEYS } else { 0 };
        let typed = insert.chars().take(keys).map(char::len_utf8).sum();
        let (typed, pasted) = insert.split_at(typed);
        host.edit(file, TextRange::new(cursor, TextSize::new(end as u32)), pasted).unwrap();
        text.replace_range(start..end, pasted);
        for (offset, key) in typed.char_indices() {
            let at = cursor + TextSize::new(offset as u32);
            host.edit(file, TextRange::empty(at), &key.to_string()).unwrap();
            text.insert(at.into(), key);
            assert_fresh(&host, file, &text, &settings, at);
        }
        // Asking nothing leaves stale results for later edits to trip over.
        if size & 1 == 1 {
            host.analysis().diagnostics(file).unwrap();
        }
    }

    assert_fresh(&host, file, &text, &settings, cursor);
});

fn assert_fresh(host: &AnalysisHost, file: FileId, text: &str, settings: &Settings, at: TextSize) {
    assert_eq!(host.analysis().text(file).unwrap(), text);
    let (fresh, fresh_file) = open(text, HEADER, settings);
    let actual = answers(&host.analysis(), file, &[at]);
    let expected = answers(&fresh.analysis(), fresh_file, &[at]);
    for index in 0..actual.len().max(expected.len()) {
        assert_eq!(actual.get(index), expected.get(index), "in {text:?}");
    }
}
