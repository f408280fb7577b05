//! The struct, the `input!` and the test cases that a new crate starts with.

use harness::Shape;

/// What goes into the blanks of the template.
pub fn blanks(shape: &Shape) -> [(&'static str, String); 4] {
    let (fields, is_whole) = shape.fields();
    let members = fields.iter().map(|[name, kind, _]| format!("    pub {name}: {kind},\n"));
    let kinds: Vec<_> = fields.iter().map(|[name, _, kind]| format!("{name}: {kind}")).collect();
    let names: Vec<_> = fields.iter().map(|field| &field[0][..]).collect();
    let rest = if is_whole {
        ""
    } else {
        "\n        // CHANGE: read the rest, with an `input!` in a loop."
    };
    let read = format!("proconio::input! {{ from &mut source, {} }}{rest}", kinds.join(", "));
    let case = |(name, seed)| {
        Some(format!(
            "#[case::{name}({:?})]\n",
            shape.draw(seed).ok().filter(|input| input.len() < 200)?
        ))
    };
    let cases: String = [("smallest", 0), ("small", 12)].into_iter().filter_map(case).collect();
    let cases = if cases.is_empty() {
        "#[case::smallest(PROBLEM.generate(0, None).unwrap().text().to_owned())]\n".to_owned()
    } else {
        cases
    };
    [
        ("{{cases}}", cases),
        ("{{fields}}", members.collect()),
        ("{{read}}", read),
        ("{{names}}", names.join(", ")),
    ]
}
