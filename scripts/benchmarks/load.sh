# shellcheck shell=bash
# Whether load changes verdicts. Right programs at 75% of their time limit, and the same at 150%,
# are graded beside twice as many busy processes as there are CPUs.
# Arguments: the number of runs at 75%, and what the busy processes do (cpu or memory).
runs=${1:-1000} neighbours=${2:-cpu}
source_file=$ROOT/scripts/benchmarks/data/load.cpp
kinds=(cpu memory threads)
students=$(nproc) steps=100000000
cases=$(((runs + 3 * students - 1) / (3 * students)))

# write_exercise ID KIND LIMIT CASES: the second number of an input only makes it a case of its own.
write_exercise() {
    mkdir -p "exercises/$1" "testcases/$1"
    printf 'format: 1\nlimits: {time: %s}\ncompile: {flags: [-pthread, '\''-DKIND="%s"'\'']}\n' \
        "$3" "$2" >"exercises/$1/exercise.yaml"
    {
        printf 'format: 1\ngroups:\n  - name: all\n    points: 100\n    cases:\n'
        seq "$4" | sed "s/.*/      - {name: c&, input: \"$steps &\", expected: done}/"
    } >"testcases/$1/cases.yaml"
}

# grade ID: prints each case of each student, as JSON.
grade() {
    seconds "$GRADER" grade "$1" class --out "out-$1" --no-explain >"$1.seconds"
    jq -c '.groups[].cases[]' "out-$1"/results/*/*.json
}

mkdir class
for ((student = 1; student <= students; student++)); do
    cat "$source_file" - <<<"int student = $student;" >"class/s$student.cpp"
done

declare -A quiet_ms
for kind in "${kinds[@]}"; do
    write_exercise "$kind-quiet" "$kind" 10s 15
    quiet_ms[$kind]=$("$GRADER" check "$kind-quiet" class/s1.cpp --format json 2>errors.log |
        jq '.groups[].cases[].cpu_ms' | median)
    write_exercise "$kind-75" "$kind" "$(ratio "${quiet_ms[$kind]}" 0.75)ms" "$cases"
    write_exercise "$kind-150" "$kind" "$(ratio "${quiet_ms[$kind]}" 1.5)ms" 5
done

g++ -O2 -pthread "-DKIND=\"$neighbours\"" "$source_file" -o neighbour
busy=()
trap 'kill "${busy[@]}"' EXIT
for ((i = 0; i < 2 * $(nproc); i++)); do
    # In a session of its own, or the scheduler would give them all one share between them.
    setsid timeout 1h ./neighbour <<<1000000000000000 &
    busy+=($!)
done

flips=0
for kind in "${kinds[@]}"; do
    grade "$kind-75" >right.json
    grade "$kind-150" >slow.json
    failed=$(jq -s 'map(select(.verdict != "AC")) | length' right.json)
    passed=$(jq -s 'map(select(.verdict != "TLE")) | length' slow.json)
    printf '%-8s %4.0f ms when quiet, %4.0f ms under load; at 75%%: %d of %d failed, in %.0f s; at 150%%: %d of %d passed\n' \
        "$kind" "${quiet_ms[$kind]}" "$(jq .cpu_ms right.json | median)" \
        "$failed" "$(wc -l <right.json)" "$(<"$kind-75.seconds")" "$passed" "$(wc -l <slow.json)"
    flips=$((flips + failed + passed))
done
echo "$flips flips beside ${#busy[@]} busy processes"
((flips == 0))
