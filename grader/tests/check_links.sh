#!/usr/bin/env bash
# Checks that each link in a copy of the manual leads to a file of that copy, and each anchor to a
# heading. Prints every broken link, and exits with 1 if there is one.
# usage: check_links.sh FOLDER, where FOLDER holds README.md and docs/
set -euo pipefail
cd "$1"
top=$(pwd -P)

# prose PAGE: prints the page without its fenced blocks.
prose() {
    awk '{ match($0, /^`*/) }
         fence { if (RLENGTH >= fence) fence = 0; next }
         RLENGTH >= 3 { fence = RLENGTH; next }
         { print }' "$1"
}

# anchors PAGE: prints the anchor that GitHub gives each heading.
anchors() {
    prose "$1" | sed -n '/^##* /{ s/^#* //; s/.*/\L&/; s/[^a-z0-9 _-]//g; s/ /-/g; p }'
}

# links PAGE: prints the target of each link and picture, apart from those on the web.
links() {
    prose "$1" | { grep -o ']([^)]*)' || true; } | sed -E 's/^..//; s/.$//; /^https?:/d'
}

broken=0
report() {
    echo "$1: $2: $3"
    broken=1
}

for page in README.md docs/*/*.md; do
    targets=$(links "$page")
    for link in $targets; do
        path=${link%%#*}
        file=$(realpath -m "$(dirname "$page")/${path:-$(basename "$page")}")
        if [[ ! -e $file || $file != "$top"/* ]]; then
            report "$page" "$link" "no such file"
        elif [[ $link == *#* ]] && ! grep -qxF -e "${link#*#}" <<<"$(anchors "$file")"; then
            report "$page" "$link" "no such heading"
        fi
    done
done
exit "$broken"
