//! What an installed copy brings with it: examples, completions and man pages.

mod common;

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use assert_cmd::assert::Assert;
use chess_assay::examples::ALL;

fn assay(folder: &Path, line: &str) -> Assert {
    Command::from_std(common::program()).current_dir(folder).args(line.split(' ')).assert()
}

fn printed(line: &str) -> String {
    String::from_utf8(assay(Path::new("."), line).success().get_output().stdout.clone()).unwrap()
}

#[test]
fn every_example_suits_its_command() {
    let folder = tempfile::tempdir().unwrap();
    assay(folder.path(), "examples --dir .").success();
    for example in ALL {
        assert_eq!(printed(&format!("examples {}", example.name)), example.text);
        assert!(printed("examples").contains(example.about));
        let line = example.command.replace("FILE", &format!("{}.pgn", example.name));
        assay(folder.path(), &format!("{line} --max-men 4")).success();
    }
}

#[test]
fn a_changed_example_is_not_overwritten() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("reti.pgn"), "my notes").unwrap();
    assay(folder.path(), "examples --dir .").code(1);
    assert_eq!(fs::read_to_string(folder.path().join("reti.pgn")).unwrap(), "my notes");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), ALL.len());
}

#[test]
fn every_shell_learns_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        assert!(printed(&format!("completions {shell}")).contains("min-games"), "{shell}");
    }
}

#[test]
fn every_command_has_a_man_page() {
    let folder = tempfile::tempdir().unwrap();
    assay(folder.path(), "man --dir man1").success();
    let page = |name: &str| fs::read_to_string(folder.path().join("man1").join(name)).unwrap();
    assert_eq!(page("assay.1"), printed("man"));
    let help = printed("--help");
    let commands = help.lines().skip_while(|&line| line != "Commands:").skip(1);
    let commands = commands.take_while(|line| !line.is_empty());
    let names = commands.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|&name| !name.is_empty() && name != "help").collect();
    assert!(names.contains(&"study"));
    for name in names {
        assert!(page(&format!("assay-{name}.1")).contains("EXIT STATUS"));
    }
    assert!(page("assay-values-fit.1").contains(".SH EXAMPLES"));
}

#[test]
fn the_examples_of_the_help_have_quotes_that_every_shell_takes() {
    let folder = tempfile::tempdir().unwrap();
    assay(folder.path(), "man --dir .").success();
    let mut quoted = 0;
    for page in fs::read_dir(folder.path()).unwrap() {
        let name = page.unwrap().path().file_stem().unwrap().to_string_lossy().replace('-', " ");
        let help = printed(format!("{name} --help").strip_prefix("assay ").unwrap());
        for example in help.lines().filter(|line| line.starts_with("  assay ")) {
            assert!(!example.contains('\''), "cmd.exe would split {example}");
            quoted += usize::from(example.contains('"'));
        }
    }
    assert!(quoted > 5);
}
