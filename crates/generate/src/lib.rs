//! Generates and minimizes Sudoku puzzles.
