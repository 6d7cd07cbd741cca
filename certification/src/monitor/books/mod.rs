//! The period's accounts, as a regulator asks for them. They are sums and lists, and judge nothing.

mod corrections;
mod events;
mod funding;
mod lists;
mod revenue;

pub(super) use self::{
    corrections::Corrections,
    events::{Significant, significant},
    revenue::Accounts,
};
pub(crate) use self::{
    funding::{Funding, Marked},
    lists::{Adjustment, LargeWin, Listed, Lists, Settlement},
    revenue::{Figures, Revenue},
};
