//! What can be set for a file. Knows nothing of where the settings came from.

use std::time::Duration;

use crate::budget::DEFAULT_TIMEOUT;

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    /// For each puzzle.
    pub timeout: Duration,
}

impl Default for Settings {
    fn default() -> Self {
        Self { timeout: DEFAULT_TIMEOUT }
    }
}

pub fn timeout(seconds: f64) -> Result<Duration, &'static str> {
    if seconds > 0.0 {
        Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
    } else {
        Err("a time limit is a number of seconds above 0")
    }
}
