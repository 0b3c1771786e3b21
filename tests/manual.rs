//! Runs the Rust snippets of the manual. Those of `docs/tls.md` are the files of `examples/recipes`.

macro_rules! pages {
    ($($name:ident = $path:literal,)*) => {$(
        #[doc = include_str!(concat!("../", $path))]
        struct $name;
    )*};
}

pages! {
    Readme = "README.md",
    Keys = "docs/keys.md",
    Moving = "docs/moving.md",
    Pool = "docs/pool.md",
    Ssh = "docs/ssh.md",
    TlsGroups = "docs/tls-groups.md",
    ArithReadme = "crates/sntrup-arith/README.md",
    BatchReadme = "crates/sntrup-batch/README.md",
    KemReadme = "crates/sntrup-kem/README.md",
    RustlsReadme = "crates/rustls-sntrup/README.md",
    SshReadme = "crates/sntrup-ssh/README.md",
}
