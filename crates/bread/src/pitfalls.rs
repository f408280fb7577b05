//! Known wrong solutions. They share one simulation, which is apart from the variants.

mod orders;
mod simulation;

use harness::Pitfall;

use self::orders::{ORDERS, WRONG_ORDERS};
use crate::Town;

pub const ALL: &[Pitfall<Town>] = &[
    pitfall(
        "block-mid-minute",
        "when stores close",
        "A store becomes a wall only after everyone has moved in that minute.",
    ),
    pitfall(
        "place-before-move",
        "when people enter",
        "The newcomer's camp is chosen last, after the others have moved and their stores closed.",
    ),
    pitfall(
        "move-on-entry",
        "when people enter",
        "The newcomer enters at the end of the minute, and first steps in the next one.",
    ),
    pitfall(
        "camp-before-stores-close",
        "when people enter",
        "The stores that were just reached close first, and only then is the newcomer's camp chosen.",
    ),
    pitfall(
        "store-never-blocked",
        "reached stores",
        "A store that has been reached is a wall from then on.",
    ),
    pitfall(
        "camp-never-blocked",
        "taken camps",
        "A camp that has been taken is a wall from then on, also after its owner has left.",
    ),
    pitfall(
        "free-camps-block",
        "free camps",
        "People may walk across a camp that nobody has taken yet.",
    ),
    pitfall(
        "open-stores-block",
        "open stores",
        "People may walk across a store until its own customer has arrived.",
    ),
    pitfall(
        "camp-manhattan",
        "the way to a camp",
        "The nearest camp is the one with the shortest path round the walls: search for it.",
    ),
    pitfall(
        "camp-first-found",
        "camp ties",
        "The first camp that a BFS meets may not win the tie: compare all that are as near.",
    )
    .with_members(ORDERS, orders::of_search),
    pitfall(
        "camp-column-first",
        "camp ties",
        "Among equally near camps the lower row wins, and only then the lower column.",
    ),
    pitfall(
        "unreachable-camp-wins",
        "the way to a camp",
        "A camp that the search never reached is not at distance 0: leave it out.",
    ),
    pitfall("move-order", "step ties", "Ties between steps go up, left, right, down.")
        .with_members(WRONG_ORDERS, orders::of_ties),
    pitfall(
        "move-from-store",
        "step ties",
        "Parent links break ties at the store's end: compare the walker's four neighbours.",
    )
    .with_members(ORDERS, orders::of_search),
    pitfall(
        "unreachable-step-wins",
        "which steps count",
        "A neighbour that the search never reached is not at distance 0: leave it out.",
    ),
    pitfall(
        "step-onto-wall",
        "which steps count",
        "Before you search from a neighbour, check that it is not blocked itself.",
    ),
    pitfall(
        "move-greedy",
        "which steps count",
        "A step follows a shortest path round the walls, which Manhattan distance does not see.",
    ),
    pitfall(
        "route-fixed",
        "the route",
        "New walls can cut a route, so work it out afresh in every minute.",
    ),
    pitfall(
        "route-lazy",
        "the route",
        "A route changes as soon as any cell on it is blocked, not only the next one.",
    ),
    pitfall(
        "all-routes",
        "the route",
        "A person stands on one cell and takes one step, even if another route turns out better.",
    ),
    pitfall(
        "distance-cap",
        "infinity",
        "A way round the walls can be far longer than 2n: use more than n * n as infinity.",
    ),
];

const fn pitfall(
    name: &'static str,
    decision: &'static str,
    advice: &'static str,
) -> Pitfall<Town> {
    Pitfall::combining(name, decision, advice, simulation::predict)
}
