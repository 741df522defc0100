#!/bin/sh
# Builds libdemine and installs it with its headers, demine.pc and CMake package.
set -eu

usage() {
    cat <<'END'
Usage: packaging/install.sh [--prefix DIR] [--libdir DIR] [--build-only | --no-build]

Builds the C library and installs it.

  --prefix DIR   where to install (default: /usr/local)
  --libdir DIR   the libraries' folder below the prefix (default: lib)
  --build-only   build, and install nothing
  --no-build     install what --build-only has built; this needs no Rust, so it suits sudo

DESTDIR is put in front of every path that is written, and appears in no file.
CARGO and CARGO_TARGET_DIR are honoured.
END
}

fail() {
    echo "install.sh: $1" >&2
    exit 2
}

prefix=/usr/local
libdir=lib
steps="build install"
while [ $# -gt 0 ]; do
    case $1 in
        --prefix=*) prefix=${1#*=} ;;
        --libdir=*) libdir=${1#*=} ;;
        --prefix) prefix=${2-}; [ $# -gt 1 ] && shift ;;
        --libdir) libdir=${2-}; [ $# -gt 1 ] && shift ;;
        --build-only) steps=build ;;
        --no-build) steps=install ;;
        -h | --help) usage; exit 0 ;;
        *) fail "unknown argument '$1'; try --help" ;;
    esac
    shift
done

case $prefix in
    '') fail "--prefix needs a folder" ;;
    /*) ;;
    \~ | \~/*) prefix=$HOME${prefix#\~} ;; # a shell leaves the ~ in --prefix=~/.local alone
    *) prefix=$PWD/$prefix ;;
esac
prefix=${prefix%/}
libdir=${libdir#"$prefix"/}
libdir=${libdir%/}
case /$libdir/ in
    *//* | */./* | */../*) fail "--libdir needs a folder below the prefix, such as lib64" ;;
esac
case $(uname -s) in
    Darwin | MINGW* | MSYS* | CYGWIN*)
        fail "this installs ELF libraries only; here, use cargo build --release and copy them" ;;
esac

project=$(cd "$(dirname "$0")/.." && pwd)
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' "$project/Cargo.toml" | head -n 1)
major=${version%%.*}
# A folder of its own, so that this build and `cargo build` do not replace each other's libraries.
target=${CARGO_TARGET_DIR:-$project/target}/c-library
build_log=$target/build.log

build_libraries() {
    command -v "${CARGO:-cargo}" >/dev/null ||
        fail "cargo was not found; install Rust, or under sudo use --build-only and --no-build"
    mkdir -p "$target"
    rm -f "$build_log"
    # Naming the two kinds leaves out the Rust library, with which there is no link-time optimisation.
    set -- "${CARGO:-cargo}" rustc --manifest-path "$project/Cargo.toml" --target-dir "$target" \
        --locked --release --lib --no-default-features --crate-type cdylib,staticlib
    "$@" -- --print native-static-libs
    # With nothing left to do, Cargo only repeats the compiler's list of system libraries.
    "$@" --color never -- --print native-static-libs 2>"$build_log"
}

# What the static library needs from the system, less what every C compiler adds by itself.
system_libraries() {
    sed -n 's/^note: native-static-libs: //p' "$build_log" | tr ' ' '\n' |
        grep -v -x -e -lgcc_s -e -lc | paste -s -d ' ' -
}

# Prints its argument so that sed takes it literally as a replacement.
literal() {
    printf '%s\n' "$1" | sed 's/[\\&|]/\\&/g'
}

# put MODE SOURCE DESTINATION, the last being relative to the prefix.
put() {
    destination=${DESTDIR-}$prefix/$3
    mkdir -p "$(dirname "$destination")"
    install -m "$1" "$2" "$destination"
    echo "installed $destination"
}

# put_template NAME FOLDER fills in packaging/NAME.in and installs it.
put_template() {
    sed -e "s|@PREFIX@|$(literal "$(printf '%s\n' "$prefix" | sed 's/[ #]/\\&/g')")|" \
        -e "s|@LIBDIR@|$(literal "$libdir")|" \
        -e "s|@UP_FROM_LIBDIR@|$(printf '%s\n' "$libdir" | sed 's|[^/][^/]*|..|g')|" \
        -e "s|@VERSION@|$version|" \
        -e "s|@MAJOR@|$major|" \
        -e "s|@SYSTEM_LIBRARIES@|$(system_libraries)|" \
        "$project/packaging/$1.in" >"$scratch"
    put 644 "$scratch" "$2/$1"
}

install_libraries() {
    [ -f "$build_log" ] || fail "nothing is built in $target; run with --build-only first"
    umask 022
    scratch=$(mktemp)
    trap 'rm -f "$scratch"' EXIT
    put 644 "$project/include/demine.h" include/demine.h
    put 644 "$project/include/demine.hpp" include/demine.hpp
    put 644 "$target/release/libdemine.a" "$libdir/libdemine.a"
    put 755 "$target/release/libdemine.so" "$libdir/libdemine.so.$version"
    ln -sf "libdemine.so.$version" "${DESTDIR-}$prefix/$libdir/libdemine.so.$major"
    ln -sf "libdemine.so.$major" "${DESTDIR-}$prefix/$libdir/libdemine.so"
    put_template demine.pc "$libdir/pkgconfig"
    put_template demine-config.cmake "$libdir/cmake/demine"
    put_template demine-config-version.cmake "$libdir/cmake/demine"
}

for step in $steps; do
    "${step}_libraries"
done
