# shellcheck shell=bash
# How many of the bank's wrong solutions get a line or a counterexample, and the time that it adds.
# Arguments name the exercises; by default, all.
(($# > 0)) || set -- "$ROOT"/reference/*
touch rows.tsv

# copy_solution PATH NAME: makes the folder NAME. A comment makes each copy new to the cache, so
# both runs compile it.
copy_solution() {
    local file
    rm -rf "$2"
    mkdir "$2"
    if [[ -d $1 ]]; then
        # A wrong solution's folder holds only the files that differ from the reference's.
        cp -r "$1/../../solution/." "$1/." "$2"
    else
        cp "$1" "$2"
    fi
    for file in "$2"/*; do echo "// $2" >>"$file"; done
}

for id in "${@##*/}"; do
    check=("$GRADER" check "$id" --course "$ROOT" --format json --fresh)
    # A failing program that is not measured builds the exercise's own programs.
    seconds "${check[@]}" "$ROOT/exercises/$id"/starter* >/dev/null
    # Groups that the starter never reaches have things to build once, too.
    seconds "${check[@]}" "$ROOT/reference/$id"/solution* >/dev/null
    for file in "$ROOT/reference/$id"/wrong/*; do
        for copy in plain explained; do copy_solution "$file" "$copy"; done
        without=$(seconds "${check[@]}" plain --no-explain)
        with=$(seconds "${check[@]}" explained)
        jq -r --arg name "$id/${file##*/}" --argjson without "$without" --argjson with "$with" '
            [$name, .verdict, (.findings | map(select(.line > 0))[0].kind // "-"),
             (.counterexample.input // "" | length), $with - $without, $with / $without,
             ([.groups[].cases[].verdict] | any(. == "WA" or . == "RE"))] | @tsv' output.log >>rows.tsv
    done
done

awk -F'\t' '
    { printf "%-46s %-3s %-18s %3d bytes %+5.1f s\n", $1, $2, $3, $4, $5 }
    $7 == "true" {
        wrong++; lines += $3 != "-"; examples += $4 > 0
        if ($3 == "-" && $4 == 0) neither = neither "\n  " $1; else explained++
    }
    END {
        printf "%d of %d answer wrongly or crash: %d get a line, %d a counterexample, %d either (%.0f%%)\n",
            wrong, NR, lines, examples, explained, 100 * explained / wrong
        if (neither) print "neither:" neither
    }' rows.tsv
printf 'median counterexample: %d bytes\n' "$(cut -f4 rows.tsv | grep -vx 0 | median)"
printf 'explaining adds a median of %.2f s, and takes a median of %.2f times as long as --no-explain\n' \
    "$(cut -f5 rows.tsv | median)" "$(cut -f6 rows.tsv | median)"
