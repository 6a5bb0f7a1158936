//! The sources keep to their layers.
//!
//! A *module* here is a file or folder directly within a layer's folder.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only from itself and from those before it.
const LAYERS: [&str; 8] =
    ["model", "index", "storage", "solver", "provider", "sp", "bounds", "api"];

/// A layer's place in [`LAYERS`], and the name of one of its modules.
type Module = (usize, String);

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

/// The module in which a path from the crate's root lies.
fn module_of(path: &[&str]) -> Option<Module> {
    let [layer, name, ..] = path else { return None };
    Some((LAYERS.iter().position(|known| known == layer)?, name.to_string()))
}

/// Each path in a file's code that starts with `crate` or `super`, spelled from the crate's root.
fn paths_in<'a>(code: &'a str, file: &[&'a str]) -> Vec<Vec<&'a str>> {
    let mut here = file.to_vec();
    let mut paths = Vec::new();
    for line in code.lines().filter(|line| !line.trim_start().starts_with("//")) {
        if line == "mod tests {" {
            here.push("tests");
        }
        for word in line.split(|c: char| !c.is_alphanumeric() && c != '_' && c != ':') {
            let parts: Vec<&str> = word.split("::").collect();
            let ups = parts.iter().take_while(|&&part| part == "super").count();
            match parts[..] {
                ["crate", _, ..] => paths.push(parts[1..].to_vec()),
                ["super", _, ..] => paths.push([&here[..here.len() - ups], &parts[ups..]].concat()),
                _ => {}
            }
        }
    }
    paths
}

/// For each module, the others that it names.
fn imports() -> BTreeMap<Module, BTreeSet<Module>> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut imports = BTreeMap::<_, BTreeSet<_>>::new();
    for file in files_under(&root) {
        let name = file.strip_prefix(&root).unwrap().with_extension("");
        let mut parts: Vec<&str> = name.iter().map(|part| part.to_str().unwrap()).collect();
        if parts == ["lib"] {
            continue;
        }
        let module = module_of(&parts).unwrap_or_else(|| panic!("{name:?} is in no layer"));
        parts.pop_if(|last| *last == "mod");
        imports.entry(module.clone()).or_default();

        let code = fs::read_to_string(&file).unwrap();
        for path in paths_in(&code, &parts) {
            let target = module_of(&path).unwrap_or_else(|| panic!("{name:?} names {path:?}"));
            if target != module {
                imports.entry(module.clone()).or_default().insert(target);
            }
        }
    }

    // A re-export or a grouped import would hide where an item comes from.
    for (module, targets) in &imports {
        for target in targets {
            assert!(imports.contains_key(target), "{module:?} names {target:?}, not a module");
        }
    }
    imports
}

#[test]
fn no_layer_imports_from_a_later_one() {
    let imports = imports();
    assert!(imports.values().flatten().count() > 100, "the imports were not read");
    for ((layer, name), targets) in imports {
        for (other, target) in targets {
            assert!(
                other <= layer,
                "{}::{name} imports {}::{target}",
                LAYERS[layer],
                LAYERS[other]
            );
        }
    }
}

#[test]
fn no_modules_import_one_another() {
    // Takes away modules that import none of those that are left. A circle can never go.
    let mut left = imports();
    while let Some(free) = left.keys().find(|&m| left[m].iter().all(|to| !left.contains_key(to))) {
        left.remove(&free.clone());
    }
    assert!(left.is_empty(), "these are in a circle, or import from one: {:?}", left.keys());
}
