//! One player of one operator, or a spectator.

/// Who looks at a round.
#[derive(Clone, Copy, Debug)]
pub struct Viewer<'a> {
    pub operator: &'a str,
    /// Empty for a spectator.
    pub player: &'a str,
}
