//! Lays a board's borders flat, by the method of Demoucron, Malgrange and Pertuiset.
//!
//! It starts from one ring of spaces. Each step puts a path through a face that holds all its
//! ends, taking first what has the fewest faces to choose from.

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use crate::survey::corners::{Graph, borders, part};

/// The spaces round a region that no border crosses, in order.
pub(super) type Face = Vec<usize>;

/// What is still to be laid: one border, or a connected set of spaces with all their borders.
struct Fragment {
    inner: BTreeSet<usize>,
    /// The spaces that are laid already, and that it hangs on.
    ends: BTreeSet<usize>,
}

/// Borders that cannot be laid are taken out of `graph`. Nothing, if it has no ring or is in pieces.
pub(super) fn find(graph: &mut Graph) -> Option<Vec<Face>> {
    let everywhere = BTreeSet::from_iter(0..graph.len());
    if reach(graph, 0, &everywhere).len() < graph.len() {
        return None;
    }
    let mut starts: Vec<_> = borders(graph).collect();
    starts.sort_by_key(|ends| std::cmp::Reverse(graph[ends[0]].len() + graph[ends[1]].len()));
    let ring = starts
        .into_iter()
        .find_map(|[one, other]| way(graph, one, other, &everywhere))?;
    let (mut unlaid, mut free) = (graph.clone(), everywhere);
    let mut faces = vec![ring.clone(), ring.clone()];
    let mut path = [&ring[..], &ring[..1]].concat();
    loop {
        path.windows(2)
            .for_each(|pair| part(&mut unlaid, [pair[0], pair[1]]));
        path.iter().for_each(|space| _ = free.remove(space));
        let held = |face: &Face, fragment: &Fragment| {
            face.iter()
                .filter(|space| fragment.ends.contains(space))
                .count()
        };
        let choices = |fragment: &Fragment| {
            faces
                .iter()
                .filter(|face| {
                    face.len() >= fragment.ends.len() && held(face, fragment) == fragment.ends.len()
                })
                .count()
        };
        let Some(fragment) = fragments(&unlaid, &free).into_iter().min_by_key(choices) else {
            return Some(faces);
        };
        let index = (0..faces.len())
            .max_by_key(|&index| (held(&faces[index], &fragment), faces[index].len()))?;
        let (ends, strays): (Vec<usize>, Vec<usize>) = fragment
            .ends
            .iter()
            .partition(|end| faces[index].contains(end));
        path.clear();
        for &stray in &strays {
            for &other in fragment
                .inner
                .iter()
                .chain(fragment.ends.iter().filter(|_| fragment.inner.is_empty()))
            {
                part(graph, [stray, other]);
                part(&mut unlaid, [stray, other]);
            }
        }
        if strays.is_empty() {
            path = if fragment.inner.is_empty() {
                ends
            } else {
                way(&unlaid, ends[0], ends[1], &fragment.inner)?
            };
            let halves = split(faces.swap_remove(index), &path)?;
            faces.extend(halves);
        }
    }
}

fn fragments(unlaid: &Graph, free: &BTreeSet<usize>) -> Vec<Fragment> {
    let chords = borders(unlaid).filter(|ends| !ends.iter().any(|end| free.contains(end)));
    let mut fragments: Vec<_> = chords
        .map(|ends| Fragment {
            inner: BTreeSet::new(),
            ends: ends.into(),
        })
        .collect();
    let mut left = free.clone();
    while let Some(&start) = left.first() {
        let inner = reach(unlaid, start, free);
        let ends = inner
            .iter()
            .flat_map(|&space| &unlaid[space])
            .copied()
            .filter(|end| !free.contains(end))
            .collect();
        left = &left - &inner;
        fragments.push(Fragment { inner, ends });
    }
    // What hangs on one space can go anywhere beside it.
    fragments.retain(|fragment| fragment.ends.len() > 1);
    fragments
}

fn reach(graph: &Graph, start: usize, within: &BTreeSet<usize>) -> BTreeSet<usize> {
    let (mut reached, mut stack) = (BTreeSet::from([start]), vec![start]);
    while let Some(space) = stack.pop() {
        stack.extend(
            graph
                .get(space)
                .into_iter()
                .flatten()
                .filter(|&&next| within.contains(&next) && reached.insert(next)),
        );
    }
    reached
}

/// The shortest way between two spaces that passes through others, all of them `within`.
fn way(graph: &Graph, from: usize, to: usize, within: &BTreeSet<usize>) -> Option<Vec<usize>> {
    let (mut before, mut queue) = (BTreeMap::new(), VecDeque::from([from]));
    while let Some(space) = queue.pop_front() {
        if space != from && graph[space].contains(&to) {
            return Some(
                [to].into_iter()
                    .chain(std::iter::successors(Some(space), |it| {
                        before.get(it).copied()
                    }))
                    .collect(),
            );
        }
        for &next in graph[space]
            .iter()
            .filter(|&&next| within.contains(&next) && next != from && next != to)
        {
            before.entry(next).or_insert_with(|| {
                queue.push_back(next);
                space
            });
        }
    }
    None
}

fn split(mut face: Face, path: &[usize]) -> Option<[Face; 2]> {
    let [first, inner @ .., last] = path else {
        return None;
    };
    let start = face.iter().position(|space| space == first)?;
    face.rotate_left(start);
    let end = face.iter().position(|space| space == last)?;
    let one = face[..=end].iter().chain(inner.iter().rev());
    let other = face[end..].iter().chain([first]).chain(inner);
    Some([one.copied().collect(), other.copied().collect()])
}
