#!/usr/bin/env bash
# Installs a build, moves the prefix, and uses it through a link from another folder.
# usage: install_test.sh CMAKE BUILD
set -euo pipefail
tests=$(dirname "$(realpath "${BASH_SOURCE[0]}")")
scratch=$(realpath "$(mktemp -d)")
trap 'rm -r -f "$scratch"' EXIT
chmod 755 "$scratch"

expect() {
    if [[ $2 != "$3" ]]; then
        printf '%s\nexpected: %s\nactual:   %s\n' "$1" "$3" "$2" >&2
        exit 1
    fi
}

# Naming the component leaves a real installation's install_manifest.txt alone.
(umask 022 && "$1" --install "$2" --prefix "$scratch/first" --component Unspecified >/dev/null)
prefix="$scratch/moved prefix"
mv "$scratch/first" "$prefix"
expect "links or odd modes" "$(find "$prefix" -mindepth 1 ! -perm 644 ! -perm 755)" ""

mkdir -p "$scratch/links" "$scratch/work/class"
ln -s "$prefix/bin/grader" "$scratch/links/grader"
export PATH=$scratch/links:$PATH XDG_CACHE_HOME=$scratch/cache
cd "$scratch/work"
expect "the course" "$(grader list 2>&1 >/dev/null)" "course: $prefix/share/grader/bank (built in)"
cp "$prefix/share/doc/grader/docs/examples/class/right.cpp" .
grader check a-to-b right.cpp
expect "the site" "$(grader review class 2>&1 | sed 1q)" "class: error: this folder holds no results"
grep -q "^MIT License" "$prefix/share/doc/grader/copyright"
"$tests/check_links.sh" "$prefix/share/doc/grader"

# shellcheck source=/dev/null
source "$prefix/share/bash-completion/completions/grader"
offers() {
    COMP_WORDS=(grader "$@") COMP_CWORD=$#
    _grader || true
    printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort | paste -s -d ' '
}
touch week.yaml
mkdir -p "my course/exercises" "my course/testcases"
grader new mine --course "my course" >/dev/null
expect "commands" "$(offers ch)" "check"
expect "exercises" "$(offers show wa)" "wall-break water-jugs"
expect "after options" "$(offers show -j 2 --no-explain ma)" "maze"
expect "another course" "$(offers show --course 'my\ course' '')" "mine"
expect "a repeated operand" "$(offers verify maze a-)" "a-to-b"
expect "assignments" "$(offers grade w)" "wall-break water-jugs week.yaml word-ladder"
expect "a new name" "$(offers new '')" ""
expect "files" "$(offers check maze r)" "right.cpp"
expect "folders" "$(offers grade --out '')" "class my course"
expect "choices" "$(offers new --style '')" "class function interactive stdin"
expect "choices after =" "$(offers list --format = j)" "json"

# Whatever --help knows, the man page and the completion know too.
page=$(gzip -d <"$prefix/share/man/man1/grader.1.gz" | sed 's/\\&//g; s/\\-/-/g')
commands=$(grader --help | sed -n '/^Subcommands/I,$s/^  \([a-z][a-z-]*\) .*/\1/p')
grep -qx check <<<"$commands"
for command in $commands; do
    section=$(sed -n "/^\.SS $command\$/,/^\.S[SH] /p" <<<"$page")
    expect "the man page's heading" "${section%%$'\n'*}" ".SS $command"
    for option in $(grader "$command" --help | sed -n 's/^  \(-.,\)\?\(--[a-z-]*\).*/\2/p'); do
        expect "completion of $command" "$(offers "$command" "$option" | cut -d ' ' -f 1)" "$option"
        [[ $option == --help || $section == *"$option"* ]] || expect "man: $command" "" "$option"
    done
done
