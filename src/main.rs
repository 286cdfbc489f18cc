fn main() -> std::process::ExitCode {
    mazewatch::run_command()
}
