//! Gives the shared library its SONAME.

use std::env;
use std::path::Path;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Cargo would pass the SONAME on to the shared libraries of crates that depend on this one.
    if option_env!("CARGO_PRIMARY_PACKAGE").is_none() {
        return;
    }
    name_shared_library(Path::new(
        &env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"),
    ));
}

#[cfg_attr(
    not(unix),
    expect(unused_variables, reason = "only Unix hosts link there")
)]
fn name_shared_library(out_dir: &Path) {
    let target = |key: &str| env::var(format!("CARGO_CFG_TARGET_{key}")).unwrap_or_default();
    if target("VENDOR") == "apple" {
        println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/libdemine.dylib");
    } else if target("FAMILY") == "unix" {
        let soname = concat!("libdemine.so.", env!("CARGO_PKG_VERSION_MAJOR"));
        println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,{soname}");
        #[cfg(unix)]
        link_soname_in_build_folders(out_dir, soname);
    }
}

/// A program that is linked in the build folder asks for the SONAME there when it starts.
#[cfg(unix)]
fn link_soname_in_build_folders(out_dir: &Path, soname: &str) {
    let is_build = |folder: &&Path| folder.ends_with("build");
    let Some(profile) = out_dir.ancestors().find(is_build).and_then(Path::parent) else {
        return;
    };
    // `cargo build` leaves the library in the first folder, `cargo test` only in the second.
    for folder in [profile, &profile.join("deps")] {
        // The link is a convenience, and after the first build it is there already.
        let _ = std::os::unix::fs::symlink("libdemine.so", folder.join(soname));
    }
}
