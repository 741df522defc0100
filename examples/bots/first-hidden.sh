#!/bin/sh
# The simplest UMI bot: it steps on the first hidden cell.
while read -r word first second _; do
    case $word in
    umi)
        echo "id name first-hidden"
        echo umiok
        ;;
    newgame) cols=$second ;;
    position) before=${first%%.*} ;;
    go) # Each row before the cell takes its columns and a slash.
        echo "step $((${#before} / (cols + 1) + 1)) $((${#before} % (cols + 1) + 1))" ;;
    quit) exit ;;
    esac
done
