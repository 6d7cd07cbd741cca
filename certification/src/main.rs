//! The `cutcard-cert` command.

fn main() -> std::process::ExitCode {
    cutcard_cert::run()
}
