//! What an unused observer costs.

fn main() {}
