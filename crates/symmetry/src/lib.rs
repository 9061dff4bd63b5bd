//! The symmetries and canonical form of Sudoku grids.
