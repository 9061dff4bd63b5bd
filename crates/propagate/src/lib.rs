//! Constraint propagation with search for Sudoku, written to be read.
