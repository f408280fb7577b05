//! A crate's sources, cut into pieces that can be kept or left out.

use std::collections::BTreeSet;

use anyhow::{Context, Result, anyhow};
use proc_macro2::{TokenStream, TokenTree};
use quote::ToTokens;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, ItemImpl};

use super::imports::{self, Import};

/// Gives the text of a source by its path.
pub type Find<'a> = &'a dyn Fn(&str) -> Option<&'static str>;

pub struct Module {
    /// Empty for the root.
    pub path: Vec<String>,
    pub source: &'static str,
    /// Its `//!` comment.
    pub header: String,
    pub imports: Vec<Import>,
    pub pieces: Vec<Piece>,
    /// Its `impl Problem` or `impl Shaped`, which is no piece.
    pub problem: Option<ItemImpl>,
}

pub struct Piece {
    pub text: String,
    /// It is kept once all these names are in use.
    pub needs: Vec<String>,
    /// Whether only a use in its own module, or below it, counts.
    pub is_private: bool,
    pub is_trait: bool,
    pub mentions: BTreeSet<String>,
    /// For a method, the start of its `impl`.
    pub within: Option<String>,
}

impl Piece {
    pub fn new(text: &str, needs: Vec<String>) -> Self {
        let mentions = names_in(text.parse().unwrap_or_default());
        Self {
            text: text.to_owned(),
            needs,
            is_private: false,
            is_trait: false,
            mentions,
            within: None,
        }
    }
}

/// Every identifier, and those that format strings capture.
pub fn names_in(tokens: TokenStream) -> BTreeSet<String> {
    let (mut names, mut is_attribute) = (BTreeSet::new(), false);
    for token in tokens {
        match &token {
            TokenTree::Ident(name) => _ = names.insert(name.to_string()),
            TokenTree::Group(group) if !is_attribute => names.extend(names_in(group.stream())),
            TokenTree::Literal(literal) => {
                let text = literal.to_string();
                let fields = text.split('{').skip(1).filter_map(|rest| rest.split('}').next());
                names.extend(
                    fields
                        .flat_map(|it| it.split(|it: char| !it.is_alphanumeric() && it != '_'))
                        .map(str::to_owned),
                );
            }
            _ => {}
        }
        is_attribute = matches!(token, TokenTree::Punct(mark) if mark.as_char() == '#');
    }
    names
}

impl Module {
    /// The root first, and each module before those in it.
    pub fn tree(find: Find) -> Result<Vec<Self>> {
        let mut modules = Vec::new();
        for path in [&[][..], &["harness".to_owned()], &["proconio".to_owned()]] {
            Self::read(find, path.to_vec(), &mut modules)?;
        }
        Ok(modules)
    }

    fn read(find: Find, path: Vec<String>, modules: &mut Vec<Self>) -> Result<()> {
        let stem = if path.is_empty() { "lib".to_owned() } else { path.join("/") };
        let source = find(&format!("{stem}.rs")).or(find(&format!("{stem}/mod.rs")));
        let source = source
            .with_context(|| format!("src/{stem}.rs was not there when this program was built"))?;
        let source = source.trim_start_matches('\u{feff}');
        let file = syn::parse_file(source).map_err(|error| anyhow!("src/{stem}.rs: {error}"))?;
        let header = source
            .lines()
            .take_while(|line| line.starts_with("//!"))
            .map(|line| line.to_owned() + "\n")
            .collect();

        let mut module =
            Self { path, source, header, imports: Vec::new(), pieces: Vec::new(), problem: None };
        let mut children = Vec::new();
        for item in file.items {
            match item {
                _ if module
                    .text(&item)
                    .lines()
                    .take(4)
                    .any(|line| line.trim() == "#[cfg(test)]") => {}
                Item::Mod(inner) if inner.content.is_none() => {
                    children.push(inner.ident.to_string())
                }
                Item::Use(import) => module.imports.extend(imports::flatten(&import)),
                Item::Impl(block) => module.add_impl(block),
                item => module.add_item(&item),
            }
        }
        module.imports.iter_mut().for_each(|import| import.make_absolute(&children));
        let path = module.path.clone();
        modules.push(module);
        children
            .into_iter()
            .try_for_each(|child| Self::read(find, [&path[..], &[child]].concat(), modules))
    }

    pub fn text(&self, node: &impl Spanned) -> &'static str {
        &self.source[node.span().byte_range()]
    }

    fn add_item(&mut self, item: &Item) {
        let (name, visibility) = match item {
            Item::Const(it) => (Some(&it.ident), Some(&it.vis)),
            Item::Enum(it) => (Some(&it.ident), Some(&it.vis)),
            Item::Fn(it) => (Some(&it.sig.ident), Some(&it.vis)),
            Item::Mod(it) => (Some(&it.ident), Some(&it.vis)),
            Item::Static(it) => (Some(&it.ident), Some(&it.vis)),
            Item::Struct(it) => (Some(&it.ident), Some(&it.vis)),
            Item::Trait(it) => (Some(&it.ident), Some(&it.vis)),
            Item::Type(it) => (Some(&it.ident), Some(&it.vis)),
            Item::Macro(it) => (it.ident.as_ref(), None),
            _ => (None, None),
        };
        let piece =
            Piece::new(self.text(item), name.map(ToString::to_string).into_iter().collect());
        let is_private = matches!(visibility, Some(syn::Visibility::Inherited));
        self.pieces.push(Piece { is_private, is_trait: matches!(item, Item::Trait(_)), ..piece });
    }

    /// An `impl` of a trait is kept whole with its type, and any other method by method.
    fn add_impl(&mut self, block: ItemImpl) {
        let last = |path: &syn::Path| path.segments.last().map(|it| it.ident.to_string());
        let parameters = names_in(block.generics.params.to_token_stream());
        let subject = if let syn::Type::Path(it) = &*block.self_ty { last(&it.path) } else { None };
        let subject: Vec<_> =
            subject.into_iter().filter(|name| !parameters.contains(name)).collect();
        match block.trait_.as_ref().and_then(|it| last(&it.0)).as_deref() {
            Some("Problem" | "Shaped") => self.problem = Some(block),
            Some("FromStr") => self
                .pieces
                .push(Piece::new(self.text(&block), [subject, vec!["parse".into()]].concat())),
            Some(_) => self.pieces.push(Piece::new(self.text(&block), subject)),
            None => {
                let start = block.impl_token.span.byte_range().start;
                let head = &self.source[start..block.brace_token.span.open().byte_range().end];
                for item in &block.items {
                    let name = match item {
                        ImplItem::Const(it) => Some(it.ident.to_string()),
                        ImplItem::Fn(it) => Some(it.sig.ident.to_string()),
                        _ => None,
                    };
                    let mut piece =
                        Piece::new(self.text(item), subject.iter().cloned().chain(name).collect());
                    piece
                        .mentions
                        .extend(names_in(format!("{head}}}").parse().unwrap_or_default()));
                    self.pieces.push(Piece { within: Some(head.to_owned()), ..piece });
                }
            }
        }
    }
}
