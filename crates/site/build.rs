//! How the module is linked.

fn main() {
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|os| os == "wasi") {
        // The engine's search recurses deeply.
        println!("cargo::rustc-link-arg=-zstack-size={}", 16 << 20);
        // The page calls this once. Otherwise the C library would be set up for every request.
        println!("cargo::rustc-link-arg=--export=__wasm_call_ctors");
    }
    // `.ci/cross` links with Debian's C library, and the page supplies what that lacks.
    println!("cargo::rerun-if-env-changed=ASSAY_OLD_WASI_LIBC");
    if std::env::var_os("ASSAY_OLD_WASI_LIBC").is_some() {
        println!("cargo::rustc-link-arg=--import-undefined");
        println!("cargo::rustc-link-arg=--export=errno");
    }
}
