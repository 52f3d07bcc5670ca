//! How an expression or a statement is written. It changes no meaning, but shows what was intended.

use std::ops::BitOr;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style(u8);

impl Style {
    pub const PLAIN: Style = Style(0);
    /// Its operator, keyword or name comes from the body of a macro.
    pub const FROM_MACRO: Style = Style(1);
    pub const FROM_SYSTEM: Style = Style(2);
    pub const PARENTHESIZED: Style = Style(4);
    /// An empty statement such as `[[fallthrough]];`
    pub const ATTRIBUTED: Style = Style(8);
    /// A statement that is laid out as part of the `if` or loop before it.
    pub const SEEMS_GUARDED: Style = Style(16);
    /// An `if` whose `else` lines up with an `if` around it.
    pub const ELSE_SEEMS_OUTER: Style = Style(32);
    /// An empty statement on the line of its `if` or loop.
    pub const TRAILS_HEAD: Style = Style(64);

    /// Whether it has any of `others`.
    pub fn has(self, others: Style) -> bool {
        self.0 & others.0 != 0
    }

    /// A macro is written for many uses, so what is odd in one of them is no mistake.
    pub fn is_expanded(self) -> bool {
        self.has(Style::FROM_MACRO | Style::FROM_SYSTEM)
    }
}

impl BitOr for Style {
    type Output = Style;

    fn bitor(self, other: Style) -> Style {
        Style(self.0 | other.0)
    }
}
