//! The rules of `docs/architecture.md` that the compiler does not check.
//!
//! A file *imports* another if any path in it, however it is spelled, leads to an item that the
//! other defines. Re-exports are followed to that file, and code for tests alone is left out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};
use syn::{Attribute, UseTree};

/// Each may use only those before it.
const LAYERS: &str = "sys board notation container pdb heuristic search approx solver \
                      analysis cube api cluster viewer cli lib.rs";
const LIBRARY: &str = "lib.rs";

/// The names in a path. Those of a module begin with the file of its crate's root.
type Names = Vec<String>;

/// Each file or folder, with those that it imports and one import that shows it.
type Graph = BTreeMap<PathBuf, BTreeMap<PathBuf, String>>;

#[derive(Default)]
struct Module {
    /// From the top of the sources.
    file: PathBuf,
    /// The name that each `use` brings in, with its path.
    uses: Vec<(String, Names)>,
    /// Every path that it mentions.
    paths: Vec<Names>,
    children: Vec<syn::ItemMod>,
}

impl Module {
    fn add_use(&mut self, mut path: Names, tree: &UseTree) {
        let (last, alias) = match tree {
            UseTree::Path(step) => {
                path.push(step.ident.to_string());
                return self.add_use(path, &step.tree);
            }
            UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.add_use(path.clone(), tree));
            }
            UseTree::Name(it) => (it.ident.to_string(), None),
            UseTree::Rename(it) => (it.ident.to_string(), Some(it.rename.to_string())),
            UseTree::Glob(_) => ("*".to_owned(), None),
        };
        path.extend((last != "self").then_some(last));
        self.uses.push((alias.unwrap_or(path[path.len() - 1].clone()), path.clone()));
        self.paths.push(path);
    }

    /// The parser leaves the arguments of macros and attributes as text.
    fn add_paths_in(&mut self, text: &str) {
        let text = text.replace(" :: ", "::");
        let words = text.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it));
        let paths = words.filter(|word| word.contains("::"));
        self.paths.extend(paths.map(|path| path.split("::").map(String::from).collect()));
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    let mut lists = attributes.iter().filter_map(|it| it.meta.require_list().ok());
    lists.any(|list| list.path.is_ident("cfg") && list.tokens.to_string() == "test")
}

