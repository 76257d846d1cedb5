//! SHA-256, in hexadecimal.

use std::io::{self, Write};

use aws_lc_rs::digest::{Context, SHA256};

/// The digest of all that is written to it.
pub struct Digest(Context);

impl Default for Digest {
    fn default() -> Self {
        Self(Context::new(&SHA256))
    }
}

pub fn digest(bytes: impl AsRef<[u8]>) -> String {
    let mut digest = Digest::default();
    digest.0.update(bytes.as_ref());
    digest.finish()
}

impl Digest {
    pub fn finish(self) -> String {
        self.0.finish().as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
    }
}

impl Write for Digest {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.update(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
