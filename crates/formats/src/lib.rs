//! Reads and writes Sudoku files in the layouts that people have.
