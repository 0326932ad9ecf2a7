# shellcheck shell=bash
# How the time and the grader's own memory grow with the class. Arguments: the two class sizes.
few=${1:-300} many=${2:-3000}

mkdir -p exercises/sum testcases/sum
echo 'format: 1' >exercises/sum/exercise.yaml
cat >testcases/sum/cases.yaml <<'YAML'
format: 1
groups:
  - name: samples
    points: 40
    cases:
      - {name: small, input: "1 2", expected: "3"}
      - {name: negative, input: "-5 2", expected: "-3"}
  - name: large
    points: 60
    hidden: true
    cases:
      - {name: past-int, input: "2000000011 2000000022", expected: "4000000033"}
YAML

# make_class SIZE: a Canvas download and its gradebook. No two programs are alike, so the cache
# saves nothing, and every tenth is wrong, so it is explained too.
make_class() {
    local id type
    mkdir "class-$1"
    printf 'Student,ID,Section,sum (1)\nPoints Possible,,,100\n' >"class-$1.csv"
    for ((id = 1; id <= $1; id++)); do
        if ((id % 10)); then type='long long'; else type=int; fi
        printf '%s\n' '#include <cstdio>' "int student = $id;" 'int main() {' 'long long a, b;' \
            'if (scanf("%lld %lld", &a, &b) != 2) return 1;' \
            "printf(\"%lld\\n\", (long long)($type)(a + b));" '}' \
            >"class-$1/student_${id}_$((900000 + id))_sum.cpp"
        echo "Student $id,$id,1," >>"class-$1.csv"
    done
    (cd "class-$1" && cmake -E tar cf "../class-$1.zip" --format=zip .)
}

times=()
for size in "$few" "$many"; do
    make_class "$size"
    grade=("$GRADER" grade sum "class-$size.zip" --gradebook "class-$size.csv" --out "out-$size"
        --cache-dir "cache-$size")
    times+=("$(seconds with_peak "${grade[@]}")")
    peak=$(<peak.kb)
    again=$(seconds with_peak "${grade[@]}")
    total=$(jq '[.students[].score] | add' "out-$size/summary.json")
    wrong=$((size / 10))
    if ((total != 100 * size - 60 * wrong)); then
        echo "the scores of $size submissions add up to $total, which is wrong" >&2
        exit 1
    fi
    printf '%5d submissions: %.1f s, %.1f MB; again, with nothing changed: %.1f s, %.1f MB\n' "$size" \
        "${times[-1]}" "$(ratio "$peak * 1024" 1e6)" "$again" "$(ratio "$(<peak.kb) * 1024" 1e6)"
done
echo "$(ratio "$many" "$few") times the submissions take $(ratio "${times[1]}" "${times[0]}") times as long"
