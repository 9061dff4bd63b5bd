//! Generating, minimizing and canonical forms.

fn main() {}
