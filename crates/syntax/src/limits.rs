//! How large source may be and how deep it may nest, and how recursion over it stays on its feet.

/// A browser gives WebAssembly a small stack, which cannot grow.
const HAS_FIXED_STACK: bool = cfg!(target_family = "wasm");

/// Parentheses, brackets and braces open at once.
pub const MAX_NESTING: u32 = if HAS_FIXED_STACK { 100 } else { 4_000 };

/// Operators, `else if`s, `case`s and other constructs that each contain the next.
pub const MAX_CHAIN: u32 = if HAS_FIXED_STACK { 500 } else { 200_000 };

/// Tokens in one function or declaration, and in a file of C with all that it expands to.
pub const MAX_TOKENS: usize = 60_000_000;

/// Functions and declarations in a file.
pub const MAX_ITEMS: usize = 500_000;

/// Nodes of more than one token in the tree of one function or declaration. With more, a check
/// could exhaust 4 GiB.
pub const MAX_NODES: u32 = 8_000_000;

/// How many tokens ahead a bracket is looked for, so that errors cost a bounded time each.
pub(crate) const SIGHT: usize = 256;

#[cfg(not(target_family = "wasm"))]
mod stack {
    /// Runs one step of a recursion over a tree, on a fresh stack segment if this one is nearly full.
    ///
    /// A chain of 50,000 operators is a tree 50,000 deep, and the library runs on its caller's thread.
    #[inline]
    pub fn descend<R>(step: impl FnOnce() -> R) -> R {
        const RED_ZONE: usize = 96 * 1024;
        const SEGMENT: usize = 4 * 1024 * 1024;
        stacker::maybe_grow(RED_ZONE, SEGMENT, step)
    }

    /// In bytes. 0 if it is not known.
    pub(crate) fn remaining_stack() -> usize {
        stacker::remaining_stack().unwrap_or(0)
    }
}

#[cfg(target_family = "wasm")]
mod stack {
    pub fn descend<R>(step: impl FnOnce() -> R) -> R {
        step()
    }

    pub(crate) fn remaining_stack() -> usize {
        0
    }
}

pub use self::stack::descend;
pub(crate) use self::stack::remaining_stack;
