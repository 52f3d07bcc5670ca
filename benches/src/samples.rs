//! Percentiles of repeated timings.

use std::time::Duration;

/// Sorted, and never empty.
pub(crate) struct Samples(Vec<Duration>);

impl Samples {
    pub(crate) fn new(mut times: Vec<Duration>) -> Samples {
        assert!(!times.is_empty());
        times.sort_unstable();
        Samples(times)
    }

    pub(crate) fn count(&self) -> usize {
        self.0.len()
    }

    /// Of an even count, the mean of the middle two: breaking and mending may differ in cost.
    pub(crate) fn median(&self) -> Duration {
        (self.0[(self.count() - 1) / 2] + self.0[self.count() / 2]) / 2
    }

    pub(crate) fn slowest(&self) -> Duration {
        self.0[self.count() - 1]
    }

    /// By nearest rank, so the 99th of fewer than 100 samples is the slowest.
    pub(crate) fn percentile(&self, rank: usize) -> Duration {
        self.0[(self.count() * rank).div_ceil(100) - 1]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn percentiles() {
        for (count, median, p99) in [(1, 1.0, 1), (6, 3.5, 6), (200, 100.5, 198)] {
            let samples = Samples::new((1..=count).rev().map(Duration::from_secs).collect());
            assert_eq!(
                (samples.median().as_secs_f64(), samples.percentile(99).as_secs()),
                (median, p99)
            );
        }
    }
}
