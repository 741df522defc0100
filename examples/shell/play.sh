#!/bin/sh
# Plays one game through a pair of pipes: it asks for a hint, makes that move, and so on to the end.
#
# Usage: play.sh [game flags], as in: play.sh --preset beginner --seed 3
set -eu

pipes=$(mktemp -d)
trap 'rm -r "$pipes"' EXIT
mkfifo "$pipes/commands" "$pipes/replies"
demine "$@" <"$pipes/commands" >"$pipes/replies" &
exec 3>"$pipes/commands" 4<"$pipes/replies"

# Sends a command and reads its reply, up to the empty line. Sets $status and $body.
ask() {
    printf '%s\n' "$1" >&3
    read -r verdict status <&4
    if [ "$verdict" != ok ]; then
        echo "$1: $status" >&2
        exit 1
    fi
    body=
    while read -r line <&4 && [ -n "$line" ]; do
        body="$body$line
"
    done
}

ask board
while [ "$status" = playing ]; do
    ask hint
    printf '%s' "$body"
    ask "$body"
done
printf '%s%s\n' "$body" "$status"
