//! Puzzles as a printable page.
