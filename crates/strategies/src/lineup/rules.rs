//! The players of the avoidance, Avoider-Enforcer and Waiter games.

use super::{Entrant, Request, Unfit};
use crate::rules::Pool;

impl Request<'_> {
    /// The player `name`, or `auto`, under rules other than Maker-Breaker and strong ones.
    pub(super) fn under_other_rules(self, name: &str) -> Result<Entrant, Unfit> {
        match name {
            "auto" | "random" => Ok(Entrant::new("random", Box::new(Pool::new(self.side, self.seed)))),
            _ => Err("it plays only Maker-Breaker and strong games".into()),
        }
    }
}
