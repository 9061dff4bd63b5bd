//! A search, event by event.
