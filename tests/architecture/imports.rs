//! Reads what each source file names, and follows re-exports to the file that defines it.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};

/// Such as `["life", "cells"]`, for `life/cells.rs` or `life/cells/mod.rs`.
pub type Path = Vec<String>;

#[derive(Default)]
struct File {
    /// The names that `use` brings in, and the modules that it brings in whole.
    bindings: Vec<(String, Path)>,
    globs: Vec<Path>,
    /// The paths that the file's own code needs.
    used: Vec<Path>,
    /// The paths that it only hands on.
    re_exported: Vec<Path>,
    defined: BTreeSet<String>,
}

pub struct Crate(BTreeMap<Path, File>);

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Target {
    File(Path),
    /// Outside the crate.
    Library(Path),
}

impl Crate {
    /// Takes each file's name under `src`, and its text.
    pub fn parse<'a>(sources: impl IntoIterator<Item = (&'a str, &'a str)>) -> Self {
        let parse = |(name, text): (&str, &str)| {
            let mut module: Path = name
                .trim_end_matches(".rs")
                .split('/')
                .map(Into::into)
                .collect();
            module.pop_if(|last| last == "mod" || last == "lib");
            let mut file = File::default();
            file.visit_file(&syn::parse_file(text).unwrap());
            (module, file)
        };
        Self(sources.into_iter().map(parse).collect())
    }

    pub fn modules(&self) -> impl Iterator<Item = &Path> {
        self.0.keys()
    }

    pub fn used_by(&self, module: &Path) -> BTreeSet<Target> {
        self.resolve_all(module, &self.0[module].used)
    }

    pub fn re_exported_by(&self, module: &Path) -> BTreeSet<Target> {
        self.resolve_all(module, &self.0[module].re_exported)
    }

    fn resolve_all(&self, module: &Path, paths: &[Path]) -> BTreeSet<Target> {
        paths
            .iter()
            .flat_map(|path| self.resolve(module, path))
            .collect()
    }

    /// There are several where each platform has its own item of a name.
    fn resolve(&self, module: &Path, path: &[String]) -> Vec<Target> {
        let Some((first, rest)) = path.split_first() else {
            return vec![Target::File(module.clone())];
        };
        match first.as_str() {
            "crate" => return self.resolve(&Path::new(), rest),
            "self" => return self.resolve(module, rest),
            "super" => return self.resolve(&module[..module.len() - 1].to_vec(), rest),
            _ => {}
        }
        let file = &self.0[module];
        let child = [module, &path[..1]].concat();
        if self.0.contains_key(&child) {
            return self.resolve(&child, rest);
        }
        if file.defined.contains(first) {
            return vec![Target::File(module.clone())];
        }
        let mut found = Vec::new();
        for (_, bound) in file
            .bindings
            .iter()
            .filter(|(name, bound)| name == first && bound[0] != *first)
        {
            found.extend(self.resolve(module, &[bound, rest].concat()));
        }
        if !found.is_empty() {
            return found;
        }
        for glob in file
            .globs
            .iter()
            .filter(|glob| glob[0] != *first && self.is_ours(module, glob))
        {
            let targets = self.resolve(module, &[glob, path].concat());
            found.extend(
                targets
                    .into_iter()
                    .filter(|target| matches!(target, Target::File(_))),
            );
        }
        if found.is_empty() {
            found.push(Target::Library(path.to_vec()));
        }
        found
    }

    fn is_ours(&self, module: &Path, path: &Path) -> bool {
        let child = [module, &path[..1]].concat();
        ["crate", "self", "super"].contains(&path[0].as_str()) || self.0.contains_key(&child)
    }
}

impl File {
    fn add_use(&mut self, tree: &syn::UseTree, mut path: Path, is_re_export: bool) {
        let name = match tree {
            syn::UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(&step.tree, path, is_re_export);
            }
            syn::UseTree::Group(group) => {
                for tree in &group.items {
                    self.add_use(tree, path.clone(), is_re_export);
                }
                return;
            }
            syn::UseTree::Glob(_) => None,
            syn::UseTree::Name(leaf) if leaf.ident == "self" => path.last().cloned(),
            syn::UseTree::Name(leaf) => {
                path.push(leaf.ident.to_string());
                Some(leaf.ident.to_string())
            }
            syn::UseTree::Rename(leaf) => {
                path.push(leaf.ident.to_string());
                Some(leaf.rename.to_string())
            }
        };
        match name {
            Some(name) => self.bindings.push((name, path.clone())),
            None => self.globs.push(path.clone()),
        }
        if is_re_export {
            self.re_exported.push(path)
        } else {
            self.used.push(path)
        }
    }

    /// A macro's arguments are not parsed, so any names joined by `::` count.
    fn add_paths_in(&mut self, tokens: TokenStream) {
        let mut path = Path::new();
        let mut colons = 0;
        for token in tokens {
            match token {
                TokenTree::Punct(mark) if mark.as_char() == ':' => colons += 1,
                TokenTree::Ident(name) => {
                    if colons != 2 {
                        path.clear();
                    }
                    path.push(name.to_string());
                    colons = 0;
                }
                other => {
                    if path.len() > 1 {
                        self.used.push(path.clone());
                    }
                    path.clear();
                    colons = 0;
                    if let TokenTree::Group(group) = other {
                        self.add_paths_in(group.stream());
                    }
                }
            }
        }
        if path.len() > 1 {
            self.used.push(path);
        }
    }
}

fn is_for_tests(attributes: &[syn::Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        let list = attribute.meta.require_list();
        list.is_ok_and(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
    })
}

impl Visit<'_> for File {
    fn visit_item(&mut self, item: &syn::Item) {
        let name = match item {
            syn::Item::Mod(item) if is_for_tests(&item.attrs) => return,
            syn::Item::Mod(item) => Some(&item.ident),
            syn::Item::Const(item) => Some(&item.ident),
            syn::Item::Enum(item) => Some(&item.ident),
            syn::Item::Fn(item) => Some(&item.sig.ident),
            syn::Item::Static(item) => Some(&item.ident),
            syn::Item::Struct(item) => Some(&item.ident),
            syn::Item::Trait(item) => Some(&item.ident),
            syn::Item::Type(item) => Some(&item.ident),
            _ => None,
        };
        self.defined.extend(name.map(ToString::to_string));
        visit::visit_item(self, item);
    }

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.add_use(
            &item.tree,
            Path::new(),
            !matches!(item.vis, syn::Visibility::Inherited),
        );
    }

    /// `pub(in crate::app)` imports nothing.
    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_path(&mut self, path: &syn::Path) {
        let names: Path = path
            .segments
            .iter()
            .map(|segment| segment.ident.to_string())
            .collect();
        // A lone name may be a variable, unless it is a type's.
        if names.len() > 1 || names[0].starts_with(char::is_uppercase) {
            self.used.push(names);
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.add_paths_in(call.tokens.clone());
        visit::visit_macro(self, call);
    }
}
