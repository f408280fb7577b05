//! Shorter versions of a list.

/// The lists that lack a stretch of `items`: each half, then each quarter, down to each item.
/// This is what [`Problem::simpler`](crate::Problem::simpler) needs for a list.
///
/// ```
/// let lists: Vec<_> = harness::shorter(&[1, 2, 3]).collect();
/// assert_eq!(lists, [vec![3], vec![1, 2], vec![2, 3], vec![1, 3], vec![1, 2]]);
/// ```
pub fn shorter<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let halve = |&length: &usize| (length > 1).then(|| length.div_ceil(2));
    std::iter::successors(halve(&items.len()), halve).flat_map(move |length| {
        let without =
            move |start| [&items[..start], &items[items.len().min(start + length)..]].concat();
        (0..items.len()).step_by(length).map(without)
    })
}