impl Visit<'_> for Module {
    fn visit_item(&mut self, item: &syn::Item) {
        match item {
            syn::Item::Mod(syn::ItemMod { attrs, .. })
            | syn::Item::Use(syn::ItemUse { attrs, .. })
            | syn::Item::Fn(syn::ItemFn { attrs, .. })
            | syn::Item::Impl(syn::ItemImpl { attrs, .. })
                if is_for_tests(attrs) => {}
            syn::Item::Mod(child) => self.children.push(child.clone()),
            syn::Item::Use(item) => self.add_use(Names::new(), &item.tree),
            item => visit::visit_item(self, item),
        }
    }

    fn visit_impl_item_fn(&mut self, method: &syn::ImplItemFn) {
        if !is_for_tests(&method.attrs) {
            visit::visit_impl_item_fn(self, method);
        }
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A lone name is local, or else has its `use`.
        if path.segments.len() > 1 {
            self.paths.push(path.segments.iter().map(|it| it.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.add_paths_in(&call.tokens.to_string());
    }

    fn visit_meta_list(&mut self, attribute: &syn::MetaList) {
        self.add_paths_in(&attribute.tokens.to_string());
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}
}

struct Sources {
    folder: PathBuf,
    modules: BTreeMap<Names, Module>,
}

impl Sources {
    fn read(folder: &Path, roots: &[&str]) -> Sources {
        let mut sources = Sources { folder: folder.canonicalize().unwrap(), modules: [].into() };
        for root in roots {
            sources.add(vec![root.to_string()], &folder.join(root), None);
        }
        sources
    }

    fn add(&mut self, name: Names, file: &Path, inline: Option<Vec<syn::Item>>) {
        let file = file.canonicalize().unwrap();
        let parse = || syn::parse_file(&fs::read_to_string(&file).unwrap()).unwrap().items;
        let mut module = Module::default();
        module.file.push(file.strip_prefix(&self.folder).unwrap());
        inline.unwrap_or_else(parse).iter().for_each(|item| module.visit_item(item));
        for child in std::mem::take(&mut module.children) {
            let file = if child.content.is_some() { file.clone() } else { file_of(&child, &file) };
            let name = [&name[..], &[child.ident.to_string()]].concat();
            self.add(name, &file, child.content.map(|(_, items)| items));
        }
        self.modules.insert(name, module);
    }

    /// The module that defines the item which `path` names in `module`.
    fn definer(&self, module: &[String], path: &[String]) -> Option<&Module> {
        let (first, rest) = path.split_first()?;
        let start = match first.as_str() {
            "crate" => &module[..1],
            _ => return self.follow(module, path),
        };
        self.follow(start, rest)
    }

    fn follow(&self, module: &[String], path: &[String]) -> Option<&Module> {
        let (name, rest) = path.split_first()?;
        let child = [module, &path[..1]].concat();
        let is_child = self.modules.contains_key(&child);
        let mut uses = self.modules[module].uses.iter();
        // In `use solve::solve` the first name is a module or another crate, and not this import.
        let import = uses.find(|(alias, target)| {
            alias == name && name != "*" && (rest.is_empty() || (!is_child && target[0] != *name))
        });
        match (name.as_str(), import) {
            ("self", _) => self.follow(module, rest),
            ("super", _) => self.follow(&module[..module.len() - 1], rest),
            (_, Some((_, target))) if target != path => {
                self.definer(module, &[target, rest].concat())
            }
            _ if is_child => self.follow(&child, rest),
            _ => Some(&self.modules[module]),
        }
    }

    /// Each import, between the two siblings that hold its ends. A `mod.rs` is one of them too.
    fn graph(&self) -> Graph {
        let mut graph = Graph::new();
        for (name, module) in &self.modules {
            for path in &module.paths {
                let Some(definer) = self.definer(name, path) else { continue };
                let (from, to) = (&module.file, &definer.file);
                if let Some(fork) = from.iter().zip(to).position(|(one, other)| one != other) {
                    let [user, used] = [from, to].map(|it| it.iter().take(fork + 1).collect());
                    let import = format!("{} uses {}", from.display(), path.join("::"));
                    graph.entry(user).or_default().insert(used, import);
                }
            }
        }
        graph
    }
}

fn file_of(child: &syn::ItemMod, parent: &Path) -> PathBuf {
    let owns_folder = ["mod.rs", LIBRARY].iter().any(|it| parent.ends_with(it));
    let folder = if owns_folder { parent.with_file_name("") } else { parent.with_extension("") };
    let flat = folder.join(format!("{}.rs", child.ident));
    if flat.exists() { flat } else { folder.join(format!("{}/mod.rs", child.ident)) }
}

fn upward_imports(graph: &Graph) -> Vec<&str> {
    let height = |layer: &Path| {
        let height = LAYERS.split(' ').position(|it| layer == Path::new(it));
        height.unwrap_or_else(|| panic!("{} is in no layer", layer.display()))
    };
    let layers = graph.iter().filter(|(user, _)| user.iter().count() == 1);
    let imports = layers.flat_map(|(user, used)| used.iter().map(move |it| (user, it)));
    let upward = imports.filter(|(user, (used, _))| height(used) > height(user));
    upward.map(|(_, (_, import))| import.as_str()).collect()
}

fn imports_in_circles(graph: &Graph) -> Vec<&str> {
    let reaches = |start: &PathBuf, end: &PathBuf| {
        let (mut seen, mut open) = (BTreeSet::new(), vec![start]);
        while let Some(next) = open.pop() {
            let used = graph.get(next).into_iter().flat_map(BTreeMap::keys);
            open.extend(used.filter(|&it| seen.insert(it)));
        }
        seen.contains(end)
    };
    let imports = graph.iter().flat_map(|(user, used)| used.iter().map(move |it| (user, it)));
    let circular = imports.filter(|(user, (used, _))| reaches(used, user));
    circular.map(|(_, (_, import))| import.as_str()).collect()
}

fn own_sources() -> Sources {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    Sources::read(&folder, &[LIBRARY])
}

#[test]
fn no_layer_uses_a_later_one() {
    let graph = own_sources().graph();
    assert!(graph[Path::new("cli")].contains_key(Path::new("api")));
    assert!(upward_imports(&graph).is_empty(), "{:#?}", upward_imports(&graph));
}

#[test]
fn no_files_or_folders_import_each_other() {
    let graph = own_sources().graph();
    assert!(imports_in_circles(&graph).is_empty(), "{:#?}", imports_in_circles(&graph));
}

#[test]
fn solving_reaches_the_system_only_through_sys() {
    let system = ["rayon", "memmap2", "fs4", "std::thread", "std::fs", "std::time::Instant"];
    let exempt = ["sys", "notation", "cluster", "viewer", "cli"];
    let sources = own_sources();
    let solving = sources.modules.values();
    for module in solving.filter(|module| !exempt.iter().any(|it| module.file.starts_with(it))) {
        for path in module.paths.iter().map(|path| path.join("::")) {
            let file = module.file.display();
            assert!(!system.iter().any(|it| path.starts_with(it)), "{file} uses {path}");
        }
    }
}

/// A sound library of two layers, with `code` added to one of its files.
fn library_with(changed: &str, code: &str) -> Graph {
    let files = [
        ("lib.rs", "mod board; mod solver; pub use solver::Solver;"),
        ("board/mod.rs", "mod cell; mod shape; pub use shape::Shape; const SIDE: u8 = 4;"),
        ("board/cell.rs", "pub struct Cell;"),
        ("board/shape.rs", "pub struct Shape(super::cell::Cell);"),
        ("solver/mod.rs", "mod plan; mod run; pub use run::drive::Solver;"),
        ("solver/plan/mod.rs", "pub mod early; pub mod late;"),
        ("solver/plan/early.rs", "pub struct Early(crate::board::Shape);"),
        ("solver/plan/late.rs", ""),
        ("solver/run/mod.rs", "pub mod clock; pub mod drive;"),
        ("solver/run/clock.rs", "pub struct Clock;"),
        ("solver/run/drive.rs", "use crate::solver::plan; pub struct Solver(plan::early::Early);"),
    ];
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, [text, if name == changed { code } else { "" }].concat()).unwrap();
    }
    Sources::read(folder.path(), &[LIBRARY]).graph()
}

