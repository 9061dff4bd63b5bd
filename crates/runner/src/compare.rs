//! Times strategies on the same puzzles, and checks their answers.
