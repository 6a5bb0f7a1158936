//! When the result of a game is certain.

use assay_core::Progress;
use assay_engine::GameState;
use assay_tables::{Tables, Value};
use shakmaty::variant::VariantPosition;
use shakmaty::{Color, Position};

use crate::ArenaError;

/// The winner, if there is one, and the reason. `None` while the game goes on.
pub(crate) fn game_over(game: &GameState) -> Option<(Option<Color>, &'static str)> {
    let position = game.position();
    let last_mover = Some(!position.turn());
    if position.is_variant_end() {
        Some((last_mover, "the king exploded"))
    } else if position.legal_moves().is_empty() {
        Some(if position.is_check() { (last_mover, "checkmate") } else { (None, "stalemate") })
    } else if position.is_insufficient_material() {
        Some((None, "insufficient material"))
    } else if position.halfmoves() >= 100 {
        Some((None, "the fifty-move rule"))
    } else if game.occurrences() >= 3 {
        Some((None, "threefold repetition"))
    } else {
        None
    }
}

/// The position's value for its mover, if it is one of chess within the range of the tables.
pub(crate) fn exact_value(
    tables: &Tables,
    game: &GameState,
    progress: &Progress,
) -> Result<Option<Value>, ArenaError> {
    match game.position() {
        VariantPosition::Chess(position) if tables.covers(position) => {
            Ok(Some(tables.probe(position, progress)?))
        }
        _ => Ok(None),
    }
}
