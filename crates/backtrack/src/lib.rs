//! Naive backtracking for Sudoku, written to be read.
