//! The terms of the model. A new one is a line in [`DEFINITIONS`], and a function if it needs one.

use std::cell::OnceCell;
use std::fmt;

use assay_force::{NetForce, net_force};
use assay_notation::VariantName;
use serde::{Deserialize, Serialize};
use shakmaty::Role::{Bishop, King, Knight, Pawn, Queen, Rook};
use shakmaty::variant::Variant;
use shakmaty::{Bitboard, CastlingSide, Color, Rank, Role};
use ts_rs::TS;

use crate::BadSetting;
use crate::diagram::Diagram;

/// One column of the model: a number for each position, White's count less Black's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, TS)]
#[serde(into = "String", try_from = "String")]
#[ts(rename = "FitTerm", type = "string")]
pub struct Term(u8);

struct Definition {
    group: &'static str,
    name: &'static str,
    title: &'static str,
    value: fn(&TermInput<'_>) -> i32,
}

const fn term(
    group: &'static str,
    name: &'static str,
    title: &'static str,
    value: fn(&TermInput<'_>) -> i32,
) -> Definition {
    Definition { group, name, title, value }
}

#[rustfmt::skip]
static DEFINITIONS: &[Definition] = &[
    term("", "tempo", "Having White", |_| 1),
    term("", "elo", "One rating point", |s| s.rating_lead),
    term("material", "pawn", "Pawn", |s| s.material(Pawn)),
    term("material", "knight", "Knight", |s| s.material(Knight)),
    term("material", "bishop", "Bishop", |s| s.material(Bishop)),
    term("material", "rook", "Rook", |s| s.material(Rook)),
    term("material", "queen", "Queen", |s| s.material(Queen)),
    term("king", "king", "King", |s| s.material(King)),
    term("pocket", "pocket_pawn", "Pawn in hand", |s| s.pocket(Pawn)),
    term("pocket", "pocket_knight", "Knight in hand", |s| s.pocket(Knight)),
    term("pocket", "pocket_bishop", "Bishop in hand", |s| s.pocket(Bishop)),
    term("pocket", "pocket_rook", "Rook in hand", |s| s.pocket(Rook)),
    term("pocket", "pocket_queen", "Queen in hand", |s| s.pocket(Queen)),
    term("passed", "passed_234", "Passed, ranks 2-4", |s| s.passed(2, 4)),
    term("passed", "passed_5", "Passed, rank 5", |s| s.passed(5, 5)),
    term("passed", "passed_6", "Passed, rank 6", |s| s.passed(6, 6)),
    term("passed", "passed_7", "Passed, rank 7", |s| s.passed(7, 7)),
    term("bishop_pair", "bishop_pair", "Bishop pair", |s| s.bishop_pair()),
    term("force", "force_total", "Net force", |s| s.force(|f| f.total)),
    term("force", "force_white_king", "Force at White's king", |s| s.force(|f| f.around_king.white)),
    term("force", "force_black_king", "Force at Black's king", |s| s.force(|f| f.around_king.black)),
    term("castling", "kingside_right", "Only O-O left", |s| s.castling(Castling::Kingside, true)),
    term("castling", "queenside_right", "Only O-O-O left", |s| s.castling(Castling::Queenside, true)),
    term("castling", "castled", "Castled", |s| s.castling(Castling::Castled, true)),
    term("castling", "forfeited", "Forfeited", |s| s.castling(Castling::Forfeited, true)),
    term("castling", "kingside_right_no_queen", "Only O-O left, no queen", |s| s.castling(Castling::Kingside, false)),
    term("castling", "queenside_right_no_queen", "Only O-O-O left, no queen", |s| s.castling(Castling::Queenside, false)),
    term("castling", "castled_no_queen", "Castled, no queen", |s| s.castling(Castling::Castled, false)),
    term("castling", "forfeited_no_queen", "Forfeited, no queen", |s| s.castling(Castling::Forfeited, false)),
    term("to_move", "to_move", "Having the move", |s| s.diagram.turn.fold_wb(1, -1)),
    term("pawn_ranks", "pawn_rank_3", "Pawn on rank 3", |s| s.pawns_on(Rank::Third)),
    term("pawn_ranks", "pawn_rank_4", "Pawn on rank 4", |s| s.pawns_on(Rank::Fourth)),
    term("pawn_ranks", "pawn_rank_5", "Pawn on rank 5", |s| s.pawns_on(Rank::Fifth)),
    term("pawn_ranks", "pawn_rank_6", "Pawn on rank 6", |s| s.pawns_on(Rank::Sixth)),
    term("pawn_ranks", "pawn_rank_7", "Pawn on rank 7", |s| s.pawns_on(Rank::Seventh)),
];

/// Rows hold whole numbers. Every 1/V of the force metric is a whole number of these parts.
const FORCE_PARTS: f64 = 90.0;

impl Term {
    /// The constant 1: what it is worth to have White.
    pub const TEMPO: Self = Self(0);
    /// White's rating less Black's.
    pub const ELO: Self = Self(1);
    /// Pawns on the board, the measure of pawn units.
    pub const PAWN: Self = Self(2);

    /// The terms that the name `all` stands for, in the order of results.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::every().filter(|term| !term.is_on_request())
    }

    /// Those, and then the terms that are taken only where they are [named](Self::named).
    pub fn every() -> impl Iterator<Item = Self> {
        (0..DEFINITIONS.len() as u8).map(Self)
    }

    /// The terms that a name stands for: those of a group such as `material`, one term, or `all`.
    ///
    /// `all` leaves out `to_move` and `pawn_ranks`, which change what other terms mean.
    pub fn named(text: &str) -> Result<Vec<Self>, BadSetting> {
        let name = text.trim().to_ascii_lowercase().replace('-', "_");
        let meant = |term: &Self| match name.as_str() {
            "all" => !term.is_on_request(),
            name => name == term.group() || name == term.name(),
        };
        let terms: Vec<_> = Self::every().filter(meant).collect();
        if terms.is_empty() || name.is_empty() {
            let mut groups: Vec<_> = Self::every().skip(2).map(Self::group).collect();
            groups.dedup();
            let expected = format!("{}, all, or one term such as queen", groups.join(", "));
            return Err(BadSetting::new(text, "a term", expected));
        }
        Ok(terms)
    }

    /// Whether it is taken only where it is named. Such a term needs only the board and the side
    /// to move, so that any extract can give it.
    pub(crate) fn is_on_request(self) -> bool {
        matches!(self.group(), "to_move" | "pawn_ranks")
    }

    /// The men of a variant: material, with the king in Antichess and the pocket in Crazyhouse.
    pub(crate) fn usual(variant: VariantName) -> impl Iterator<Item = Self> {
        Self::every().filter(move |term| match term.group() {
            "material" => true,
            "king" => variant == VariantName::Antichess,
            "pocket" => variant == VariantName::Crazyhouse,
            _ => false,
        })
    }

    /// The name in flags, JSON and extracts.
    pub fn name(self) -> &'static str {
        self.definition().name
    }

