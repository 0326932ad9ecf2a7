# shellcheck shell=bash
# The grader against a shell loop on programs that you bring, for an exercise of the bank.
# Arguments: the exercise, the absolute path of a folder of .cpp files, and the rows to run.
# All of them meet an empty cache. Half of them meet the one that the other half has left.
all_rows=class,check,limit
exercise=${1:-} programs=${2:-} rows=${3:-$all_rows}
shopt -s inherit_errexit nullglob

fail() {
    echo "$*" >&2
    exit 2
}

# The baseline, for one program: prints its name and the number of cases that it failed.
by_hand() {
    local name=${1##*/} input failed=0
    g++ -std=gnu++17 -O2 -DONLINE_JUDGE -w -o "loop/$name" "$1" || return 0
    for input in cases/*/*.in; do
        timeout "$limit" "loop/$name" <"$input" >"loop/$name.txt" 2>&1 &&
            diff -qZB "loop/$name.txt" "${input%.in}.ans" >/dev/null || failed=$((failed + 1))
    done
    echo "${name%.cpp} $failed"
}
export -f by_hand

# shellcheck disable=SC2016  # The inner shell expands it.
loop_over() { printf '%s\n' "$@" | xargs -P2 -n1 bash -c 'by_hand "$1"' bash || return 2; }

# report LABEL LOOP-SECONDS GRADER-SECONDS TARGET
report() {
    printf '%-44s loop %6.2f s, grader %6.2f s: %5s times as fast (target %s)\n' \
        "$1" "$2" "$3" "$(ratio "$2" "$3")" "$4"
}

# Only the programs that pass in the loop are timed, since it would wait out every slow case.
choose_programs() {
    local name number=0
    seconds loop_over "$programs"/*.cpp >/dev/null
    mkdir cold earlier warm
    while read -r name; do
        cp "$programs/$name.cpp" cold
        if ((number++ % 2)); then cp "cold/$name.cpp" warm; else cp "cold/$name.cpp" earlier; fi
    done < <(awk '$2 == 0 { print $1 }' output.log | sort)
    ((number > 13)) || fail "only $number programs are right, and it takes 14"
    echo "$number right programs, $(find cases -name '*.in' | wc -l) cases"
}

# grade CLASS CACHE
grade() { "$GRADER" grade "$exercise" "$1" --out "$1.out" --cache-dir "$2" --jobs 2 --no-explain; }

# race CLASS LABEL TARGET
race() {
    local loop
    loop=$(seconds loop_over "$1"/*.cpp)
    report "$2" "$loop" "$(seconds grade "$1" "$1.cache")" "$3"
    jq -rs '"  \(map(select(.findings != [])) | length) of \(length) have a finding, and \(
        map(select(.score < 100)) | length) lose points"' "$1.out"/results/*/*.json
}

row_class() {
    race cold 'a new class, empty cache' 2
    seconds grade earlier warm.cache >/dev/null
    race warm 'a new class, warm cache' 3
}

# time_edits FILE: as a student who edits one program. Prints the seconds of the loop and of the
# grader, for the fifth edit.
time_edits() {
    local edit time
    for edit in 1 2 3 4 5; do
        { cat "$1" && printf '\nint edited_%s = 1;\n' "$edit"; } >edited.cpp
        time=$(seconds "$GRADER" check "$exercise" edited.cpp --cache-dir check-cache)
    done
    echo "$(seconds by_hand edited.cpp) $time"
}

row_check() {
    local files=(warm/*.cpp) file
    for file in "${files[@]:0:7}"; do time_edits "$file"; done >check.times
    report 'one check of a right program, the median of 7' "$(cut -d' ' -f1 check.times | median)" \
        "$(cut -d' ' -f2 check.times | median)" 3
}

# The bank's own wrong solutions.
row_limit() {
    local file
    for file in "$ROOT/reference/$exercise"/wrong/*.cpp; do
        seconds "$GRADER" check "$exercise" "$file" --no-explain --format json >/dev/null
        jq -e '.verdict == "TLE" or .verdict == "MLE"' output.log >/dev/null || continue
        # shellcheck disable=SC2046  # Two numbers.
        report "one check of ${file##*/}, explained" $(time_edits "$file") 0.33
    done
}

[[ -d $programs ]] || fail 'give an exercise of the bank, and the absolute path of a folder of programs'
for row in ${rows//,/ }; do
    [[ ,$all_rows, == *",$row,"* ]] || fail "there is no row $row; choose from $all_rows"
done
seconds "$GRADER" cases "$exercise" --out cases --cache-dir cases-cache >/dev/null
limit=$(sed -n 's/.*time: \([0-9.]*\)s.*/\1/p' "$ROOT/exercises/$exercise/exercise.yaml")
export limit
mkdir loop
[[ $rows == limit ]] || choose_programs
for row in ${all_rows//,/ }; do
    if [[ ,$rows, == *",$row,"* ]]; then "row_$row"; fi
done
