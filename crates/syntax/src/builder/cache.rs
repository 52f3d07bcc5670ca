//! Tokens, and nodes of one token, that were built recently. Most of any tree is these.
//!
//! A slot holds one, so unlike rowan's cache this one never grows. The start of a spelling is read as
//! one number, which makes hashing and comparing it a few instructions.

use rowan::{GreenNode, GreenToken};

use super::raw;
use crate::{Lexeme, SyntaxKind};

/// With more slots, most hits are on memory that the processor no longer has at hand.
const SLOT_BITS: u32 = 8;
const KEY_BYTES: usize = 16;
/// Enough for deep indentation and long names, and too little to keep a comment alive.
const LONGEST: usize = 64;

type Slots<T> = Box<[Option<(Key, T)>; 1 << SLOT_BITS]>;

pub(super) struct Cache {
    blank: GreenToken,
    /// Most other tokens are one byte, which is then their index.
    bytes: [Option<(SyntaxKind, GreenToken)>; 256],
    tokens: Slots<GreenToken>,
    leaves: Slots<GreenNode>,
}

#[derive(Clone, Copy, PartialEq)]
struct Key {
    start: [u64; 2],
    length_and_kinds: u64,
}

impl Key {
    #[inline(always)]
    fn new(lexeme: Lexeme, node: SyntaxKind, text: &str) -> Key {
        static MASKS: [u128; KEY_BYTES + 1] = {
            let (mut masks, mut length) = ([0; _], 1);
            while length <= KEY_BYTES {
                masks[length] = masks[length - 1] << 8 | 0xFF;
                length += 1;
            }
            masks
        };
        let length = u32::from(lexeme.range.len());
        let rest = &text.as_bytes()[lexeme.range.start().into()..];
        let bytes = rest.first_chunk().map_or_else(|| padded(rest), |&it| u128::from_le_bytes(it));
        let start = bytes & MASKS[KEY_BYTES.min(length as usize)];
        Key {
            start: [start as u64, (start >> 64) as u64],
            length_and_kinds: u64::from(length) << 32 | (node as u64) << 16 | lexeme.kind as u64,
        }
    }

    #[inline(always)]
    fn slot(self) -> usize {
        const GOLDEN_RATIO: u64 = 0x9E37_79B9_7F4A_7C15;
        let mixed =
            self.start[0] ^ self.start[1].rotate_left(29) ^ self.length_and_kinds.rotate_left(13);
        (mixed.wrapping_mul(GOLDEN_RATIO) >> (u64::BITS - SLOT_BITS)) as usize
    }
}

impl Cache {
    pub(super) fn new() -> Cache {
        Cache {
            blank: GreenToken::new(raw(SyntaxKind::WHITESPACE), " "),
            bytes: [const { None }; _],
            tokens: Box::new([const { None }; _]),
            leaves: Box::new([const { None }; _]),
        }
    }

    #[inline(always)]
    pub(super) fn blank(&self) -> GreenToken {
        self.blank.clone()
    }

    #[inline(always)]
    pub(super) fn token(&mut self, lexeme: Lexeme, text: &str) -> GreenToken {
        if lexeme.range.len() == 1.into() {
            let slot =
                &mut self.bytes[usize::from(text.as_bytes()[usize::from(lexeme.range.start())])];
            return match slot {
                Some((kind, token)) if *kind == lexeme.kind => token.clone(),
                _ => slot
                    .insert((lexeme.kind, GreenToken::new(raw(lexeme.kind), &text[lexeme.range])))
                    .1
                    .clone(),
            };
        }
        let key = Key::new(lexeme, lexeme.kind, text);
        match &self.tokens[key.slot()] {
            Some((known, token))
                if *known == key && (fits_key(lexeme) || token.text() == &text[lexeme.range]) =>
            {
                token.clone()
            }
            _ => self.new_token(key, lexeme.kind, &text[lexeme.range]),
        }
    }

    #[inline(never)]
    fn new_token(&mut self, key: Key, kind: SyntaxKind, spelling: &str) -> GreenToken {
        let token = GreenToken::new(raw(kind), spelling);
        if spelling.len() <= LONGEST {
            self.tokens[key.slot()] = Some((key, token.clone()));
        }
        token
    }

    #[inline]
    pub(super) fn leaf(&mut self, kind: SyntaxKind, lexeme: Lexeme, text: &str) -> GreenNode {
        let key = Key::new(lexeme, kind, text);
        if let Some((known, leaf)) = &self.leaves[key.slot()]
            && *known == key
            && (fits_key(lexeme) || spells(leaf, &text[lexeme.range]))
        {
            return leaf.clone();
        }
        let token = GreenToken::new(raw(lexeme.kind), &text[lexeme.range]);
        let leaf = GreenNode::new(raw(kind), [token.into()]);
        if usize::from(lexeme.range.len()) <= LONGEST {
            self.leaves[key.slot()] = Some((key, leaf.clone()));
        }
        leaf
    }
}

#[inline(always)]
fn fits_key(lexeme: Lexeme) -> bool {
    usize::from(lexeme.range.len()) <= KEY_BYTES
}

fn spells(leaf: &GreenNode, spelling: &str) -> bool {
    leaf.children().all(|it| it.as_token().is_some_and(|token| token.text() == spelling))
}

#[inline(never)]
fn padded(bytes: &[u8]) -> u128 {
    bytes.iter().rev().fold(0, |all, &byte| all << 8 | u128::from(byte))
}
