//! The `.pg` format of the QBF encoders for positional games. Black is Maker or Red.

use std::sync::Arc;

use posgame_graphs::{Edge, Labels, Vertex, check_name, quote};
use rustc_hash::FxHashMap;

use super::Fault;
use crate::cells::check_size;
use crate::{Connection, Game, Goal, Hypergraph, Rules, Schedule, Side, Stones};

/// The sections of every dialect. The last two and `firstmoves` are hints for encoders, which change no game.
const COMMON: &str = "version positions times blackturns blackinitials whiteinitials firstmoves blackwins \
                      whitewins distances unreachablepairs";
const CONNECTION: &str = "neighbours startboarder endboarder edges source target";

/// A line with words on it, and its number.
type Row<'a> = (usize, Vec<&'a str>);

/// The line that opens each section, and its rows.
struct Sections<'a>(FxHashMap<&'static str, (usize, Vec<Row<'a>>)>);

/// The names that a section declares, numbered in order.
struct Names<'a> {
    section: &'static str,
    numbers: FxHashMap<&'a str, Vertex>,
}

/// Whether `text` has the one section that no game can do without.
pub fn is_likely(text: &str) -> bool {
    text.lines().any(|line| line.trim().eq_ignore_ascii_case("#positions"))
}

/// The game in `text`, and the names of its cells.
pub fn read(text: &str) -> Result<(Game, Labels), Fault> {
    let file = Sections::read(text)?;
    if let Some((line, version)) = file.words("version").find(|&(_, version)| version != "1.0") {
        return Err(Fault::at(line, format!("version {} is unknown; only 1.0 is read", quote(version))));
    }
    let mut cells = file.declare("positions")?;
    let labels = Labels::names(file.words("positions").map(|(_, name)| name.into()));
    let stones = file.stones(&cells)?;
    let (goal, rules) = if CONNECTION.split(' ').any(|section| file.0.contains_key(section)) {
        (Goal::Connection(Arc::new(file.connection(&mut cells, stones)?)), Rules::MakerBreaker)
    } else if !file.0.contains_key("blackwins") {
        return Err(Fault::whole(
            "it has neither #blackwins nor the sections of a connection game; is it cut short?",
        ));
    } else {
        let [black, white] = [file.sets("blackwins", &cells)?, file.sets("whitewins", &cells)?];
        let white = Some(white).filter(|sets| !sets.is_empty());
        let rules = if white.is_some() { Rules::Strong } else { Rules::MakerBreaker };
        (Goal::Sets(Arc::new(Hypergraph::with(stones, black, white))), rules)
    };
    file.check_hints(&cells)?;
    Ok((Game { schedule: file.schedule()?, ..Game::of_cells(goal, rules) }, labels))
}

impl<'a> Sections<'a> {
    fn read(text: &'a str) -> Result<Self, Fault> {
        let lines = (1..).zip(text.lines().map(|line| line.split('%').next().unwrap_or("").trim()));
        lines.clone().try_for_each(|(line, text)| refuse_other_dialects(line, text))?;
        let (mut sections, mut open) = (FxHashMap::default(), None);
        for (line, text) in lines {
            let mut words = text.split_whitespace().peekable();
            if let Some(word) = words.next_if(|word| word.starts_with('#')) {
                let mut keywords = COMMON.split(' ').chain(CONNECTION.split(' '));
                let keyword = keywords.find(|keyword| keyword.eq_ignore_ascii_case(&word[1..]));
                let unknown =
                    || Fault::at(line, format!("{} is no section; a comment starts with %", quote(word)));
                let keyword = keyword.ok_or_else(unknown)?;
                if let Some((first, _)) = sections.insert(keyword, (line, Vec::new())) {
                    return Err(Fault::at(line, format!("#{keyword} was already opened on line {first}")));
                }
                open = Some(keyword);
            }
            if let Some(&word) = words.peek() {
                let stray = || format!("{} stands before any section; a comment starts with %", quote(word));
                let section = open.and_then(|keyword| sections.get_mut(keyword));
                section.ok_or_else(|| Fault::at(line, stray()))?.1.push((line, words.collect()));
            }
        }
        open.map(|_| Self(sections)).ok_or_else(|| Fault::whole("there is no game in it"))
    }

    fn rows(&self, section: &str) -> &[Row<'a>] {
        self.0.get(section).map_or(&[], |(_, rows)| rows)
    }

    fn words(&self, section: &str) -> impl Iterator<Item = (usize, &'a str)> {
        self.rows(section).iter().flat_map(placed)
    }

