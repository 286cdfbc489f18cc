//! Ranges of times, and the stride by which a maze's times lie apart.

/// No route is this long, so a window that ends here is open above.
pub const UNBOUNDED: u64 = u64::MAX - 1;

/// Both ends are included.
#[derive(Clone, Copy, Debug)]
pub struct TimeRange {
    pub least: u64,
    pub most: u64,
}

impl TimeRange {
    pub const ALL: Self = Self { least: 0, most: UNBOUNDED };

    pub fn exactly(time: u64) -> Self {
        Self { least: time, most: time.min(UNBOUNDED) }
    }

    pub fn contains(self, time: u64) -> bool {
        (self.least..=self.most).contains(&time)
    }

    pub fn covers(self, other: Self) -> bool {
        self.least <= other.least && other.most <= self.most
    }

    pub fn overlap(self, other: Self) -> Self {
        Self { least: self.least.max(other.least), most: self.most.min(other.most) }
    }

    /// What is left of it once so many seconds have gone.
    pub fn after(self, seconds: u64) -> Self {
        let most = if self.most == UNBOUNDED { UNBOUNDED } else { self.most.saturating_sub(seconds) };
        Self { least: self.least.saturating_sub(seconds), most }
    }
}

/// Every route takes `first` seconds, plus a multiple of `step`.
#[derive(Clone, Copy)]
pub struct Stride {
    pub first: u64,
    pub step: u64,
}

impl Stride {
    /// From the least to the greatest time in `window` that a route could take, if there is one.
    pub fn fit(self, window: TimeRange) -> Option<TimeRange> {
        let (least, most) = (window.least.saturating_sub(self.first), window.most.checked_sub(self.first)?);
        let (least, most) = match self.step {
            0 => (least, 0),
            step => (least.checked_next_multiple_of(step)?, most - most % step),
        };
        (least <= most).then(|| TimeRange { least: self.first + least, most: self.first + most })
    }
}
