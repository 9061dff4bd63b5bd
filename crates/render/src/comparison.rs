//! A comparison of strategies as a page.
