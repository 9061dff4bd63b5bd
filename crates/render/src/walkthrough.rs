//! A human solve as a page.
