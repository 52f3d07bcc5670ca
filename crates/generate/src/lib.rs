//! Random programs that are valid, that end, and that have only one meaning.
//!
//! Every variable is set before it is read. Each expression carries a bound on its magnitude, and is
//! reduced before it could overflow. Divisors have the form `x * x + 1`. Loops count, and recursion
//! spends fuel. A program uses what its dialect has, and nothing else.

mod cminus;
mod pl0;
mod writer;

use sema_syntax::{Dialect, Family};

/// Which program to make. The same recipe and dialect give the same program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Recipe {
    /// Picks one of the programs of that size.
    pub seed: u64,
    /// How many functions or procedures it has, besides `main` and a few helpers.
    pub functions: usize,
    /// Whether it reads [`Generated::input`].
    pub reads_input: bool,
    /// Whether it has one error, for a compiler to reject. It then reads nothing and returns 0, so that
    /// a compiler which misses the error does not seem to fail.
    pub is_invalid: bool,
}

impl Default for Recipe {
    fn default() -> Recipe {
        Recipe { seed: 1, functions: 4, reads_input: false, is_invalid: false }
    }
}

/// A test program.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// Its source.
    pub text: String,
    /// What it reads.
    pub input: String,
}

/// None for C.
pub fn generate(dialect: Dialect, recipe: Recipe) -> Option<Generated> {
    match dialect.family {
        Family::CMinus => Some(cminus::program(dialect, recipe)),
        Family::Pl0 => Some(pl0::program(dialect, recipe)),
        Family::C => None,
    }
}
