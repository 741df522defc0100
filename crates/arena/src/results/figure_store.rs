use std::collections::BTreeMap;
use std::io::{self, Read, Seek, SeekFrom, Write};

use tempfile::SpooledTempFile;

use crate::ArenaError;
use crate::stats::Millionths;

const GAMES_A_PAGE: u64 = 256;
/// The bytes of pages that stay in memory. Past that they all go to a temporary file.
const MOST_IN_MEMORY: usize = 256 << 10;
/// Stands for a game whose figure is not known.
const UNKNOWN: i32 = i32::MIN;

type Page = [[u8; 4]; GAMES_A_PAGE as usize];

/// Each bot's luck by game number, or in an exam its cost. Two bots' games of one board may lie any distance apart in the
/// logs, so it is all kept, but not in memory.
pub struct FigureStore {
    file: SpooledTempFile,
    /// Where in the file each page is, by its bot and its number.
    offsets: BTreeMap<(usize, u64), u64>,
    /// The page that each bot used last.
    open: BTreeMap<usize, OpenPage>,
}

struct OpenPage {
    number: u64,
    page: Box<Page>,
    is_changed: bool,
}

impl Default for FigureStore {
    fn default() -> Self {
        Self {
            file: SpooledTempFile::new(MOST_IN_MEMORY),
            offsets: BTreeMap::new(),
            open: BTreeMap::new(),
        }
    }
}

impl FigureStore {
    pub fn insert(&mut self, bot: usize, game: u64, figure: Millionths) -> Result<(), ArenaError> {
        let open = self.turn_to(bot, game)?;
        open.page[(game % GAMES_A_PAGE) as usize] = figure.0.to_ne_bytes();
        open.is_changed = true;
        Ok(())
    }

    pub fn get(&mut self, bot: usize, game: u64) -> Result<Option<Millionths>, ArenaError> {
        if self.open.is_empty() {
            return Ok(None);
        }
        let bytes = self.turn_to(bot, game)?.page[(game % GAMES_A_PAGE) as usize];
        Ok(Some(Millionths(i32::from_ne_bytes(bytes))).filter(|figure| figure.0 != UNKNOWN))
    }

    fn turn_to(&mut self, bot: usize, game: u64) -> Result<&mut OpenPage, ArenaError> {
        let number = game / GAMES_A_PAGE;
        if self.open.get(&bot).is_none_or(|open| open.number != number) {
            let turned = self.put_away(bot).and_then(|()| self.fetch(bot, number));
            let failed = ArenaError::cannot("keep the games' figures in a temporary file");
            self.open.insert(bot, turned.map_err(failed)?);
        }
        Ok(self.open.get_mut(&bot).expect("the page was just opened"))
    }

    fn put_away(&mut self, bot: usize) -> io::Result<()> {
        let Some(open) = self.open.get(&bot).filter(|open| open.is_changed) else {
            return Ok(());
        };
        let end = (self.offsets.len() * size_of::<Page>()) as u64;
        let offset = *self.offsets.entry((bot, open.number)).or_insert(end);
        self.file.seek(SeekFrom::Start(offset))?;
        self.file.write_all(open.page.as_flattened())
    }

    fn fetch(&mut self, bot: usize, number: u64) -> io::Result<OpenPage> {
        let mut page: Box<Page> = Box::new([UNKNOWN.to_ne_bytes(); _]);
        if let Some(&offset) = self.offsets.get(&(bot, number)) {
            self.file.seek(SeekFrom::Start(offset))?;
            self.file.read_exact(page.as_flattened_mut())?;
        }
        Ok(OpenPage {
            number,
            page,
            is_changed: false,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn luck_comes_back_from_the_file_whatever_the_order_in_which_it_came() {
        let mut luck_store = FigureStore::default();
        let luck = |bot: usize, game: u64| Millionths(game as i32 * (1 - 2 * bot as i32));
        let shards = (0..3).flat_map(|shard| (shard..100_000).step_by(4));
        for (bot, game) in shards.flat_map(|game| [(0, game), (1, game)]) {
            luck_store.insert(bot, game, luck(bot, game)).unwrap();
        }
        assert!(luck_store.file.is_rolled());
        for (bot, game) in (0..100_000).flat_map(|game| [(0, game), (1, game)]) {
            let expected = (game % 4 < 3).then(|| luck(bot, game));
            assert_eq!(luck_store.get(bot, game).unwrap(), expected);
        }
        assert_eq!(luck_store.get(2, 1).unwrap(), None);
    }
}
