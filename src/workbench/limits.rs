//! The sizes and numbers beyond which a request is refused.

/// Bytes in a request's body.
pub const BODY_BYTES: usize = 32 << 20;
/// Bytes of games for a fit of piece values, and of a collection of known studies.
pub const GAMES_BYTES: usize = 512 << 20;
/// Collections of known studies that are kept at one time.
pub const COLLECTIONS: usize = 4;
