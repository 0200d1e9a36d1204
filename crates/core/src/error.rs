use std::fmt;

/// Why an engine could not be made or a job not done. Its text names the cause.
#[derive(Debug)]
pub struct Error(#[doc(hidden)] pub anyhow::Error);

impl Error {
    /// An error of your own, for a [`Player`](crate::Player) to return.
    pub fn new(cause: impl fmt::Display) -> Error {
        Error(anyhow::anyhow!("{cause}"))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

impl std::error::Error for Error {}

/// The call itself was wrong, as opposed to work that failed.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(pub String);

impl UsageError {
    /// Blames the call for an error in reading one of its arguments, unless a file was at fault.
    pub fn from_error(error: anyhow::Error) -> anyhow::Error {
        if error.is::<BadFile>() { error } else { UsageError(format!("{error:#}")).into() }
    }
}

/// A file that an argument names could not be used.
#[derive(Debug, thiserror::Error)]
#[error("{0:#}")]
pub(crate) struct BadFile(pub anyhow::Error);

/// Returns a [`UsageError`] unless the condition holds.
#[macro_export]
macro_rules! require {
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return Err($crate::error::UsageError(format!($($message)+)).into());
        }
    };
}
pub use crate::require;
