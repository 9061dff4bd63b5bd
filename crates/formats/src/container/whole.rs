//! A file that must not get shorter while it is read.

use std::fs::File;
use std::io::{self, Read};

/// The bytes of a file, whose end is an error if the file has shrunk. It would pass for complete.
#[derive(Debug)]
pub struct Whole<R> {
    bytes: R,
    /// The file and its length at the start, if it is an ordinary one.
    file: Option<(File, u64)>,
}

impl<R> Whole<R> {
    /// Watches `file`, from which `bytes` come.
    ///
    /// # Errors
    ///
    /// The system says nothing of the file.
    pub fn new(bytes: R, file: &File) -> io::Result<Whole<R>> {
        let about = file.metadata()?;
        let file = about.is_file().then(|| file.try_clone()).transpose()?;
        Ok(Whole { bytes, file: file.map(|file| (file, about.len())) })
    }
}

impl<R: Read> Read for Whole<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.bytes.read(buffer)?;
        if let (0, [_, ..], Some((file, first))) = (length, buffer, &self.file)
            && file.metadata()?.len() < *first
        {
            return Err(io::Error::other("this file got shorter while it was being read"));
        }
        Ok(length)
    }
}
