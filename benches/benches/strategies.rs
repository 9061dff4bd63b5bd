//! Every strategy on each collection.

fn main() {}