    fn declare(&self, section: &'static str) -> Result<Names<'a>, Fault> {
        let mut names = Names { section, numbers: FxHashMap::default() };
        self.words(section).try_for_each(|word| names.add(word))?;
        Ok(names)
    }

    fn schedule(&self) -> Result<Schedule, Fault> {
        if let Some((line, name)) = self.words("times").find(|(_, name)| name.contains([',', ';'])) {
            return Err(Fault::at(
                line,
                format!("{} would be one ply; put only spaces between names", quote(name)),
            ));
        }
        let times = self.declare("times")?;
        self.declare("blackturns")?;
        let mut plies = vec![Side::Breaker; times.numbers.len()];
        times.all(self.words("blackturns"))?.into_iter().for_each(|ply| plies[ply as usize] = Side::Maker);
        Ok(Schedule::listed(&plies))
    }

    /// A row that is no hint would be lost without a word, as when the heading of the next section is missing.
    fn check_hints(&self, cells: &Names) -> Result<(), Fault> {
        cells.all(self.words("firstmoves").chain(self.words("unreachablepairs")))?;
        for (line, words) in self.rows("distances") {
            cells.find((*line, words[0]))?;
            if let Some(word) = words[1..].iter().find(|word| word.parse::<i64>().is_err()) {
                return Err(Fault::at(*line, format!("{} is no distance", quote(word))));
            }
        }
        match self.rows("unreachablepairs").iter().find(|(_, words)| words.len() != 2) {
            Some((line, _)) => Err(Fault::at(*line, "an unreachable pair is two names")),
            None => Ok(()),
        }
    }

    fn stones(&self, cells: &Names) -> Result<Stones, Fault> {
        let mut stones = vec![None; cells.numbers.len()];
        for (side, section) in Side::BOTH.into_iter().zip(["blackinitials", "whiteinitials"]) {
            for (line, name) in self.words(section) {
                if stones[cells.find((line, name))? as usize].replace(side) == Some(!side) {
                    return Err(Fault::at(line, format!("both sides have a stone on {}", quote(name))));
                }
            }
        }
        Ok(stones)
    }

    fn sets(&self, section: &str, cells: &Names) -> Result<Vec<Vec<Vertex>>, Fault> {
        check_size(0, self.words(section).count()).map_err(Fault::whole)?;
        self.rows(section).iter().map(|row| cells.all(placed(row))).collect()
    }

    fn connection(&self, cells: &mut Names<'a>, stones: Stones) -> Result<Connection, Fault> {
        if let Some((line, _)) = self.words("blackwins").chain(self.words("whitewins")).next() {
            return Err(Fault::at(line, "a connection game cannot also list winning sets"));
        }
        let mut edges = Vec::new();
        for set in self.sets("neighbours", cells)? {
            edges.extend(set[1..].iter().map(|&v| Edge::new(set[0], v)));
        }
        let [start, end] = ["startboarder", "endboarder"].map(|section| cells.all(self.words(section)));
        for (terminal, (border, section)) in
            (stones.len()..).zip([("startboarder", "source"), ("endboarder", "target")])
        {
            match Vec::from_iter(self.words(section))[..] {
                [] if self.0.contains_key(border) => {}
                [] => {
                    return Err(Fault::whole(format!(
                        "a connection game needs #{border} or a name under #{section}"
                    )));
                }
                [(line, name)] if cells.numbers.insert(name, terminal as Vertex).is_some() => {
                    return Err(Fault::at(
                        line,
                        format!("the {section} {} needs a name of its own", quote(name)),
                    ));
                }
                [_] => {}
                [_, (line, _), ..] => return Err(Fault::at(line, format!("#{section} holds only one name"))),
            }
        }
        for (pair, (line, _)) in self.sets("edges", cells)?.into_iter().zip(self.rows("edges")) {
            let pair: [Vertex; 2] = pair.try_into().map_err(|_| Fault::at(*line, "an edge is two names"))?;
            edges.push(pair.into());
        }
        Ok(Connection::new(stones, edges, [start?, end?]))
    }
}

fn placed<'a>((line, words): &Row<'a>) -> impl Iterator<Item = (usize, &'a str)> {
    words.iter().map(|&word| (*line, word))
}

/// Other languages share the file ending, and would be refused for some other section first.
fn refuse_other_dialects(line: usize, text: &str) -> Result<(), Fault> {
    let is = |keyword: &str| text.eq_ignore_ascii_case(keyword);
    let dialect = match () {
        () if is("#blackgoal") || is("#whitegoal") => "the shape dialect",
        () if is("#boardsize") => "Q-sage's grid language",
        () => return Ok(()),
    };
    let instead = "list the sets under #blackwins, or name a polyomino: game";
    Err(Fault::at(line, format!("{text} belongs to {dialect}, which is not read; {instead}")))
}

impl<'a> Names<'a> {
    fn add(&mut self, (line, name): (usize, &'a str)) -> Result<(), Fault> {
        let count = self.numbers.len();
        check_name(name).and_then(|()| check_size(count + 1, 0)).map_err(|cause| Fault::at(line, cause))?;
        match self.numbers.insert(name, count as Vertex) {
            Some(_) => {
                Err(Fault::at(line, format!("{} is listed twice under #{}", quote(name), self.section)))
            }
            None => Ok(()),
        }
    }

    fn find(&self, (line, name): (usize, &str)) -> Result<Vertex, Fault> {
        let unknown = || Fault::at(line, format!("{} is not listed under #{}", quote(name), self.section));
        self.numbers.get(name).copied().ok_or_else(unknown)
    }

    fn all<'b>(&self, words: impl Iterator<Item = (usize, &'b str)>) -> Result<Vec<Vertex>, Fault> {
        words.map(|word| self.find(word)).collect()
    }
}
