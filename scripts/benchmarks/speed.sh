# shellcheck shell=bash
# The grader against the loop that an instructor would write, each timed in turn on two jobs.
# Arguments: the class size, and the rows to run, such as "warm,check".
all_rows=cold,warm,failing,regrade,edited,check,wrong,slow,launch,memory
size=${1:-60} rows=${2:-$all_rows}
data=$ROOT/scripts/benchmarks/data
shopt -s inherit_errexit

fail() {
    echo "$*" >&2
    exit 2
}

# As seconds, with a line end.
timed() {
    seconds "$@"
    echo
}

# make_class FOLDER SIZE SEED [AWK-OPTION...]
make_class() {
    mkdir -p "$1"
    awk -v folder="$1" -v size="$2" -v seed="$3" "${@:4}" -f "$data/random.awk" -f "$data/class.awk" \
        "$data/include-lists.tsv" "$data/maze.template"
}

# make_case NAME ROWSxCOLUMNS: draws mazes until one has a way through.
make_case() {
    local file=testcases/maze/$1
    while
        awk -v seed=$((++maze_seed)) -v rows="${2%x*}" -v columns="${2#*x}" \
            -f "$data/random.awk" -f "$data/maze.awk" >"$file.in"
        model/solution <"$file.in" >"$file.out"
        [[ $(<"$file.out") == -1 ]]
    do :; done
}

# start_exercise ID LIMITS
start_exercise() {
    mkdir -p "exercises/$1" "testcases/$1"
    printf 'format: 1\nlimits: {%s}\n' "$2" >"exercises/$1/exercise.yaml"
    printf 'format: 1\ngroups:\n' >"testcases/$1/cases.yaml"
}

make_maze_exercise() {
    local group points shapes shape number
    make_class model 1 99 -v includes=cstdio
    compile model/s1.cpp model/solution
    start_exercise maze 'time: 1s'
    # Explanations need these two.
    install -D -m 644 model/s1.cpp reference/maze/solution.cpp
    cp "$ROOT/testcases/maze/generator.cpp" testcases/maze
    while read -r group points shapes; do
        printf '  - name: %s\n    points: %s\n' "$group" "$points"
        [[ $group == samples ]] || printf '    %s\n' 'hidden: true' 'scoring: all' 'needs: [samples]'
        echo '    cases:'
        number=0
        for shape in $shapes; do
            make_case "$group-$((++number))" "$shape"
            echo "      - {name: m$number, input_file: $group-$number.in, expected_file: $group-$number.out}"
        done
    done < <(grep -v '^#' "$data/cases.txt") >>testcases/maze/cases.yaml
}

compile() { g++ -std=gnu++17 -O2 -DONLINE_JUDGE -o "$2" "$1"; }

