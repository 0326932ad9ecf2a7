# shellcheck shell=bash
# Grading with GoogleTest from an empty cache, against a loop that builds the tests for each student.
# Each is timed in turn on two jobs. Argument: the class size.
size=${1:-40}
data=$ROOT/scripts/benchmarks/data/unit-tests
shopt -s inherit_errexit

fail() {
    echo "$*" >&2
    exit 2
}

# write_solution KIND FOLDER NUMBER: the number changes the machine code, and one of the includes.
write_solution() {
    local headers=(iostream string cstdlib vector) file=$2/int_list.$1
    mkdir -p "$2"
    if [[ $1 == h ]]; then cat "$data/int_list.h"; else echo '#include "int_list.h"'; fi >"$file"
    sed -e "s/@HEADER@/${headers[$3 % 4]}/; s/@CAPACITY@/$(($3 + 1))/g; s/@GROWTH@/$((2 + $3 % 3))/" \
        "$data/methods.template" >>"$file"
    [[ $1 != h ]] || sed -i -E 's/^([A-Za-z&]+ )?IntList::/inline &/' "$file"
}

# make_exercise KIND: students write int_list.KIND, and the exercise is named KIND.
make_exercise() {
    local number
    mkdir -p "exercises/$1" "testcases/$1"
    printf 'format: 1\nsubmit: [int_list.%s]\n' "$1" >"exercises/$1/exercise.yaml"
    [[ $1 == h ]] || install -D -m 644 "$data/int_list.h" "exercises/$1/provided/int_list.h"
    cp "$data/int_list_test.cpp" "testcases/$1"
    printf '%s\n' 'format: 1' 'groups:' \
        '  - {name: all, points: 100, tests: {sources: [int_list_test.cpp], framework: gtest}}' \
        >"testcases/$1/cases.yaml"
    write_solution "$1" "reference/$1/solution" 0
    for ((number = 1; number <= size; number++)); do
        write_solution "$1" "class-$1/s$number" "$number"
    done
}

# by_hand KIND STUDENT: the baseline, with the grader's flags. Prints the name of a student who passes.
by_hand() {
    local folder=class-$1/$2 program=loop-$1/$2 sources=("testcases/$1/int_list_test.cpp")
    [[ $1 == h ]] || sources+=("$folder/int_list.cpp")
    g++ -std=gnu++17 -O2 -DONLINE_JUDGE -I "exercises/$1/provided" -I "$folder" -o "$program" \
        "${sources[@]}" -lgtest_main -lgtest -pthread || return 255
    if timeout 10 "$program" >"$program.txt"; then echo "$2"; fi
}
export -f by_hand

# shellcheck disable=SC2016  # The inner shell expands it.
loop_over() { xargs -P2 -n1 bash -c 'by_hand "$@"' bash "$1" <students.txt || return 2; }

# race KIND LABEL TARGET
race() {
    local loop grading student distinct
    make_exercise "$1"
    mkdir "loop-$1"
    loop=$(seconds loop_over "$1")
    sort output.log | diff students.txt - >&2 || fail 'these students (<) did not pass the loop'
    distinct=$(while read -r student; do
        objcopy -O binary -j .text "loop-$1/$student" code.bin
        sha256sum <code.bin
    done <students.txt | sort -u | wc -l)
    ((distinct == size)) || fail "the class has only $distinct different programs"

    grading=$(seconds "$GRADER" grade "$1" "class-$1" --out "out-$1" --jobs 2 --cache-dir "cache-$1")
    jq -r --argjson tests "$tests" 'select(.score == 100 and (.groups[0].cases | length) == $tests).student' \
        "out-$1"/results/*/"$1.json" | sort | diff students.txt - >&2 ||
        fail "these students (<) did not get 100 from the grader's $tests tests"
    printf '%-44s loop %7.2f s, grader %7.2f s: %5s times as fast (target %s)\n' \
        "$2" "$loop" "$grading" "$(ratio "$loop" "$grading")" "$3"
}

[[ $size =~ ^[1-9][0-9]{0,3}$ ]] || fail "the class size must be from 1 to 9999, not $size"
seq -f 's%g' "$size" | sort >students.txt
tests=$(grep -c '^TEST(' "$data/int_list_test.cpp")
echo "classes of $size, $tests tests"
race cpp 'a .cpp file against a provided header' 8
race h 'a header that the tests include' 2.5
