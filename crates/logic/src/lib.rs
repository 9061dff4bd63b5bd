//! Solves and rates Sudoku with the techniques that people use.
