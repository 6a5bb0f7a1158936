//! What must hold for any bytes at all. The fuzz targets use this file too.

use std::io::{self, Cursor, Read};

use assay_notation::{Error, Game, Notation, Reader, Record, Source, Tokens, VariantName};
use shakmaty::variant::VariantPosition;

/// Tokens come in order, and none is empty.
pub fn tokens_advance(bytes: &[u8]) {
    let mut tokens = Tokens::new(bytes);
    let mut end = 0;
    while tokens.next().is_some() {
        assert!(end <= tokens.span().start && !tokens.span().is_empty());
        end = tokens.span().end;
    }
}

/// Records are numbered without gaps, messages are safe to print, and a game survives writing.
pub fn reads_soundly(bytes: &[u8], variant: VariantName) {
    let mut index = 0;
    for record in Reader::from_slice("input", bytes).variant(variant) {
        // Twins share their entry's number.
        let own = record.as_ref().map_or_else(|error| error.place().index, Record::index);
        let may_be_twin = record.as_ref().map_or(true, |it| it.tags().get("Twin").is_some());
        index += u64::from(!(may_be_twin && own == index && index > 0));

        if let Ok(record) = &record {
            assert_eq!(record.index(), index);
            if let Ok(diagram) = record.diagram() {
                let again = only_record(&diagram.fen(), diagram.rules.variant).diagram().unwrap();
                assert_eq!(again.setup.board, diagram.setup.board);
            }
        }
        match record.and_then(|record| record.resolve()) {
            Ok(game) => survives_writing(&game),
            Err(error) => {
                assert!([0, index].contains(&error.place().index));
                assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}

fn only_record(text: &str, variant: VariantName) -> Record {
    let mut records: Vec<_> = Reader::from_text("output", text).variant(variant).collect();
    assert_eq!(records.len(), 1, "{text}");
    records.remove(0).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn survives_writing(game: &Game<VariantPosition>) {
    let text = game.to_string();
    assert!(!text.contains(|c: char| c.is_control() && c != '\n'));
    let again = only_record(&text, VariantName::Standard).resolve::<VariantPosition>();
    let again = again.unwrap_or_else(|error| panic!("{error}\n{text}"));
    let tree = |game: &Game<VariantPosition>| {
        let nodes = game.nodes().map(|id| &game[id]);
        let mut nodes: Vec<_> = nodes
            .map(|node| {
                format!(
                    "{} {:?} {:?} {}",
                    node.ply(),
                    node.played(),
                    node.nags,
                    node.children().len()
                )
            })
            .collect();
        nodes.sort();
        nodes
    };
    assert_eq!(tree(&again), tree(game), "{text}");
    let final_fen = |game: &Game<VariantPosition>| game[game.end()].position().write_position();
    assert_eq!(final_fen(&again), final_fen(game), "{text}");
    assert_eq!(again.result, game.result, "{text}");
}

/// A stream that gives at most so many bytes a read.
pub struct Trickle(pub Cursor<Vec<u8>>, pub usize);

impl Read for Trickle {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = buffer.len().min(self.1);
        self.0.read(&mut buffer[..len])
    }
}

/// How a stream is cut into reads changes nothing.
pub fn ignores_read_sizes(bytes: &[u8], size: usize) {
    let outcome = |size| -> Result<Vec<String>, Error> {
        let source = Source::new("input", Trickle(Cursor::new(bytes.to_vec()), size))?;
        let describe = |record: Result<Record, Error>| match record {
            Ok(record) => format!(
                "{} {:?} {:?}",
                record.place(),
                record.tags(),
                record.tokens().collect::<Vec<_>>()
            ),
            Err(error) => format!("{} {:?}", error.place(), error.kind()),
        };
        Ok(Reader::new(source).map(describe).collect())
    };
    assert_eq!(outcome(size), outcome(usize::MAX));
}
