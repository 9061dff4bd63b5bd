//! Exact cover with Dancing Links, and Sudoku as an encoding on top.
