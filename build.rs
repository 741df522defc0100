//! Gives the shared library its SONAME, and generates the C header.

use std::env;
use std::path::{Path, PathBuf};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    // Cargo would pass the SONAME on to the shared libraries of crates that depend on this one.
    if option_env!("CARGO_PRIMARY_PACKAGE").is_none() {
        return;
    }
    let out_dir = PathBuf::from(env::var_os("OUT_DIR").expect("Cargo sets OUT_DIR"));
    name_shared_library(&out_dir);
    #[cfg(feature = "header")]
    generate_header(&out_dir);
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

/// Writes `demine.h` into `out_dir`, where a test compares it with the copy in `include/`.
#[cfg(feature = "header")]
fn generate_header(out_dir: &Path) {
    println!("cargo::rerun-if-changed=cbindgen.toml");
    println!("cargo::rerun-if-changed=src/ffi");
    let mut config = cbindgen::Config::from_file("cbindgen.toml").expect("cbindgen.toml is valid");
    config.after_includes = Some(version_macros());
    let header = cbindgen::Builder::new()
        .with_config(config)
        .with_src("src/ffi/mod.rs")
        .generate();
    match header {
        Ok(header) => drop(header.write_to_file(out_dir.join("demine.h"))),
        // The compiler is about to explain the same mistake better.
        Err(error) => println!("cargo::warning=no C header was generated: {error}"),
    }
}

#[cfg(feature = "header")]
fn version_macros() -> String {
    format!(
        r#"
/** The version of this header. `demine_version` gives that of the library. */
#define DEMINE_VERSION "{version}"
#define DEMINE_VERSION_MAJOR {major}
#define DEMINE_VERSION_MINOR {minor}
#define DEMINE_VERSION_PATCH {patch}

/** The version as one number that grows with every release: 1.2.3 is 1002003. */
#define DEMINE_VERSION_NUMBER \
  (DEMINE_VERSION_MAJOR * 1000000 + DEMINE_VERSION_MINOR * 1000 + DEMINE_VERSION_PATCH)"#,
        version = env!("CARGO_PKG_VERSION"),
        major = env!("CARGO_PKG_VERSION_MAJOR"),
        minor = env!("CARGO_PKG_VERSION_MINOR"),
        patch = env!("CARGO_PKG_VERSION_PATCH"),
    )
}
