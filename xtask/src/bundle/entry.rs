//! The `main` of a bundle, made from the crate's `impl Problem` or `impl Shaped`.

use anyhow::{Context, Result};
use syn::{Expr, ImplItem, ItemImpl};

use super::modules::{Module, Piece};

#[derive(Clone, Copy)]
pub enum Main {
    /// Prints the answer of the variant of this name.
    Solve(&'static str),
    /// These two follow the ICPC format: exit status 42 accepts, and 43 refuses.
    ValidateInput,
    ValidateOutput,
}

const SOLVE: &str = r#"let input = bundled_input(&std::io::read_to_string(std::io::stdin()).unwrap());
    println!("{}", INPUT::BUNDLED(&input));"#;

const VALIDATE_INPUT: &str = r#"let text = std::io::read_to_string(std::io::stdin()).unwrap_or_default();
    match harness::Reader::whole(&text, INPUT::bundled_read) {
        Ok(input) if input.to_string() == text => std::process::exit(42),
        Ok(_) => eprintln!("the values are valid, but not laid out as the statement says"),
        Err(error) => eprintln!("{}", error),
    }
    std::process::exit(43);"#;

const VALIDATE_OUTPUT: &str = r#"let paths: Vec<_> = std::env::args_os().skip(1).map(std::path::PathBuf::from).collect();
    let input = bundled_input(&std::fs::read_to_string(&paths[0]).unwrap());
    let expected = std::fs::read_to_string(&paths[1]).unwrap();
    let actual = std::io::read_to_string(std::io::stdin()).unwrap_or_else(|_| "\u{fffd}".into());
    let (check, mut expected) = (INPUT::BUNDLED.unwrap(), harness::Reader::new(&expected));
    if let Err(error) = harness::Reader::whole(&actual, |actual| check(&input, &mut expected, actual)) {
        std::fs::write(paths[2].join("judgemessage.txt"), error.cause).unwrap();
        std::process::exit(43);
    }
    std::process::exit(42);"#;

impl Main {
    pub fn title(self) -> String {
        match self {
            Self::Solve(variant) => format!("the variant `{variant}`"),
            Self::ValidateInput => "the input validator".to_owned(),
            Self::ValidateOutput => "the output validator".to_owned(),
        }
    }
}

pub fn add_main(modules: &mut [Module], main: Main) -> Result<()> {
    let place = modules.iter().position(|module| module.problem.is_some());
    let module =
        &mut modules[place.context("it has no `impl Problem` or `impl Shaped` of its own")?];
    let block = module.problem.clone().context("it has no `impl`")?;
    let (input, is_shaped) = (
        module.text(&block.self_ty),
        block.trait_.as_ref().is_some_and(|it| module.text(&it.0).ends_with("Shaped")),
    );

    let (read, answer) = block.items.iter().fold((None, None), |(read, answer), item| match item {
        ImplItem::Fn(it) if it.sig.ident == "read" => {
            (Some(module.text(it).replacen("fn read", "fn bundled_read", 1)), answer)
        }
        ImplItem::Type(it) => (read, Some(module.text(&it.ty))),
        _ => (read, answer),
    });
    let (read, answer) =
        read.zip(answer).context("its `read` and its `Answer` must be written out")?;
    let (constant, body) = match main {
        Main::Solve(name) => {
            (Some((format!("fn(&Self) -> {answer}"), variant(module, &block, name)?)), SOLVE)
        }
        Main::ValidateInput => (None, VALIDATE_INPUT),
        Main::ValidateOutput => {
            let check = constant(&block, "CHECK").context("its `CHECK` must be written out")?;
            (Some(("Option<harness::Check<Self>>".to_owned(), module.text(check))), VALIDATE_OUTPUT)
        }
    };
    let constant = constant
        .map(|(kind, value)| format!("    const BUNDLED: {kind} = {value};\n\n"))
        .unwrap_or_default();
    let reading = match is_shaped {
        true => "INPUT::bundled_read(harness::Source::new(text))",
        false => "harness::Reader::whole(text, INPUT::bundled_read).unwrap()",
    };
    let [reading, body] = [reading, body].map(|code| code.replace("INPUT", &format!("<{input}>")));
    let code = format!(
        "pub fn main() {{\n    {body}\n}}\n\nfn bundled_input(text: &str) -> {input} {{\n    {reading}\n}}\n\n\
         impl {input} {{\n{constant}    {read}\n}}"
    );
    module.pieces.insert(0, Piece::new(&code.replace("Self::Answer", answer), Vec::new()));
    if !module.path.is_empty() {
        let call = format!("fn main() {{\n    {}::main()\n}}", module.path.join("::"));
        modules[0].pieces.insert(0, Piece::new(&call, Vec::new()));
    }
    Ok(())
}

fn constant<'a>(block: &'a ItemImpl, name: &str) -> Option<&'a Expr> {
    block.items.iter().find_map(|item| match item {
        ImplItem::Const(it) if it.ident == name => Some(&it.expr),
        _ => None,
    })
}

/// The function that `VARIANTS` gives for a name.
fn variant(module: &Module, block: &ItemImpl, name: &str) -> Result<&'static str> {
    let find = || {
        let Expr::Reference(list) = constant(block, "VARIANTS")? else { return None };
        let Expr::Array(list) = &*list.expr else { return None };
        list.elems.iter().find_map(|variant| match variant {
            Expr::Call(call) if module.text(call.args.first()?) == format!("{name:?}") => {
                call.args.get(2)
            }
            _ => None,
        })
    };
    find()
        .map(|solve| module.text(solve))
        .with_context(|| format!("`VARIANTS` must list `Variant::new({name:?}, …)` itself"))
}
