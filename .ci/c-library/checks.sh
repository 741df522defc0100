#!/usr/bin/env bash
# What an installed C library must pass, however it was installed. Source this in the project's
# root; it moves to a scratch folder.

project=$PWD
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch" || exit

fail() {
    echo "${0##*/}: $1" >&2
    exit 1
}

# Runs a command, and shows what it printed only if it fails.
quietly() {
    "$@" >"$scratch/printed" 2>&1 || fail "$(cat "$scratch/printed")"$'\n'"failed: $*"
}

# refuses MESSAGE COMMAND...
refuses() {
    ! "${@:2}" >"$scratch/printed" 2>&1 || fail "succeeded: ${*:2}"
    grep -qF -- "$1" "$scratch/printed" || fail "no '$1' in: $(cat "$scratch/printed")"
}

# For builds that show where files go, and not how fast the library is.
build_without_optimisation() {
    export CARGO_PROFILE_RELEASE_OPT_LEVEL=0 CARGO_PROFILE_RELEASE_LTO=off
}

# check_program PROGRAM shared|static plays a game with it, and expects it to be linked so.
check_program() {
    local linked=static
    [[ $(readelf --dynamic "$1") != *'[libdemine.so.1]'* ]] || linked=shared
    [[ $linked == "$2" ]] || fail "$1 is linked to the $linked library"
    [[ $("$1" 7 < <(yes auto | head -n 500) | tail -n 1) == won ]] || fail "$1 did not win"
    echo "$1 won its game with the $linked library"
}

# check_files PREFIX FILE... expects the headers, the package files, and only these besides.
check_files() {
    local expected=(include/demine.{h,hpp} lib/cmake/demine/demine-config{,-version}.cmake
        lib/pkgconfig/demine.pc "${@:2}")
    diff <(printf '%s\n' "${expected[@]}" | sort) <(find "$1" ! -type d -printf '%P\n' | sort) ||
        fail "$1 holds the wrong files"
}

check_elf_files() {
    check_files "$1" lib/libdemine.{a,so,so.1,"so.$version"}
}

# check_pkg_config LIBDIR shared|static builds C programs; the word is what plain -ldemine gives.
check_pkg_config() {
    local flags
    local -x PKG_CONFIG_PATH=$1/pkgconfig LD_LIBRARY_PATH=$1
    flags=$(pkg-config --cflags --libs demine)
    xargs cc "$project/examples/c/play.c" -o c-plain <<<"$flags"
    check_program ./c-plain "$2"
    flags=$(pkg-config --cflags --libs --static demine)
    quietly xargs cc "$project/examples/c/play.c" -o c-static -static <<<"$flags"
    check_program ./c-static static
}

# check_find_package PREFIX shared|static builds the C++ example; the word is what demine::demine is.
check_find_package() {
    rm -rf cpp
    quietly cmake -S "$project/examples/cpp" -B cpp -G Ninja "-DCMAKE_PREFIX_PATH=$1"
    quietly cmake --build cpp
    check_program cpp/play "$2"
    check_program cpp/play-static static
}

# find_demine PREFIX REQUEST [FLAG...] succeeds if the package is accepted and its files are there.
find_demine() {
    rm -rf finding
    cmake -S "$project/.ci/c-library/finding" -B finding "-DCMAKE_PREFIX_PATH=$1" "-DREQUEST=$2" "${@:3}"
}

check_version_file() {
    local request
    for request in '' 0.1 1.0 '1.0...<2' "$version;EXACT"; do
        quietly find_demine "$1" "$request" -DCMAKE_SIZEOF_VOID_P=8
    done
    for request in '0.1...<1.0' 99 '1.0.0;EXACT'; do
        refuses "version: $version" find_demine "$1" "$request" -DCMAKE_SIZEOF_VOID_P=8
    done
    refuses "version: $version (64bit)" find_demine "$1" 1.0 -DCMAKE_SIZEOF_VOID_P=4
}
