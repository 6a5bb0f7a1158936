//! The words for sides and men.

use shakmaty::{Color, Role};

/// `White` or `Black`.
pub fn side_name(color: Color) -> &'static str {
    color.fold_wb("White", "Black")
}

/// The man in lower case, such as `knight`.
pub fn role_name(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}
