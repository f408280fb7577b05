//! Known wrong solutions. They share one simulation, which is apart from the variants.

mod simulation;

use harness::Pitfall;
use simulation::predict;

use crate::Town;

/// One departure from the rules.
#[derive(Clone, Copy, PartialEq)]
enum Mistake {
    BlockMidMinute,
    PlaceBeforeMove,
    MoveOnEntry,
    StoreNeverBlocked,
    CampNeverBlocked,
    FreeCampsBlock,
    OpenStoresBlock,
    CampManhattan,
    CampFirstFound,
    CampColumnFirst,
    UnreachableCampWins,
    MoveOrderUrdl,
    MoveOrderUdlr,
    MoveFromStore,
    MoveGreedy,
    RouteFixed,
    RouteLazy,
    AllRoutes,
    DistanceCap,
}

pub const ALL: &[Pitfall<Town>] = &[
    Pitfall::new(
        "block-mid-minute",
        "A store becomes a wall only after everyone has moved in that minute.",
        |town| predict(town, Mistake::BlockMidMinute),
    ),
    Pitfall::new(
        "place-before-move",
        "The newcomer's camp is chosen last, after the others have moved and their stores closed.",
        |town| predict(town, Mistake::PlaceBeforeMove),
    ),
    Pitfall::new(
        "move-on-entry",
        "The newcomer enters at the end of the minute, and first steps in the next one.",
        |town| predict(town, Mistake::MoveOnEntry),
    ),
    Pitfall::new(
        "store-never-blocked",
        "A store that has been reached is a wall from then on.",
        |town| predict(town, Mistake::StoreNeverBlocked),
    ),
    Pitfall::new(
        "camp-never-blocked",
        "A camp that has been taken is a wall from then on, also after its owner has left.",
        |town| predict(town, Mistake::CampNeverBlocked),
    ),
    Pitfall::new(
        "free-camps-block",
        "People may walk across a camp that nobody has taken yet.",
        |town| predict(town, Mistake::FreeCampsBlock),
    ),
    Pitfall::new(
        "open-stores-block",
        "People may walk across a store until its own customer has arrived.",
        |town| predict(town, Mistake::OpenStoresBlock),
    ),
    Pitfall::new(
        "camp-manhattan",
        "The nearest camp is the one with the shortest path round the walls: search for it.",
        |town| predict(town, Mistake::CampManhattan),
    ),
    Pitfall::new(
        "camp-first-found",
        "The first camp that a BFS meets may not win the tie: compare all that are as near.",
        |town| predict(town, Mistake::CampFirstFound),
    ),
    Pitfall::new(
        "camp-column-first",
        "Among equally near camps the lower row wins, and only then the lower column.",
        |town| predict(town, Mistake::CampColumnFirst),
    ),
    Pitfall::new(
        "unreachable-camp-wins",
        "A camp that the search never reached is not at distance 0: leave it out.",
        |town| predict(town, Mistake::UnreachableCampWins),
    ),
    Pitfall::new(
        "move-order-urdl",
        "Ties between steps go up, left, right, down; not clockwise.",
        |town| predict(town, Mistake::MoveOrderUrdl),
    ),
    Pitfall::new(
        "move-order-udlr",
        "Ties between steps go up, left, right, down; down comes last.",
        |town| predict(town, Mistake::MoveOrderUdlr),
    ),
    Pitfall::new(
        "move-from-store",
        "Parent links break ties at the store's end: compare the walker's four neighbours.",
        |town| predict(town, Mistake::MoveFromStore),
    ),
    Pitfall::new(
        "move-greedy",
        "A step follows a shortest path round the walls, which Manhattan distance does not see.",
        |town| predict(town, Mistake::MoveGreedy),
    ),
    Pitfall::new(
        "route-fixed",
        "New walls can cut a route, so work it out afresh in every minute.",
        |town| predict(town, Mistake::RouteFixed),
    ),
    Pitfall::new(
        "route-lazy",
        "A route changes as soon as any cell on it is blocked, not only the next one.",
        |town| predict(town, Mistake::RouteLazy),
    ),
    Pitfall::new(
        "all-routes",
        "A person stands on one cell and takes one step, even if another route turns out better.",
        |town| predict(town, Mistake::AllRoutes),
    ),
    Pitfall::new(
        "distance-cap",
        "A way round the walls can be far longer than 2n: use more than n * n as infinity.",
        |town| predict(town, Mistake::DistanceCap),
    ),
];
