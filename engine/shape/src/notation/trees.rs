//! A binary tree by levels, as in `[1,null,2,3]`, and from left to right with each node's depth.

/// The places of the nodes by levels, with `None` for a missing child. The root is the first node of
/// the least depth, and so on in each half.
pub fn by_levels(depths: &[i128]) -> Vec<Option<usize>> {
    let mut children = vec![[None; 2]; depths.len()];
    let mut right_edge = Vec::<usize>::new();
    for (node, &depth) in depths.iter().enumerate() {
        while let Some(deeper) = right_edge.pop_if(|last| depths[*last] > depth) {
            children[node][0] = Some(deeper);
        }
        if let Some(&parent) = right_edge.last() {
            children[parent][1] = Some(node);
        }
        right_edge.push(node);
    }
    let mut levels = vec![right_edge.first().copied()];
    let mut done = 0;
    while let Some(&place) = levels.get(done) {
        levels.extend(place.into_iter().flat_map(|node| children[node]));
        done += 1;
    }
    while levels.pop_if(|last| last.is_none()).is_some() {}
    levels
}

/// Each node's place and its depth, from left to right. `None` if a node has no parent.
pub fn from_left_to_right(is_node: &[bool]) -> Option<Vec<(usize, usize)>> {
    let nodes: Vec<_> = (0..is_node.len()).filter(|&place| is_node[place]).collect();
    if nodes.iter().enumerate().any(|(rank, &place)| place > 2 * rank) {
        return None;
    }
    let child = |rank: usize, side: usize| nodes.binary_search(&(2 * rank + 1 + side)).ok();
    let (mut order, mut waiting) = (Vec::new(), Vec::new());
    let mut next = nodes.first().map(|_| (0, 0));
    loop {
        while let Some((rank, depth)) = next {
            waiting.push((rank, depth));
            next = child(rank, 0).map(|left| (left, depth + 1));
        }
        let Some((rank, depth)) = waiting.pop() else { return Some(order) };
        order.push((nodes[rank], depth));
        next = child(rank, 1).map(|right| (right, depth + 1));
    }
}
