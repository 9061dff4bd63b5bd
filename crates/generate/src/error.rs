/// Why no puzzle is made for some wishes. Each kind holds a sentence with the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum WishError {
    /// They are malformed, contradict each other, or do not suit the board.
    #[error("{0}")]
    Wrong(String),
    /// They make sense, but no number of attempts would meet them.
    #[error("{0}")]
    OutOfReach(String),
}
