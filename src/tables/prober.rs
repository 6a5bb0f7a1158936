//! Records of chess and of Starchess, probed under one set of drawn positions.

use assay_core::Progress;
use assay_notation::{Record, VariantName, Warning};
use assay_starchess::Starchess;
use assay_study::StudyGame;
use assay_tables::{ChessSp, Probe, Tables};
use shakmaty::{Chess, Color};

use super::ProbeReport;
use crate::Error;
use crate::notation::Plies;

/// The set SP, each of whose members counts in its own game.
pub struct Prober {
    pub(crate) chess: GameProber<Chess>,
    pub(crate) starchess: GameProber<Starchess>,
}

/// The values in one position.
pub struct Probed {
    /// Those in Chess(SP).
    pub report: ProbeReport,
    /// Those with nothing drawn, if anything is.
    pub ordinary: Option<Probe>,
    /// The side to move.
    pub mover: Color,
}

impl Prober {
    /// The empty set. With `mirrors`, each member will bring its symmetric images.
    pub fn new(tables: &Tables, mirrors: bool, progress: &Progress) -> Self {
        Self {
            chess: GameProber::new(tables, mirrors, progress),
            starchess: GameProber::new(tables, mirrors, progress),
        }
    }

    /// Declares these positions of the record's main line drawn, and returns the warnings.
    ///
    /// A set with a member missing would give wrong answers, so an error should end the work.
    pub fn draw(
        &mut self,
        record: &Record,
        plies: Plies,
    ) -> Result<Vec<Warning>, assay_notation::Error> {
        match record.variant() {
            VariantName::Starchess => self.starchess.draw(record, plies),
            _ => self.chess.draw(record, plies),
        }
    }

    /// The values in these positions of the record's main line. `warn` hears of the repairs to the
    /// record before any table is built.
    pub fn probe(
        &mut self,
        record: &Record,
        plies: Plies,
        warn: impl FnOnce(&[Warning]),
    ) -> Result<Vec<Probed>, Error> {
        match record.variant() {
            VariantName::Starchess => self.starchess.probe(record, plies, warn),
            _ => self.chess.probe(record, plies, warn),
        }
    }
}

pub(crate) struct GameProber<G> {
    pub(crate) sp: ChessSp<G>,
    ordinary: ChessSp<G>,
    tables: Tables,
    mirrors: bool,
    has_members: bool,
}

impl<G: StudyGame> GameProber<G> {
    fn new(tables: &Tables, mirrors: bool, progress: &Progress) -> Self {
        let [sp, ordinary] = [(); 2].map(|()| ChessSp::new(tables, progress));
        Self { sp, ordinary, tables: tables.clone(), mirrors, has_members: false }
    }

    fn draw(
        &mut self,
        record: &Record,
        plies: Plies,
    ) -> Result<Vec<Warning>, assay_notation::Error> {
        let game = record.resolve::<G>()?;
        let mut members = plies.positions(record, &game)?;
        members.retain(|&position| self.tables.covers(position));
        for &position in &members {
            if self.mirrors { self.sp.draw_with_images(position) } else { self.sp.draw(position) }
        }
        self.has_members |= !members.is_empty();
        let remark = "this drawn position is out of range, and changes nothing";
        let idle = members.is_empty().then(|| Warning::new(record.place().clone(), remark));
        Ok(game.warnings.iter().cloned().chain(idle).collect())
    }

    fn probe(
        &mut self,
        record: &Record,
        plies: Plies,
        warn: impl FnOnce(&[Warning]),
    ) -> Result<Vec<Probed>, Error> {
        let game = record.resolve::<G>()?;
        warn(&game.warnings);
        let probe = |position: &G| {
            let report = ProbeReport::new(record.index(), self.sp.probe(position)?);
            let ordinary = self.has_members.then(|| self.ordinary.probe(position)).transpose()?;
            Ok(Probed { report, ordinary, mover: position.mover() })
        };
        let probed: Result<_, _> = plies.positions(record, &game)?.into_iter().map(probe).collect();
        probed.map_err(|error| Error::blame(record, error))
    }
}
