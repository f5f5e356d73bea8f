//! Effort, counted in work so that a search ends at the same point on every machine.

/// The work between two reports of progress.
const REPORT_EVERY: u64 = 10_000_000;

/// The effort has run out.
pub(super) struct Spent;

/// What a search has spent, in units of about a nanosecond.
pub(super) struct Work<'a> {
    spent: u64,
    limit: u64,
    next_report: u64,
    report: &'a mut dyn FnMut(u64) -> bool,
    goes_on: bool,
}

impl<'a> Work<'a> {
    /// `report` hears the total spent, now and then, and tells whether to go on.
    pub fn new(limit: u64, report: &'a mut dyn FnMut(u64) -> bool) -> Self {
        Self { spent: 0, limit, next_report: REPORT_EVERY, report, goes_on: true }
    }

    /// Counts `units`, and fails past the limit.
    #[inline]
    pub fn spend(&mut self, units: u64) -> Result<(), Spent> {
        self.spent += units;
        if self.spent >= self.next_report {
            self.next_report = self.spent + REPORT_EVERY;
            self.goes_on = self.goes_on && (self.report)(self.spent);
        }
        if self.spent <= self.limit && self.goes_on { Ok(()) } else { Err(Spent) }
    }

    /// Runs a search that may spend at most `units`.
    pub fn at_most<T>(&mut self, units: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let limit = self.limit;
        self.limit = limit.min(self.spent.saturating_add(units));
        let found = search(self);
        self.limit = limit;
        found
    }
}
