//! Classics and the files of games.

use posgame_game::{GameDescription, Goal, InvalidGame, NamedGame, Overrides, Rules, Seat, Side};

fn read(name: &str, text: &str) -> Result<NamedGame, InvalidGame> {
    NamedGame::read(name, text, Overrides::default())
}

/// The winning sets of Maker, by the names of their cells.
fn sets(named: &NamedGame) -> String {
    let Goal::Sets(hypergraph) = &named.game().goal else { panic!("no sets") };
    let show = |set: &Vec<_>| {
        Vec::from_iter(set.iter().map(|&v| named.board().labels.show(v).to_string())).join(" ")
    };
    Vec::from_iter(hypergraph.sets(Side::Maker).iter().map(show)).join("/")
}

#[track_caller]
fn assert_refused(game: Result<NamedGame, InvalidGame>, cause: &str) {
    let message = game.expect_err(cause).to_string();
    assert!(message.contains(cause), "expected `{cause}` in `{message}`");
}

#[test]
fn classics_have_the_known_numbers_of_sets() {
    for (word, count) in [
        ("tic-tac-toe", 8),
        ("cube:3,3", 49),
        ("cube:4,3", 76),
        ("cube:5,4", 888),
        ("cube:7,1", 1),
        ("mnk:15,15,5", 572),
        ("mnk:7,6,4", 69),
        ("mnk:4,2,3", 4),
        ("mnk:3,3,1", 9),
        ("polyomino:fatty,4", 9),
        ("polyomino:tippy,3", 8),
        ("polyomino:.X./xxx,3", 8),
        ("polyomino:L5,5", 64),
        ("polyomino:snaky,9", 320),
        ("polyomino:el,4,3,torus", 48),
        ("polyomino:skinny,4,3,torus", 3),
        ("box:5,3", 5),
    ] {
        assert_eq!(sets(&NamedGame::classic(word).unwrap()).split('/').count(), count, "{word}");
    }
    let [cube, grid] = ["cube:4,2", "mnk:4,4,4"].map(|word| sets(&NamedGame::classic(word).unwrap()));
    assert_eq!(cube, grid);
    assert_eq!(sets(&NamedGame::classic("boxes:1,2").unwrap()), "a1/b1 b2");
}

#[test]
fn the_twelve_pentominoes_have_sixty_three_orientations() {
    let placed = |letter| sets(&NamedGame::classic(&format!("polyomino:{letter}5,7,torus")).unwrap());
    let all: std::collections::HashSet<_> = "FILNPTUVWXYZ"
        .chars()
        .flat_map(|letter| Vec::from_iter(placed(letter).split('/').map(String::from)))
        .collect();
    assert_eq!(all.len(), 63 * 49);
}

#[test]
fn names_give_the_layout() {
    let hex = NamedGame::classic("hex:30,2").unwrap();
    assert_eq!(hex.board().labels.show(57).to_string(), "ab2");
    assert_eq!(
        hex.layout().map(|layout| (layout.coordinates[57].clone(), layout.hexagons)),
        Some((vec![27, 1], true))
    );
    assert_eq!(NamedGame::classic("cube:4,3").unwrap().layout().unwrap().coordinates[27], [3, 2, 1]);
    assert_eq!(read("g.sets", "a1 top").unwrap().layout(), None);
}

#[test]
fn bad_classics_are_refused() {
    for (word, cause) in [
        ("hex", "too few numbers; the form is hex:M[,N]"),
        ("hex:0", "`0` is not a whole number"),
        ("hex:1001", "limit of 1,000,000 cells"),
        ("cube:2,19", "limit of 20,000,000"),
        ("cube:1,1000000", "limit"),
        ("cube:1000000,1000000", "limit"),
        ("mnk:1000,1000,500", "limit"),
        ("tic-tac-toe:3", "too many"),
        ("polyomino:blob,4", "snaky"),
        ("chess", "is not a classic"),
    ] {
        assert_refused(NamedGame::classic(word), cause);
    }
}

