//! The 24 orders of the four directions, each written as their first letters.

/// The statement's order: up, left, right, down.
pub const RIGHT_ORDER: &str = "ulrd";

macro_rules! wrong_orders {
    ($($order:literal)*) => {
        pub const ORDERS: &[&str] = &[RIGHT_ORDER, $($order),*];
        pub const WRONG_ORDERS: &[&str] = &[$(concat!("move-order-", $order)),*];
    };
}

wrong_orders! {
    "urdl" "udlr" "uldr" "urld" "udrl" "lurd" "ludr" "lrud" "lrdu" "ldur" "ldru" "ruld"
    "rudl" "rlud" "rldu" "rdul" "rdlu" "dulr" "durl" "dlur" "dlru" "drul" "drlu"
}

/// The row and column steps of the order that a member ends with.
pub fn steps(member: &str) -> [(isize, isize); 4] {
    std::array::from_fn(|place| direction(member, place).1)
}

fn direction(member: &str, place: usize) -> (&'static str, (isize, isize)) {
    match member.as_bytes()[member.len() - 4 + place] {
        b'u' => ("up", (-1, 0)),
        b'l' => ("left", (0, -1)),
        b'r' => ("right", (0, 1)),
        _ => ("down", (1, 0)),
    }
}

fn in_words(member: &str) -> String {
    [0, 1, 2, 3].map(|place| direction(member, place).0).join(", ")
}

pub fn of_ties(member: &str) -> String {
    format!("your ties go {}", in_words(member))
}

pub fn of_search(member: &str) -> String {
    format!("your search goes {}", in_words(member))
}
