//! Evaluation, search and UCI.
//!
//! ```
//! use chess_assay::Progress;
//! use chess_assay::engine::{Engine, GameState, Limits, Settings};
//!
//! let mut settings = Settings::default();
//! settings.castling = "rights+shelter".parse()?;
//! settings.lines = 3;
//! let mut engine = Engine::new(settings)?;
//! let game = GameState::default();
//! let analysis = engine.analyse(&game, &Limits::depth(6), &Progress::default(), |_deeper| {});
//! assert_eq!(analysis.lines.len(), 3);
//! assert_eq!(analysis.explanation.terms.values().sum::<i32>(), analysis.explanation.total);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod report;
mod searcher;

pub use assay_engine::{
    Analysis, Castling, CastlingError, Clock, Engine, Explanation, GameState, IllegalMove, Limits,
    Line, Parameter, Scheme, Score, SearchParameters, SearchReport, Settings, SettingsError, Sides,
    Term, UnsupportedVariant, Variation, Weights, WeightsError, WinDrawLoss, serve_uci,
};
use assay_notation::{Game, NodeId};
pub use report::{EvalReport, Evaluation};
pub use searcher::Searcher;
use shakmaty::variant::VariantPosition;

/// The engine's state at a node of a game that was read, with the repetitions and castling
/// that led there.
pub fn game_state(
    game: &Game<VariantPosition>,
    node: NodeId,
) -> Result<GameState, UnsupportedVariant> {
    let mut state = GameState::new(game.start().clone())?;
    for &node in &game.path_to(node)[1..] {
        follow(&mut state, game, node)?;
    }
    Ok(state)
}

/// Moves `state` on from the parent of `node` to `node`.
pub(crate) fn follow(
    state: &mut GameState,
    game: &Game<VariantPosition>,
    node: NodeId,
) -> Result<(), UnsupportedVariant> {
    let followed = match game[node].played() {
        Some(played) => state.play(played),
        None => state.pass(),
    };
    if followed.is_err() {
        // Only a game built by hand can hold such a move. Its positions are still the truth.
        *state = GameState::new(game[node].position().clone())?;
    }
    Ok(())
}
