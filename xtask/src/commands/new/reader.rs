//! The struct and the `input!` that a new crate starts with.

use harness::Shape;

/// What goes into the blanks of the template.
pub fn blanks(shape: &Shape) -> [(&'static str, String); 3] {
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
    [("{{fields}}", members.collect()), ("{{read}}", read), ("{{names}}", names.join(", "))]
}
