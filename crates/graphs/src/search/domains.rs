//! A copy of a large forest in a small host. Each vertex of the target has a *domain* of possible images, and
//! these narrow one another after every guess.

use super::{Effort, NONE, Search};
use crate::{Adjacency, Stored, Vertex};

/// Vertices of the host.
type Set = u128;

/// The most vertices of a host.
pub const MOST: usize = Set::BITS as usize;

fn members(set: Set) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(set), |set| Some(set & set.wrapping_sub(1)))
        .take_while(|&set| set != 0)
        .map(|set| set.trailing_zeros() as usize)
}

/// The vertex of `host` for each vertex of `target`, in some copy.
pub fn find(host: &impl Adjacency, target: &Stored, effort: &mut Effort) -> Search<Vec<Vertex>> {
    let star = |v| host.neighbours(v).iter().fold(0, |set: Set, &w| set | 1 << w);
    let problem = Problem { stars: (0..host.vertices() as Vertex).map(star).collect(), target };
    let mut stack = vec![(vec![Set::MAX >> (MOST - host.vertices()); target.vertices()], None)];
    while let Some((mut domains, guessed)) = stack.pop() {
        let all = Set::MAX >> (MOST - target.vertices());
        let mut steps = domains.len() * host.vertices() / 4;
        let images = problem.narrow(&mut domains, guessed.map_or(all, |a: usize| 1 << a), &mut steps);
        effort.spend(steps)?;
        let Some(images) = images.and_then(|()| distinct_images(&domains)) else { continue };
        let Some((a, v)) = problem.guess(&domains, &images) else { return Ok(Some(images)) };
        for kept in [!(1 << v), 1 << v] {
            let mut domains = domains.clone();
            domains[a] &= kept;
            stack.push((domains, Some(a)));
        }
    }
    Ok(None)
}

struct Problem<'a> {
    stars: Vec<Set>,
    target: &'a Stored,
}

impl Problem<'_> {
    /// Draws the consequences for the domains after those of `changed` have shrunk, unless one becomes empty.
    fn narrow(&self, domains: &mut [Set], mut changed: Set, steps: &mut usize) -> Option<()> {
        while let Some(a) = members(changed).min_by_key(|&a| domains[a].count_ones()) {
            changed ^= 1 << a;
            let (neighbours, domain) = (self.target.neighbours(a as Vertex), domains[a]);
            // An image needs room for all the neighbours.
            let room = neighbours.iter().fold(0, |room, &b| room | domains[b as usize]);
            let fitting =
                members(domain).filter(|&v| (self.stars[v] & room).count_ones() as usize >= neighbours.len());
            let (domain, reach) =
                fitting.fold((0, 0), |(set, reach): (Set, Set), v| (set | 1 << v, reach | self.stars[v]));
            *steps += domains[a].count_ones() as usize + changed.count_ones() as usize;
            domains[a] = Some(domain).filter(|&domain| domain != 0)?;
            let mut keep = |b: usize, kept: Set| {
                changed |= Set::from(domains[b] & !kept != 0) << b;
                domains[b] &= kept;
            };
            neighbours.iter().for_each(|&b| keep(b as usize, reach));
            if domain.is_power_of_two() {
                (0..self.target.vertices()).filter(|&b| b != a).for_each(|b| keep(b, !domain));
            }
        }
        Some(())
    }

    /// The vertex and image to try next, unless `images` is a copy: where there is least choice.
    fn guess(&self, domains: &[Set], images: &[Vertex]) -> Option<(usize, usize)> {
        let is_kept =
            |[a, b]: [Vertex; 2]| self.stars[images[a as usize] as usize] >> images[b as usize] & 1 == 1;
        self.target.edges().iter().find(|edge| !is_kept(edge.ends()))?;
        let degree = |a: usize| self.target.neighbours(a as Vertex).len();
        let open = (0..domains.len()).filter(|&a| !domains[a].is_power_of_two());
        // A matching places the leaves, once their neighbours have places.
        let a = open.clone().min_by_key(|&a| (degree(a) < 2, domains[a].count_ones(), !degree(a)))?;
        let rivals = |v: usize| open.clone().filter(move |&b| domains[b] >> v & 1 == 1);
        let unused = open.clone().fold(0, |set, b| set | domains[b]);
        let needed = members(unused).filter(|_| domains.len() == self.stars.len());
        match needed.map(|v| (rivals(v).count(), v)).min() {
            Some((count, v)) if count < domains[a].count_ones() as usize => Some((rivals(v).next()?, v)),
            _ => Some((a, images[a] as usize)),
        }
    }
}

/// A different member of each domain, by augmenting paths.
fn distinct_images(domains: &[Set]) -> Option<Vec<Vertex>> {
    fn place(
        a: usize,
        domains: &[Set],
        guests: &mut [Vertex; MOST],
        unseen: &mut Set,
        unused: &mut Set,
    ) -> bool {
        let (near, vacant) = (domains[a] & *unseen, members(domains[a] & *unused).next());
        *unseen &= !near;
        let vacated = || members(near).find(|&v| place(guests[v] as usize, domains, guests, unseen, unused));
        let Some(v) = vacant.or_else(vacated) else { return false };
        (guests[v], *unused) = (a as Vertex, *unused & !(1 << v));
        true
    }
    let (mut guests, mut unused, mut images) = ([NONE; MOST], Set::MAX, vec![NONE; domains.len()]);
    (0..domains.len())
        .all(|a| place(a, domains, &mut guests, &mut { Set::MAX }, &mut unused))
        .then_some(())?;
    members(!unused).for_each(|v| images[guests[v] as usize] = v as Vertex);
    Some(images)
}
