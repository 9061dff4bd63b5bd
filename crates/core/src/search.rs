//! Searches that report each step to an observer.