# The baseline, for one submission: prints its name and the number of cases that it failed.
by_hand() {
    local name=${1##*/} input failed=0
    name=${name%.cpp}
    compile "$1" "loop/$name" || return 255
    for input in testcases/maze/*.in; do
        timeout 1 "loop/$name" <"$input" >"loop/$name.txt" &&
            diff -q "loop/$name.txt" "${input%.in}.out" >/dev/null || failed=$((failed + 1))
    done
    echo "$name $failed"
}
export -f compile by_hand

# shellcheck disable=SC2016  # The inner shell expands it.
loop_over() { printf '%s\n' "$1"/*.cpp | xargs -P2 -n1 bash -c 'by_hand "$1"' bash || return 2; }

declare -A loop_time grader_time

# time_loop CLASS: once for each class. Leaves the names of those who are right in CLASS.right.
time_loop() {
    [[ -z ${loop_time[$1]:-} ]] || return 0
    local source distinct
    loop_time[$1]=$(seconds loop_over "$1")
    awk '$2 == 0 { print $1 }' output.log | sort >"$1.right"
    distinct=$(for source in "$1"/*.cpp; do
        objcopy -O binary -j .text -j .rodata "loop/$(basename "$source" .cpp)" code.bin
        sha256sum <code.bin
    done | sort -u | wc -l)
    ((distinct == size)) || fail "class $1 has only $distinct different programs"
}

# grade CLASS OUT [OPTION...]
grade() { "$GRADER" grade maze "$1" --out "$2" --jobs 2 "${@:3}"; }

# time_grader CLASS [OPTION...]: once for each class, and all in one cache.
time_grader() {
    [[ -n ${grader_time[$1]:-} ]] || grader_time[$1]=$(seconds grade "$1" "$1.out" "${@:2}")
}

# require_agreement CLASS OUT HOW-MANY-ARE-RIGHT
require_agreement() {
    jq -r 'select(.score == 100).student' "$2"/results/*/maze.json | sort | diff "$1.right" - >&2 ||
        fail "the loop (<) and the grader (>) disagree on who is right in class $1"
    (($(wc -l <"$1.right") == $3)) || fail "class $1 should have $3 right programs"
}

# report LABEL LOOP-SECONDS GRADER-SECONDS TARGET
report() {
    printf '%-44s loop %7.2f s, grader %7.3f s: %7s times as fast (target %s)\n' \
        "$1" "$2" "$3" "$(ratio "$2" "$3")" "$4"
}

# race CLASS HOW-MANY-ARE-RIGHT LABEL TARGET [OPTION...]
race() {
    time_loop "$1"
    time_grader "$1" "${@:5}"
    require_agreement "$1" "$1.out" "$2"
    report "$3" "${loop_time[$1]}" "${grader_time[$1]}" "$4"
}

row_cold() { race first "$size" 'new submissions, empty cache' 2; }

row_warm() {
    time_grader first
    race second "$size" 'new submissions, warm toolchain cache' 3
}

row_failing() {
    time_grader first
    race failing $((size - size / 3)) 'a third fail, warm, --no-explain' 3 --no-explain
}

# The loop keeps nothing, so each regrade costs it what the first grading did.
row_regrade() {
    local round same new
    time_loop first
    time_grader first
    same=$(for round in 1 2 3 4 5; do timed grade first first.out; done | median)
    new=$(for round in 1 2 3; do timed grade first "new-$round.out"; done | median)
    require_agreement first first.out "$size"
    require_agreement first new-3.out "$size"
    report 'regrade, nothing changed' "${loop_time[first]}" "$same" 100
    report 'regrade, nothing changed, into a new --out' "${loop_time[first]}" "$new" 100
}

# compiles_in COMMAND...: how often it starts the compiler proper.
compiles_in() {
    seconds strace -f -qq -e trace=execve -o trace.log "$@" >/dev/null
    grep -c 'execve("[^"]*/cc1plus"' trace.log || true
}

row_edited() {
    local time compiles control
    time_loop first
    time_grader first
    make_case medium-4 50x50
    time=$(seconds grade first first.out)
    require_agreement first first.out "$size"
    report 'regrade, one case edited' "${loop_time[first]}" "$time" 20
    # Tracing is slow, so it gets an edit of its own.
    make_case medium-4 50x50
    compiles=$(compiles_in "$GRADER" grade maze first --out first.out --jobs 2)
    control=$(compiles_in "$GRADER" check maze model/s1.cpp --cache-dir control-cache)
    ((control > 0)) || fail 'strace does not see the compiler start'
    printf '%-44s %d (target 0)\n' 'compiles in such a regrade' "$compiles"
}

# time_check ID FILE [OPTION...]: the program must pass.
time_check() {
    timed "${watch[@]}" "$GRADER" check "$@" --format json
    jq -e '.verdict == "AC"' output.log >/dev/null || fail "$2 did not pass $1"
}

# time_edits NAME VERDICT [FAULT]: checks seven programs in turn, as a student does while editing.
# The first two warm the cache. The times of the others go to NAME.times, and those of a plain
# compile to NAME.plain.
time_edits() {
    local edit time
    make_class "$1" 7 4 -v includes=bits/stdc++.h -v fault="${3:-}"
    for edit in 7 6 1 2 3 4 5; do
        time=$(seconds "$GRADER" check maze "$1/s$edit.cpp" --cache-dir check-cache --format json)
        jq -e --arg verdict "$2" '.verdict == $verdict and (.verdict == "AC" or .counterexample != null
            or any(.findings[]; .also_seen | not))' output.log >/dev/null ||
            fail "$1/s$edit.cpp should be $2, and explained if it fails"
        ((edit < 6)) || continue
        echo "$time" >>"$1.times"
        timed compile "$1/s$edit.cpp" loop/plain >>"$1.plain"
    done
}

row_check() {
    local edit
    time_edits right AC
    report 'one check of a right program, warm' "$(median <right.plain)" "$(median <right.times)" 3
    for edit in 1 2 3; do time_check maze "right/s$edit.cpp" --cache-dir "empty-$edit"; done >cold.times
    report 'the same with an empty cache' "$(median <right.plain)" "$(median <cold.times)" 0.9
}

