//! The input of a running program as UTF-8, whatever byte order mark it starts with.

use std::io::{self, BufRead, Cursor, Read};

use encoding_rs::{Decoder, UTF_8};

/// Decodes what has come so far and waits for no more, since someone may be typing it.
pub(super) struct Decoded<R> {
    source: R,
    /// None once the source has ended.
    decoder: Option<Decoder>,
    text: Cursor<String>,
}

impl<R: BufRead> Decoded<R> {
    pub(super) fn new(source: R) -> Self {
        Decoded { source, decoder: Some(UTF_8.new_decoder()), text: Cursor::default() }
    }
}

impl<R: BufRead> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        const CAPACITY: usize = 4096;
        while self.text.fill_buf()?.is_empty()
            && let Some(decoder) = &mut self.decoder
        {
            let (bytes, mut text) = (self.source.fill_buf()?, String::with_capacity(CAPACITY));
            let has_ended = bytes.is_empty();
            let (_, used, _) = decoder.decode_to_string(bytes, &mut text, has_ended);
            self.source.consume(used);
            self.decoder.take_if(|_| has_ended);
            self.text = Cursor::new(text);
        }
        self.text.fill_buf()
    }

    fn consume(&mut self, amount: usize) {
        self.text.consume(amount);
    }
}

impl<R: BufRead> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?;
        self.text.read(buffer)
    }
}
