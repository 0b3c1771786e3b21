//! The tracer on real processes. Each is this program again, without a harness and its threads.

#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod cases;

fn main() {
    #[cfg(all(target_arch = "x86_64", target_os = "linux"))]
    match std::env::var(cases::CHOICE) {
        Ok(name) => cases::run(&name),
        Err(_) => cases::trace_each(),
    }
}
