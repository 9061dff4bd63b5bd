//! One ordered, bounded, parallel map.
