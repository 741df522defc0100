#!/bin/sh
# Stands in for a language model. It notes its prompts in the file `prompts`, and names the first
# hidden cell, though only once it has been told that an answer was refused.
prompt=$(tee -a prompts)
case $prompt in
*"was refused"*) ;;
*)
    echo "What a nice puzzle! Let me think about it."
    exit
    ;;
esac
echo "Sorry about that. Step 1: 2 cells look good. I could step 0 0, but no."
echo
echo "$prompt" | awk '$1 ~ /^[0-9]+$/ {
    for (i = 2; i <= NF; i++) if ($i == ".") { print "I choose **Step** (" $1 ", " i - 1 ")."; exit }
}'
echo "Good luck!"
