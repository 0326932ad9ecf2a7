# shellcheck shell=bash
# Verifying from an empty cache and from a warm one. Arguments: exercises, by default the whole bank.
for cache in empty warm; do
    command time -o used -f '%U %S %e' "$GRADER" verify "$@" --course "$ROOT" >output.log 2>errors.log
    read -r user system wall <used
    echo "$cache cache: $(ratio "($user + $system)" 1) s of CPU in $wall s"
done
echo "$(grep -c ': sound$' output.log) exercises are sound"
