//! Jobs as the library's callers build them.

use posgame::game::{BySide, Forfeit, Move, Player, Stop, View, Winner};
use posgame::{GameSpec, PlayJob};
use serde_json::json;

#[test]
fn a_job_in_json_needs_only_its_game() {
    let game = json!({"game": {"board": "complete:9", "goal": "connected"}});
    let job: PlayJob = serde_json::from_value(json!({"start": game})).unwrap();
    assert_eq!(job, PlayJob::new(GameSpec::new("complete:9", "connected")));
    assert_eq!(serde_json::from_value::<PlayJob>(json!(job)).unwrap(), job);
    assert!(serde_json::from_value::<PlayJob>(json!({"start": game, "sead": 1})).is_err());
}

struct Stuck;

impl Player for Stuck {
    fn claim(&mut self, view: &View) -> Result<Move, Stop> {
        let ply = view.position.claims().len();
        Err(Stop::Forfeit(Forfeit { strategy: "stuck".into(), case: "opening".into(), ply, successor: None }))
    }
}

#[test]
fn a_forfeit_is_reported_and_checks_as_a_forfeit() {
    let directory = tempfile::tempdir().unwrap();
    let path = directory.path().join("r.json");
    let job =
        PlayJob { record: Some(path.clone()), ..PlayJob::new(GameSpec::new("complete:9", "connected")) };
    let result = job.run_with(BySide::new(Some(&mut Stuck), None)).unwrap();
    assert_eq!(result.verdict.winner, Winner::Breaker);
    assert!(result.to_string().contains("after 1 claim, Maker's strategy stuck had no move (opening)."));
    assert_eq!(json!(result)["forfeit"]["case"], "opening");
    assert_eq!(posgame::check(&path).unwrap().confirmed, Some(posgame::Confirmed::Record(result.verdict)));
}