#[test]
fn sets_are_read_as_people_type_them() {
    for text in [
        "1 2 10\n2 3\n",
        "# a game\n\n3,2,,\n10, 1, 2 % the long one\n,,\n",
        "{1, 2, 10}, {2, 3}",
        "F = {\n  {1,2,10},\n  {2,3}\n}",
        "[[1, 2, 10],\n [2, 3]]",
        "Winning sets:\nA: 1 2 10\nB = (2; 3)\n",
        "\"1\"\t\"2\"\t\"10\"\n'2'\t'3'\t\"\"\n3 2",
    ] {
        assert_eq!(sets(&read("g.sets", text).unwrap()), "1 2 10/2 3", "{text}");
    }
    assert_eq!(sets(&read("g.sets", "\"(0,1)\", \"New York\", a, 'A'").unwrap()), "(0,1) A New York a");
    for (text, cause) in [
        ("# nothing", "there is no winning set"),
        ("My game\na1 a2\nb1 b2", "line 1: this looks like a title"),
        ("a,b\n1,2\n2,3", "line 1: this looks like a title"),
        ("a1 a2\nA1 b2", "line 2: is `A1` the cell `a1`?"),
        ("1,2\n3,2.0", "line 2: is `2.0` the cell `2`?"),
        ("1 2\n3 3", "line 2: a cell is twice"),
        ("{1 2\n3}", "line 1: a set's bracket is not closed"),
        ("{(0,0), (0,1)}", "a cell or a set"),
        ("[[0,0], [0,1]]\n[[1,0], [1,1]]", "line 2: these brackets"),
        ("New York, Boston", "separated in two ways"),
        ("1,#N/A", "spreadsheet"),
        ("{1}\n{}", "line 2: a set is empty"),
        ("5 3\n1 2 3\n3 4 5\n1 3 5", "line 1: this looks like a count"),
        ("3 5\n0 1\n2 3 4\n0 4", "line 1: this looks like a count"),
        ("3 3\n1 2\n2 3\n1 3", "line 1: this looks like a count"),
        ("# sets\n3\na b\nb c\na c", "line 2: this looks like a"),
        ("5\n3\n1 2\n3 4\n4 5", "line 1: this looks like a count"),
        ("9\n1 2 3\n4 5 6\n1 5 9", "line 1: this looks like a count"),
        ("2\n1 2 3\n3 4 5", "line 1: this looks like a count"),
        (",0,1,2\n0,a,b,c\n1,c,d,e", "line 1: this looks like a header"),
        (",0,1\n0,5,6\n1,6,7", "line 1: this looks like a header"),
        ("0,1,2\na,b,c\nc,d,e", "line 1: this looks like a header"),
        ("1,a,b,c\n2,c,d,e", "the numbers of the rows"),
        ("1,2,NA\n3,4,NA\n1,3,5", "line 1: `NA` looks like a missing value"),
        ("123\n145\n167", "put spaces between its cells"),
        ("caf\u{e9} b\ncafe\u{301} c", "line 2: is "),
    ] {
        assert_refused(read("g.sets", text), cause);
    }
    for text in ["{5 3}\n1 2 3\n3 4 5\n1 3 5", "2 4\n1 2 3\n3 4 5\n1 3 5", "3 4\n1 2\n2 3\n1 4"] {
        assert_eq!(sets(&read("g.sets", text).unwrap()).split('/').count(), 4, "{text}");
    }
    assert_refused(read("graph.txt", "0 1"), "--board");
}

const PG: &str = "% a game\n#Times\nt3 t1 x\nt9\n#blackturns\nt1 x\n#positions\np q r s\n#blackinitials\np\n%q\n\
                  #blackwins\np q r \nr q p\n";

#[test]
fn a_pg_file_fixes_its_plies_and_survives_a_record() {
    let connection =
        PG.replace("p q r \nr q p", "#edges\nS p\np q\nq T\n#source\nS\n#target\nT\n#distances\nq 1");
    let neighbours = PG.replace("p q r \nr q p", "#neighbours\nq p r\n#startboarder\np\n#endboarder\nr s");
    for (text, rules, least) in [
        (format!("{PG}#whitewins\n"), Rules::MakerBreaker, 2),
        (format!("{PG}#whitewins\ns"), Rules::Strong, 2),
        (connection, Rules::MakerBreaker, 1),
        (neighbours, Rules::MakerBreaker, 2),
    ] {
        let named = read("g.pg", &text).unwrap();
        let json = serde_json::to_string(&named.description()).unwrap();
        let rebuilt = serde_json::from_str::<GameDescription>(&json).unwrap().build().unwrap();
        assert_eq!(rebuilt.description(), named.description());
        let game = rebuilt.game();
        assert_eq!((game.rules, game.least_claims(), game.element_count()), (rules, least, Some(3)));
        assert!(game.schedule.plies().eq([Side::Breaker, Side::Maker, Side::Maker, Side::Breaker]));
    }
    let first = |seat| NamedGame::read("g.pg", PG, Overrides { first: Some(seat), ..Overrides::default() });
    assert!(first(Seat::Blue).is_ok());
    assert_refused(first(Seat::Maker), "bias 2:1, Breaker first");
}

#[test]
fn a_malformed_pg_file_gets_its_line_and_the_cause() {
    for (end, cause) in [
        ("p z", "g.pg, line 15: `z` is not listed under #positions"),
        ("#firstmoves\nz", "line 16: `z` is not listed"),
        ("#distances\nq 1\nz 2", "line 17: `z` is not listed"),
        ("#distances\np q r", "line 16: `q` is no distance"),
        ("#unreachablepairs\np z", "line 16: `z` is not listed"),
        ("#unreachablepairs\np q r", "line 16: an unreachable pair is two names"),
        ("#blackwin", "line 15: `#blackwin` is no section"),
        ("#times", "line 15: #times was already opened on line 2"),
        ("#whiteinitials\np", "line 16: both sides have a stone on `p`"),
        ("#other\n#blackgoal", "line 16: #blackgoal belongs to the shape dialect"),
        ("#version\n2.0", "version `2.0`"),
        ("#neighbours\np q", "line 13: a connection game cannot also list winning sets"),
    ] {
        assert_refused(read("g.pg", &format!("{PG}{end}")), cause);
    }
    assert_refused(
        read("g.pg", &PG.replace("t1 x\n#p", "t2\n#p")),
        "line 6: `t2` is not listed under #times",
    );
    assert_refused(read("g.pg", &PG.replace("r s", "r p")), "line 8: `p` is listed twice");
    assert_refused(
        read("g.pg", "#positions\na\n#edges\n#source\nS"),
        "needs #endboarder or a name under #target",
    );
}
