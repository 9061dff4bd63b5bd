//! The logarithmic scale that all the charts use.

use crate::numbers::power_of_ten;

/// An axis from one power of ten to another, which starts `margin` percent in.
pub(super) struct Axis {
    low: i32,
    high: i32,
    /// Room before the first power for 0, which has no logarithm.
    margin: f64,
}

impl Axis {
    /// The shortest that has a place for each of the `values` above 0.
    pub(super) fn spanning(values: impl IntoIterator<Item = f64>, margin: f64) -> Axis {
        let exponents: Vec<f64> =
            values.into_iter().map(f64::log10).filter(|exponent| exponent.is_finite()).collect();
        let low = exponents.iter().map(|exponent| exponent.floor() as i32).min().unwrap_or(0);
        let high = exponents.iter().map(|exponent| exponent.ceil() as i32).fold(low + 1, i32::max);
        Axis { low, high, margin }
    }

    /// The place of `value`, in percent of the length.
    pub(super) fn place(&self, value: f64) -> f64 {
        let share = (value.log10() - f64::from(self.low)) / f64::from(self.high - self.low);
        (self.margin + share * (100.0 - self.margin)).max(0.0)
    }

    /// The label and the place of each power of ten.
    pub(super) fn decades(&self) -> impl Iterator<Item = (String, f64)> {
        (self.low..=self.high).map(|power| (power_of_ten(power), self.place(10f64.powi(power))))
    }
}
