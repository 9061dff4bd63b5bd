//! The whole way from bytes to bytes.

fn main() {}
