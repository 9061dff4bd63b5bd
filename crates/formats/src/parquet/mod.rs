//! STUB
#![allow(unused)]
use crate::write::Cell;
use crate::*;
use std::io;
#[derive(Clone, Debug, Default)]
pub(crate) struct Plan;
impl Plan {
    pub(crate) fn foresee(
        &mut self,
        column: usize,
        name: &str,
        cell: &Cell,
        record: Option<Record>,
    ) -> Result<(), Loss> {
        Ok(())
    }
    pub(crate) fn close(&mut self, columns: &[(String, Option<Kind>)]) -> Result<(), Loss> {
        Ok(())
    }
    pub(crate) fn encode(
        &self,
        out: &mut Vec<u8>,
        column: usize,
        cell: &Cell,
        record: Option<Record>,
    ) -> Result<(), Loss> {
        Ok(())
    }
}
#[derive(Debug)]
pub(crate) struct File;
impl File {
    pub(crate) fn new(plan: Plan) -> File {
        File
    }
    pub(crate) fn write(&mut self, out: &mut dyn Stream, rows: &[u8]) -> io::Result<()> {
        Ok(())
    }
    pub(crate) fn finish(&mut self, out: &mut dyn Stream) -> io::Result<()> {
        Ok(())
    }
}
pub(crate) fn open(file: std::fs::File, options: Options) -> io::Result<Box<dyn Source>> {
    Err(io::Error::other("stub"))
}