#[test]
fn an_upward_import_is_found_in_every_spelling() {
    for code in [
        "use crate::Solver;",
        "use crate::{board::{self}, solver::{Solver as Other}};",
        "use super::super::solver::*;",
        "use crate::solver as above; fn make() { above::Solver::new(); }",
        "fn make() -> Vec<crate::solver::Solver> {}",
        "fn show() { println!(\"{}\", crate::Solver::NAME); }",
        "mod inner { use super::super::super::Solver; }",
    ] {
        assert_eq!(upward_imports(&library_with("board/cell.rs", code)).len(), 1, "{code}");
    }
}

#[test]
fn a_circle_is_found_between_files_folders_and_a_parent() {
    for (file, code) in [
        ("board/cell.rs", "use crate::board::Shape;"),
        ("solver/plan/late.rs", "use crate::solver::run::clock::Clock;"),
        ("board/shape.rs", "const AREA: u8 = super::SIDE;"),
    ] {
        let graph = library_with(file, code);
        assert_eq!((imports_in_circles(&graph).len(), upward_imports(&graph).len()), (2, 0));
    }
}

#[test]
fn tests_and_comments_may_name_anything() {
    let code = "#[cfg(test)] mod tests { use crate::Solver; } /** [`crate::Solver`] */ struct It;";
    let graph = library_with("board/cell.rs", code);
    assert!(upward_imports(&graph).is_empty() && imports_in_circles(&graph).is_empty());
}