    /// The name for people.
    pub fn title(self) -> &'static str {
        self.definition().title
    }

    /// The name that selects it together with its kin; empty for the tempo and the ratings.
    pub fn group(self) -> &'static str {
        self.definition().group
    }

    /// Its index in [`Self::every`].
    pub(crate) fn place(self) -> usize {
        self.0.into()
    }

    /// What 1 in a row stands for.
    pub(crate) fn unit(self) -> f64 {
        if self.group() == "force" { 1.0 / FORCE_PARTS } else { 1.0 }
    }

    pub(crate) fn value(self, input: &TermInput<'_>) -> i16 {
        (self.definition().value)(input) as i16
    }

    fn definition(self) -> &'static Definition {
        &DEFINITIONS[self.place()]
    }
}

impl fmt::Display for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Debug for Term {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl From<Term> for String {
    fn from(term: Term) -> Self {
        term.to_string()
    }
}

impl TryFrom<String> for Term {
    type Error = BadSetting;

    fn try_from(name: String) -> Result<Self, BadSetting> {
        let term = Self::every().find(|term| term.name() == name);
        term.ok_or_else(|| BadSetting::new(&name, "a term", "a name such as queen or passed_7"))
    }
}

/// A side's state. Terms measure the others against `Both`, in which every game starts.
#[derive(PartialEq, Clone, Copy)]
enum Castling {
    Both,
    Kingside,
    Queenside,
    Castled,
    Forfeited,
}

/// What a term may look at.
pub(crate) struct TermInput<'a> {
    diagram: &'a Diagram,
    rules: Variant,
    rating_lead: i32,
    force: OnceCell<NetForce>,
}

impl<'a> TermInput<'a> {
    pub fn new(diagram: &'a Diagram, rules: Variant, rating_lead: i32) -> Self {
        Self { diagram, rules, rating_lead, force: OnceCell::new() }
    }

    fn material(&self, role: Role) -> i32 {
        lead(|color| self.diagram.men(color, role).count())
    }

    fn pocket(&self, role: Role) -> i32 {
        self.diagram.pockets[role as usize - 1].into()
    }

    /// Pawns on a rank that is counted from their own side.
    fn pawns_on(&self, rank: Rank) -> i32 {
        lead(|color| (self.diagram.men(color, Pawn) & color.relative_rank(rank)).count())
    }

    /// Pawns with no enemy pawn ahead on their own or a neighbouring file, between two ranks
    /// counted from their own side.
    fn passed(&self, lowest: u32, highest: u32) -> i32 {
        let ranks = Bitboard(!0 << (8 * (lowest - 1)) & !0 >> (8 * (8 - highest)));
        lead(|color| {
            let upright = |set: Bitboard| color.fold_wb(set, set.flip_vertical());
            let mut guarded = upright(self.diagram.men(!color, Pawn)).0 >> 8;
            for shift in [8, 16, 32] {
                guarded |= guarded >> shift;
            }
            const A_FILE: u64 = 0x0101_0101_0101_0101;
            guarded |= (guarded & !A_FILE) >> 1 | (guarded << 1) & !A_FILE;
            (upright(self.diagram.men(color, Pawn)) & ranks).without(guarded).count()
        })
    }

    fn bishop_pair(&self) -> i32 {
        lead(|color| {
            let bishops = self.diagram.men(color, Bishop);
            let shades = [Bitboard::LIGHT_SQUARES, Bitboard::DARK_SQUARES];
            shades.into_iter().all(|shade| bishops.intersects(shade)).into()
        })
    }

    fn force(&self, part: fn(&NetForce) -> f64) -> i32 {
        let force = self.force.get_or_init(|| net_force(&self.diagram.board(), self.rules));
        (part(force) * FORCE_PARTS).round() as i32
    }

    fn castling(&self, wanted: Castling, enemy_queen: bool) -> i32 {
        lead(|color| {
            let holds = |wing| self.diagram.castling_rook(color, wing).is_some();
            let state = match (holds(CastlingSide::KingSide), holds(CastlingSide::QueenSide)) {
                (true, true) => Castling::Both,
                (true, false) => Castling::Kingside,
                (false, true) => Castling::Queenside,
                _ if self.diagram.castled[color] => Castling::Castled,
                _ => Castling::Forfeited,
            };
            (state == wanted && self.diagram.men(!color, Queen).any() == enemy_queen).into()
        })
    }
}

fn lead(count: impl Fn(Color) -> usize) -> i32 {
    count(Color::White) as i32 - count(Color::Black) as i32
}
