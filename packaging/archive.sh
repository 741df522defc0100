#!/bin/sh
# Makes a release archive for this kind of machine, in dist/ or the folder given, and prints its path last.
set -eu

project=$(cd "$(dirname "$0")/.." && pwd)
mkdir -p "${1:-$project/dist}"
destination=$(cd "${1:-$project/dist}" && pwd)
cd "$project"

export CARGO_TARGET_DIR="${CARGO_TARGET_DIR:-$project/target}"
unset CARGO_BUILD_TARGET DESTDIR
version=$(sed -n 's/^version = "\(.*\)"$/\1/p' Cargo.toml)
name=demine-$version-$(rustc --print host-tuple)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
tree=$scratch/$name

add_command() {
    cargo install --locked --path . --root "$tree" --no-track
}

add_libraries() {
    case $(uname -s) in
        Darwin | MINGW* | MSYS* | CYGWIN*)
            cmake -S . -B "$CARGO_TARGET_DIR/cmake" -DCMAKE_INSTALL_LIBDIR=lib
            cmake --build "$CARGO_TARGET_DIR/cmake" --config Release
            cmake --install "$CARGO_TARGET_DIR/cmake" --prefix "$tree"
            ;;
        *)
            packaging/install.sh --prefix "$tree"
            # The tree may be unpacked anywhere.
            sed "s|^prefix=.*|prefix=\${pcfiledir}/../..|" "$tree/lib/pkgconfig/demine.pc" >"$scratch/demine.pc"
            mv "$scratch/demine.pc" "$tree/lib/pkgconfig"
            ;;
    esac
}

# add FILE COMMAND... keeps what the command prints, below share/.
add() {
    file=$tree/share/$1
    shift
    mkdir -p "$(dirname "$file")"
    "$@" >"$file"
}

add_documents() {
    demine=$tree/bin/demine
    add man/man1/demine.1 "$demine" man
    add bash-completion/completions/demine "$demine" completions bash
    add zsh/site-functions/_demine "$demine" completions zsh
    add fish/vendor_completions.d/demine.fish "$demine" completions fish
    add powershell/demine.ps1 "$demine" completions powershell
    mkdir -p "$tree/share/doc/demine"
    cp -R README.md CHANGELOG.md LICENSE-* docs "$tree/share/doc/demine"
}

umask 022
add_command
add_libraries
add_documents
tar -C "$scratch" -czf "$scratch/$name.tar.gz" "$name"
mv "$scratch/$name.tar.gz" "$destination"
printf '%s\n' "$destination/$name.tar.gz"
