//! Builds our core for the host, from the files and flags that bench/node/native.ts names.
use std::env::{split_paths, var};

fn main() {
    let mut build = cc::Build::new();
    build.compiler(var("SABER_CC").unwrap());
    for flag in var("SABER_CFLAGS").unwrap().split(' ') {
        build.flag(flag);
    }
    build.files(split_paths(&var("SABER_SOURCES").unwrap())).compile("saber_core");
    println!("cargo:rerun-if-changed=../../wasm/src");
    println!("cargo:rerun-if-env-changed=SABER_CFLAGS");
    println!("cargo:rerun-if-env-changed=SABER_CC");
}
