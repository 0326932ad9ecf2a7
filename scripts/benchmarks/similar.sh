# shellcheck shell=bash
# Whether disguised copies rank above independent solutions, here and in SIM, and how the time grows
# with the class. Arguments: an exercise, and a folder of independent solutions of it, one file each.
exercise=${1:-maze} solutions=${2:-$ROOT/scripts/benchmarks/data/similar/maze}
export PYTHONDONTWRITEBYTECODE=1

python3 "$ROOT/scripts/benchmarks/data/planted_copies.py" "$exercise" "$solutions"

times=()
for size in 300 3000; do
    python3 "$ROOT/scripts/benchmarks/data/edited_class.py" "$solutions" "$size" "class-$size"
    command time -o used -f '%U %S %M' \
        "$GRADER" similar "$exercise" "class-$size" --course "$ROOT" --out "out-$size" >output.log 2>&1
    read -r user system peak <used
    times+=("$(ratio "($user + $system)" 1)")
    printf '%5d submissions: %.2f s of CPU, %.0f MB\n' "$size" "${times[-1]}" "$(ratio "$peak * 1024" 1e6)"
done
echo "10 times the submissions take $(ratio "${times[1]}" "${times[0]}") times the CPU"
