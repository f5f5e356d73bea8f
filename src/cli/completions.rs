//! `posgame completions`.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::arguments::Cli;
use crate::PlayerList;
use crate::game::{CLASSICS, GOALS};
use crate::graphs::{Format, GENERATORS};

/// Bash splits words at colons. After one it is to offer files, as for `copy:FILE`, and to put no space there.
const COLONS: &str = r#"
_posgame_colons() {
    [[ ${COMP_LINE:0:COMP_POINT} == *:"$2" ]] || _posgame "$@"
    [[ ${COMPREPLY-} != *: ]] || compopt -o nospace
}
complete -F _posgame_colons -o bashdefault -o default posgame
"#;

pub fn script(shell: Shell) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut with_words(Cli::command(), shell), "posgame", &mut script);
    if shell == Shell::Bash {
        script.extend(COLONS.bytes());
    }
    script
}

fn with_words(command: Command, shell: Shell) -> Command {
    command.mut_args(|flag| offer(flag, shell)).mut_subcommands(|command| with_words(command, shell))
}

/// Lists the words of a flag that also takes others, and so cannot list them when it is parsed.
fn offer(flag: Arg, shell: Shell) -> Arg {
    let forms: Vec<&str> = match flag.get_value_names().map_or("", |names| names[0].as_str()) {
        "GOAL" => GOALS.into(),
        "PLAYER" => PlayerList::default().players.iter().map(|player| player.name).collect(),
        "GRAPH_FORMAT" => Format::ALL.map(Format::name).into(),
        // Only bash turns to files where no word fits.
        "GRAPH" if shell == Shell::Bash => GENERATORS.map(|(form, _)| form).into(),
        "GAME" if shell == Shell::Bash => CLASSICS.map(|classic| classic.usage).into(),
        "GRAPH" | "GAME" | "RECORD[:PLY]" | "FILE" | "DIR" => return flag.value_hint(ValueHint::FilePath),
        _ => return flag,
    };
    let mut words = Vec::from_iter(forms.iter().filter_map(|form| form.split_inclusive(':').next()));
    words.dedup();
    flag.value_parser(PossibleValuesParser::new(words))
}
