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
CARGO, CARGO_TARGET_DIR and CARGO_BUILD_TARGET are honoured.
END
}

fail() {
    printf 'install.sh: %s\n' "$1" >&2
    exit 2
}

refuse_other_formats() {
    fail "this installs ELF libraries only; for macOS and Windows use CMake, as docs/install.md shows"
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
    Darwin | MINGW* | MSYS* | CYGWIN*) refuse_other_formats ;;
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
    export CARGO_PROFILE_RELEASE_LTO="${CARGO_PROFILE_RELEASE_LTO:-true}"
    # Naming the two kinds leaves out the Rust library, with which there is no link-time optimisation.
    set -- "${CARGO:-cargo}" rustc --manifest-path "$project/Cargo.toml" --target-dir "$target" \
        --locked --release --lib --no-default-features --crate-type cdylib,staticlib
    "$@" -- --print native-static-libs
    # With nothing left to do, Cargo only reports its files and the system libraries that they need.
    "$@" --color never --message-format json-render-diagnostics -- --print native-static-libs \
        >"$build_log" 2>&1
}

# built NAME prints the path of that file, which depends on the Rust target, if the last build made it.
built() {
    [ -f "$build_log" ] || return 0
    below_target=$(sed -n "s|.*/c-library/\([^\"]*/$1\)\".*|\1|p" "$build_log")
    printf '%s\n' "${below_target:+$target/$below_target}"
}

# What the static library needs from the system. Every C compiler adds its own C library and unwinder.
system_libraries() {
    sed -n 's/^note: native-static-libs: //p' "$build_log" | tr ' ' '\n' |
        grep -v -x -e -lc -e -lgcc_s -e -lunwind | paste -s -d ' ' -
}

# The size of a pointer in an archive's first object: after ELF's magic, 1 is 32 bits and 2 is 64.
pointer_bytes_in() {
    command -v ar >/dev/null || fail "ar was not found; install binutils"
    case $(ar p "$1" 2>/dev/null | od -A n -N 5 -t x1 | tr -d ' ') in
        7f454c4601) echo 4 ;;
        7f454c4602) echo 8 ;;
        *) refuse_other_formats ;;
    esac
}

escaped_for_pkg_config() {
    printf '%s\n' "$1" | sed "s/[ #'\"\\\\]/\\\\&/g"
}

# substitution NAME VALUE prints the sed command that puts VALUE, literally, in place of @NAME@.
substitution() {
    printf 's|@%s@|%s|g\n' "$1" "$(printf '%s\n' "$2" | sed 's/[\\&|]/\\&/g')"
}

# The values for the templates, which packaging/cmake/ fills in for `cmake --install`.
substitutions() {
    substitution VERSION "$version"
    substitution POINTER_BYTES "$pointer_bytes"
    substitution PREFIX "$(escaped_for_pkg_config "$prefix")"
    substitution LIBDIR "$(escaped_for_pkg_config "$libdir")"
    substitution INCLUDEDIR include
    substitution LIBDIR_TO_INCLUDEDIR "$(printf '%s\n' "$libdir" | sed 's|[^/][^/]*|..|g')/include"
    substitution LIBDIR_TO_SHARED_LIBRARY .
    substitution STATIC_LIBRARY libdemine.a
    substitution IMPORT_LIBRARY ''
    substitution SYSTEM_LIBRARIES "$(system_libraries)"
    if [ -n "$shared_library" ]; then
        substitution SHARED_LIBRARY "libdemine.so.$version"
        substitution SONAME "libdemine.so.$major"
        substitution LIBS -ldemine
    else
        substitution SHARED_LIBRARY ''
        substitution SONAME ''
        substitution LIBS "-ldemine $(system_libraries)"
    fi
}

# put MODE SOURCE DESTINATION, the last being relative to the prefix.
put() {
    destination=${DESTDIR-}$prefix/$3
    mkdir -p "$(dirname "$destination")"
    install -m "$1" "$2" "$destination"
    printf 'installed %s\n' "$destination"
}

# put_template NAME FOLDER fills in packaging/NAME.in and installs it.
put_template() {
    sed -e "$(substitutions)" "$project/packaging/$1.in" >"$scratch"
    put 644 "$scratch" "$2/$1"
}

put_shared_library() {
    put 755 "$shared_library" "$libdir/libdemine.so.$version"
    ln -sf "libdemine.so.$version" "${DESTDIR-}$prefix/$libdir/libdemine.so.$major"
    ln -sf "libdemine.so.$major" "${DESTDIR-}$prefix/$libdir/libdemine.so"
}

install_libraries() {
    static_library=$(built libdemine.a)
    shared_library=$(built libdemine.so)
    [ -f "$static_library" ] || fail "no libdemine.a is built in $target; run with --build-only first"
    pointer_bytes=$(pointer_bytes_in "$static_library")
    umask 022
    scratch=$(mktemp)
    trap 'rm -f "$scratch"' EXIT
    put 644 "$project/include/demine.h" include/demine.h
    put 644 "$project/include/demine.hpp" include/demine.hpp
    put 644 "$static_library" "$libdir/libdemine.a"
    if [ -n "$shared_library" ]; then
        put_shared_library
    else
        echo "this target has no shared library, so programs will link the static one"
    fi
    put_template demine.pc "$libdir/pkgconfig"
    put_template demine-config.cmake "$libdir/cmake/demine"
    put_template demine-config-version.cmake "$libdir/cmake/demine"
}

for step in $steps; do
    "${step}_libraries"
done
