//! Four spaces that all border each other at one corner cannot be drawn so. One diagonal must be a crossing.

use std::collections::BTreeSet;

/// For each space, by its index, its neighbours.
pub(super) type Graph = Vec<BTreeSet<usize>>;

pub(super) fn graph(count: usize, borders: impl Iterator<Item = [usize; 2]>) -> Graph {
    let mut graph = vec![BTreeSet::new(); count];
    for [one, other] in borders {
        graph[one].insert(other);
        graph[other].insert(one);
    }
    graph
}

pub(super) fn borders(graph: &Graph) -> impl Iterator<Item = [usize; 2]> {
    graph
        .iter()
        .enumerate()
        .flat_map(|(one, around)| around.range(one..).map(move |&other| [one, other]))
}

pub(super) fn part(graph: &mut Graph, [one, other]: [usize; 2]) {
    graph[one].remove(&other);
    graph[other].remove(&one);
}

/// Takes out one diagonal of each such corner: the one whose `rank` is the less.
pub(super) fn drop_diagonals<K: Ord>(graph: &mut Graph, rank: impl Fn([usize; 2]) -> K) {
    let common =
        |graph: &Graph, [one, other]: [usize; 2]| Vec::from_iter(&graph[one] & &graph[other]);
    // A side of a corner has a third neighbour outside it, and a diagonal has none.
    let mut candidates: Vec<_> = borders(graph)
        .filter(|&ends| common(graph, ends).len() == 2)
        .collect();
    candidates.sort_by_cached_key(|&ends| rank(ends));
    for [one, other] in candidates {
        if let [third, fourth] = common(graph, [one, other])[..]
            && graph[third].contains(&fourth)
            && is_surrounded(graph, [one, other, third, fourth])
        {
            part(graph, [one, other]);
        }
    }
}

/// Whether one connected part of the rest of the board touches all `four`. Otherwise one of them can lie within the others.
fn is_surrounded(graph: &Graph, four: [usize; 4]) -> bool {
    graph[four[0]]
        .iter()
        .filter(|start| !four.contains(start))
        .any(|&start| {
            let (mut reached, mut stack) = (BTreeSet::from([start]), vec![start]);
            while let Some(space) = stack.pop() {
                stack.extend(
                    graph[space]
                        .iter()
                        .filter(|&&next| reached.insert(next) && !four.contains(&next)),
                );
            }
            four.iter().all(|space| reached.contains(space))
        })
}
