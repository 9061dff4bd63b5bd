//! Rating.

fn main() {}
