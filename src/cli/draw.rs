//! `posgame draw`.

use std::io::Write;
use std::num::NonZeroU16;
use std::path::{Path, PathBuf};

use crate::game::Classic;
use crate::{Drawing, Error, Subject, record_file};
use clap::{Args, ValueEnum};

use super::arguments::OneGame;
use super::values::one_of;
use super::{Status, print_bytes};

#[derive(Args)]
#[command(mut_arg("goal", |goal| goal.required_unless_present("board")))]
pub struct Draw {
    /// Where to write the picture [default: standard output]
    #[arg(long, short, visible_alias = "out", value_name = "FILE")]
    output: Option<PathBuf>,
    /// The picture's language [default: by the ending of FILE, or svg]
    #[arg(long)]
    format: Option<Format>,
    /// What to draw [default: the board, or the curves if it is too large]
    #[arg(long, value_name = "SUBJECT", value_parser = one_of([Subject::Board, Subject::Target, Subject::Curves]))]
    show: Option<Subject>,
    /// Further claims in order of play, such as 3-7 or b2
    #[arg(long, value_name = "CLAIM", num_args = 1..)]
    claims: Vec<String>,
    /// Leave the claims unnumbered
    #[arg(long)]
    no_numbers: bool,
    /// Leave out the key to the marks
    #[arg(long)]
    no_legend: bool,
    /// Leave the vertices unnamed
    #[arg(long)]
    no_labels: bool,
    /// The picture's width [default: up to 340 in TikZ]
    #[arg(long, value_name = "POINTS")]
    width: Option<NonZeroU16>,
    /// Order the vertices along the winning set, or else Maker's edges
    #[arg(long)]
    untangle: bool,
    /// Mark the traps, imports and cliques of the record's strategy
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    game: OneGame,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    /// An SVG document
    Svg,
    /// A tikzpicture, to \input
    Tikz,
    /// A whole LaTeX document around it
    Latex,
}

impl Draw {
    pub fn run(mut self) -> Result<Status, Error> {
        if self.game.game.word.as_deref().is_some_and(names_a_record) {
            self.game.from = self.game.game.word.take();
        }
        let by_ending = || match self.output.as_deref().and_then(ending).as_deref() {
            None | Some("svg") => Ok(Format::Svg),
            Some("tex" | "tikz" | "pgf") => Ok(Format::Tikz),
            Some("pdf") => Err(Error::Draw(
                "for a PDF, write a .tex file with --format latex and run pdflatex on it".into(),
            )),
            Some(other) => Err(Error::Draw(format!("the formats are SVG and TikZ, and .{other} is neither"))),
        };
        let format = self.format.map_or_else(by_ending, Ok)?;
        let Self { show: subject, no_numbers, no_legend, no_labels, width, untangle, explain, .. } = self;
        let (numbers, legend, labels) = (!no_numbers, !no_legend, !no_labels);
        let claims = Vec::from_iter(self.claims.iter().map(String::as_str));
        let scene = Drawing { subject, numbers, legend, labels, width, untangle, explain }
            .of_start(&self.game.start(), &claims)?;
        let text = match format {
            Format::Svg => scene.svg().to_string(),
            Format::Tikz => scene.tikz().to_string(),
            Format::Latex => format!(
                "\\documentclass{{article}}\n\\usepackage{{tikz}}\n\\pagestyle{{empty}}\n\\begin{{document}}\n\
                 \\centering\n{}\\end{{document}}\n",
                scene.tikz()
            ),
        };
        let Some(path) = self.output.filter(|path| path != "-") else {
            return Ok(print_bytes(text.as_bytes()));
        };
        record_file::write_with(&path, |out| out.write_all(text.as_bytes()).map(|()| true))?;
        Ok(Status::Answer)
    }
}

fn ending(path: &Path) -> Option<String> {
    Some(path.extension()?.to_string_lossy().to_lowercase())
}

fn names_a_record(word: &str) -> bool {
    let is_game = |part: &str| ["pg", "sets"].iter().any(|ending| part.eq_ignore_ascii_case(ending));
    word != "-" && Classic::named(word).is_none() && !word.split('.').skip(1).any(is_game)
}
