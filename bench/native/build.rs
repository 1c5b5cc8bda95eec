//! Builds our core for the host. bench/node/native-builds.ts gives the files, CC and CFLAGS.
use std::env::{split_paths, var};

fn main() {
    let mut build = cc::Build::new();
    build.flag("-std=c11");
    build.files(split_paths(&var("SABER_SOURCES").unwrap())).compile("saber_core");
    println!("cargo:rerun-if-changed=../../wasm/src");
    println!("cargo:rerun-if-env-changed=SABER_SOURCES");
}
