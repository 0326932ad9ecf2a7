# shellcheck shell=bash
# How many of the bank's wrong solutions are explained, for each verdict, and the time that it adds.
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
            [$name, .verdict,
             (.findings | map(select(.line > 0 and (.also_seen | not)))[0].kind // "-"),
             (.counterexample.input // "" | length), $with - $without,
             ([.groups[] | select(.hidden | not).cases[].verdict] | any(. == "WA" or . == "RE"))] | @tsv' \
            output.log >>rows.tsv
    done
done

# Each counts once, under the best that it got: the line of a cause, a generated input that fails,
# or a public case or test that shows the wrong value.
awk -F'\t' '
    {
        printf "%-46s %-3s %-18s %5d bytes %+5.1f s\n", $1, $2, $3, $4, $5
        got = $3 != "-" ? "line" : $4 > 0 ? "input" : $6 == "true" ? "public" : "nothing"
        count[$2]++; count["all"]++; count[$2, got]++; count["all", got]++
        if (got == "nothing") unexplained = unexplained "\n  " $1
    }
    END {
        for (i = 1; i <= split("WA RE TLE MLE OLE CE all", verdicts, " "); i++) {
            v = verdicts[i]
            if (!count[v]) continue
            printf "%-3s %3d failures: %2d get a line, %2d an input, %2d only a public case; %.0f%% explained\n",
                v, count[v], count[v, "line"], count[v, "input"], count[v, "public"],
                100 - 100 * count[v, "nothing"] / count[v]
        }
        if (unexplained) print "unexplained:" unexplained
    }' rows.tsv
printf 'median counterexample: %d bytes\n' "$(cut -f4 rows.tsv | grep -vx 0 | median)"
printf 'explaining adds a median of %.2f s, and at most %.2f s\n' \
    "$(cut -f5 rows.tsv | median)" "$(cut -f5 rows.tsv | sort -g | tail -1)"
