//! Times the search for a chain in a generated graph, for each seed from 1 to SEEDS.

use std::error::Error;
use std::time::Instant;

use posgame_graphs::{Chain, Input, Links};

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [graph, links, seeds, effort] = &arguments[..] else {
        return Err("usage: chain GENERATOR ports|full SEEDS EFFORT".into());
    };
    let links: Links = serde_json::from_value(links.as_str().into())?;
    let effort = effort.parse::<f64>()? as u64;
    print!("{graph} {links:?}:");
    for seed in 1..=seeds.parse()? {
        let graph = Input::generate(graph, seed)?.graph;
        if seed == 1 {
            print!(" estimate {:.4?} s;", Chain::estimate(&graph, links).map(|units| units as f64 / 1e9));
        }
        let start = Instant::now();
        let found = Chain::find(&graph, links, seed, effort, &mut |_| true).is_some();
        print!(" {}{:.4} s", if found { "" } else { "none after " }, start.elapsed().as_secs_f64());
    }
    println!();
    Ok(())
}