row_wrong() {
    time_edits wrong WA never-back
    report 'one check of a wrong answer, explained' "$(median <wrong.plain)" "$(median <wrong.times)" 1
}

row_slow() {
    time_edits slow TLE slow
    seconds "$GRADER" check maze slow/s1.cpp --cache-dir check-cache --fresh --no-explain >judging.time
    printf '%-44s %s time limits; running its cases alone takes %s (target 3)\n' \
        'one check of a slow program, explained' "$(median <slow.times)" "$(<judging.time)"
}

# The slope between a short suite and a long one leaves out what a check costs only once.
row_launch() {
    local count round file few=10 many=1000 side
    local -A slope
    printf '%s\n' '#include <cstdio>' 'int main() { int n; return scanf("%d", &n) != 1 || printf("%d\n", n) < 0; }' >echo.cpp
    for count in $few $many; do
        start_exercise "echo-$count" 'time: 1s'
        {
            printf '  - name: all\n    points: 100\n    cases:\n'
            seq "$count" | sed 's/.*/      - {name: n&, input: "&", expected: "&"}/'
        } >>"testcases/echo-$count/cases.yaml"
    done
    time_check "echo-$few" echo.cpp --cache-dir launch-cache >/dev/null
    # The bare loop runs the very binary that the grader built, however it was linked.
    echo 7 >seven.txt
    while read -r file; do
        if readelf -l "$file" 2>/dev/null | grep LOAD >/dev/null; then install "$file" echo.bin; fi
    done < <(find launch-cache -type f)
    [[ $(./echo.bin <seven.txt) == 7 ]] || fail "the grader's build of echo.cpp is not in its cache"
    compile "$data/launch.cpp" launch
    for round in 1 2 3 4 5; do
        for count in $few $many; do
            timed ./launch ./echo.bin seven.txt "$count" >>"bare-$count.times"
            time_check "echo-$count" echo.cpp --cache-dir launch-cache --fresh --jobs 1 >>"confined-$count.times"
        done
    done
    for side in bare confined; do
        slope[$side]=$(ratio "1000 * ($(median <"$side-$many.times") - $(median <"$side-$few.times"))" $((many - few)))
    done
    printf '%-44s bare %s ms, confined and judged %s ms: %s ms more (target at most 1)\n' 'one launch' \
        "${slope[bare]}" "${slope[confined]}" "$(ratio "(${slope[confined]} - ${slope[bare]})" 1)"
}

row_memory() {
    local megabytes lines peaks=() watch=(with_peak)
    printf '%s\n' '#include <cstdio>' 'int main() {' 'int n;' 'if (scanf("%d", &n) != 1) return 1;' \
        'for (int i = 0; i < n; i++) printf("%d\n", 100000000 + i);' '}' >count.cpp
    for megabytes in 1 100; do
        lines=$((megabytes * 100000))
        start_exercise "count-$megabytes" 'time: 20s, output: 128MiB'
        seq 100000000 $((100000000 + lines - 1)) >"testcases/count-$megabytes/count.out"
        printf '  - {name: all, points: 100, cases: [{name: count, input: "%d", expected_file: count.out}]}\n' \
            "$lines" >>"testcases/count-$megabytes/cases.yaml"
        time_check "count-$megabytes" count.cpp --cache-dir "memory-$megabytes" >/dev/null
        peaks+=("$(ratio "$(<peak.kb) * 1024" 1e6)")
    done
    printf '%-44s %s MB for 1 MB of output, %s MB for 100 MB (target: constant)\n' \
        "the grader's own peak memory" "${peaks[@]}"
}

[[ $size =~ ^[1-9][0-9]{0,3}$ ]] || fail "the class size must be from 1 to 9999, not $size"
for row in ${rows//,/ }; do
    [[ ,$all_rows, == *",$row,"* ]] || fail "there is no row $row; choose from $all_rows"
done

maze_seed=0 watch=()
mkdir loop
make_maze_exercise
make_class first "$size" 1
make_class second "$size" 2
make_class failing "$size" 3 -v failing=1
echo "classes of $size, $(find testcases/maze -name '*.in' | wc -l) cases"
# Always in this order, since a row leaves the cache warm for the next.
for row in ${all_rows//,/ }; do
    if [[ ,$rows, == *",$row,"* ]]; then "row_$row"; fi
done
