#!/bin/sh
# Usage: bot.sh CODE [NAME]. A bot that answers `go` by running CODE, which can use $game, $turn and
# $position. It notes each of its starts in the file `starts`.
echo $$ >>starts
while read -r word first _ _ _ fifth _; do
    # shellcheck disable=SC2034 # CODE reads the variables.
    case $word in
    umi) printf 'id name %s\numiok\n' "${2:-scripted}" ;;
    newgame) game=$fifth turn=0 ;;
    position) position=$first ;;
    go)
        turn=$((turn + 1))
        eval "$1"
        ;;
    quit) exit ;;
    esac
done
