//! Words that are nearly keywords.

/// Two letters are swapped, or in a keyword of at least `long` letters one is wrong, missing or added.
pub(crate) fn resembles(word: &str, keyword: &str, long: usize) -> bool {
    let (mut ours, mut theirs) = (word.as_bytes(), keyword.as_bytes());
    while !ours.is_empty() && ours.first() == theirs.first() {
        (ours, theirs) = (&ours[1..], &theirs[1..]);
    }
    while !ours.is_empty() && ours.last() == theirs.last() {
        (ours, theirs) = (&ours[..ours.len() - 1], &theirs[..theirs.len() - 1]);
    }
    match (ours, theirs) {
        ([a, b], [c, d]) => (a, b) == (d, c),
        _ => keyword.len() >= long && ours.len() <= 1 && theirs.len() <= 1,
    }
}
