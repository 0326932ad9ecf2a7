#!/usr/bin/env bash
# Follows a page of docs/ in the current folder, as its reader would; see docs/dev/testing.md.
# usage: [GRADER=PROGRAM] follow_guide.sh PAGE
set -euo pipefail

# Commands run, a block that follows "`path`:" becomes that file, and sample output must be part of
# the last command's.
script=$(awk '
    /^```/ && !is_inside { is_inside = 1; language = substr($0, 4); body = ""; next }
    /^```/ {
        document = "<<\047BLOCK\047\n" body "BLOCK\n"
        if (language == "sh") {
            gsub(/# exits 1/, "|| true; test $status = 1", body)
            printf "%s", body
        } else if (language == "text") {
            print "block=$(cat " document ")\n[[ $(<\"$said\") == *\"$block\"* ]]"
        } else if (before ~ /`:$/) {
            count = split(before, quoted, "`")
            printf "cat >%s %s", quoted[count - 1], document
        }
        is_inside = 0; before = ""; next
    }
    is_inside { body = body $0 "\n"; next }
    NF { before = $0 }' "$1")
[[ $script ]]

program=${GRADER:-$(command -v grader)}
said=$(mktemp)
trap 'rm -f "$said"' EXIT
grader() {
    status=0
    "$program" "$@" >"$said" || status=$?
    cat "$said"
    return $status
}
export -f grader
program=$program said=$said bash -exc "$script"
