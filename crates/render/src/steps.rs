//! Human steps as text and JSON.
