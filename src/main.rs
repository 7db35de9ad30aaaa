//! The `lifecube` command.

fn main() -> std::process::ExitCode {
    lifecube::main()
}
