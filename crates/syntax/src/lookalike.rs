//! Characters that input methods and slide decks put in place of ASCII.

/// The ASCII text that `character` is mistaken for.
pub fn ascii_twin(character: char) -> Option<&'static str> {
    // U+FF01 to U+FF5E are these, in this order, at full width.
    const PRINTABLE: &str = "!\"#$%&'()*+,-./0123456789:;<=>?@ABCDEFGHIJKLMNOPQRSTUVWXYZ[\\]^_`\
                             abcdefghijklmnopqrstuvwxyz{|}~";
    Some(match character {
        '\u{FF01}'..='\u{FF5E}' => &PRINTABLE[character as usize - 0xFF01..][..1],
        '\u{A0}' | '\u{2000}'..='\u{200B}' | '\u{202F}' | '\u{3000}' => " ",
        '\u{2010}'..='\u{2015}' | '\u{2212}' => "-",
        '\u{37E}' => ";",
        '“' | '”' => "\"",
        '‘' | '’' => "'",
        '【' => "[",
        '】' => "]",
        '、' => ",",
        '。' => ".",
        '×' | '∗' => "*",
        '÷' => "/",
        '≤' => "<=",
        '≥' => ">=",
        '≠' => "!=",
        _ => return None,
    })
}
