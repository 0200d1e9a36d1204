//! The `pentago` program.

fn main() -> std::process::ExitCode {
    pentago::run_command_line()
}
