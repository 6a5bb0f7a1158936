//! The `assay` program.

fn main() -> std::process::ExitCode {
    // The shells of Windows leave wildcards to the program. Elsewhere this changes nothing.
    chess_assay::cli::main(wild::args_os()).into()
}
