//! The picture: `bottom-up`'s table of counts.

use harness::{Ink, Picture};

use crate::{Length, MODULUS, bottom_up};

const SCREEN: usize = 80;

pub fn draw(length: Length) -> Picture {
    let headings = (0..10).map(|digit| digit.to_string()).chain(["total".to_owned()]);
    let mut rows: Vec<Vec<String>> = vec![headings.collect()];
    for length in Length::all().take(length.get()) {
        let counts = bottom_up::row(length).into_iter().chain([bottom_up::count(length)]);
        rows.push(counts.map(|count| count.to_string()).collect());
    }
    let width = 2 + rows.iter().flat_map(|row| &row[..10]).map(String::len).max().unwrap_or(0);
    let total_width = 7.max(width + 1);

    let mut picture = Picture::default();
    picture.line(Ink::Plain, "Stair numbers by length N and last digit, modulo 1,000,000,000.");
    picture.line(Ink::Plain, "Each count is the sum of those to its upper left and upper right.");
    let fits = 3 + 10 * width + total_width <= SCREEN;
    for columns in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10].chunks(if fits { 11 } else { 6 }) {
        picture.line(Ink::Plain, "");
        for (n, row) in rows.iter().enumerate() {
            picture.put(
                Ink::Faint,
                format_args!("{:>3}", if n == 0 { "N".to_owned() } else { n.to_string() }),
            );
            for &column in columns {
                let (ink, width) =
                    if column == 10 { (Ink::Active, total_width) } else { (Ink::Plain, width) };
                picture.put(
                    if n == 0 { Ink::Faint } else { ink },
                    format_args!("{:>width$}", row[column]),
                );
            }
            picture.line(Ink::Plain, "");
        }
    }
    picture.line(Ink::Plain, "");
    mark_moments(&mut picture, length);
    picture.line(Ink::Strong, format_args!("Answer: {}", bottom_up::count(length)));
    picture
}

fn mark_moments(picture: &mut Picture, length: Length) {
    picture.moment("N = 1: 0 is no stair number, since a number cannot start with 0");
    if length.get() > 1 {
        picture.moment("N = 2: 0 and 9 have only one neighbour each, and 10 ends in 0");
    }
    let total = |&length: &Length| bottom_up::row(length).iter().sum::<u64>();
    if let Some(first) = Length::all().take(length.get()).find(|length| total(length) >= MODULUS) {
        picture.moment(format_args!(
            "N = {}: the total first passes the modulus, and is reduced",
            first.get()
        ));
    }
}
