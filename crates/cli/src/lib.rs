//! A Sudoku toolkit.
