//! A batch Sudoku solver with one puzzle in each vector lane.
