# shellcheck shell=bash
# Verifying the whole bank, from an empty cache and from a warm one.
cold=$(seconds "$GRADER" verify --course "$ROOT")
warm=$(seconds "$GRADER" verify --course "$ROOT")
echo "$(grep -c ': sound$' output.log) exercises are sound"
echo "empty cache $cold s, warm cache $warm s: $(ratio "$cold" "$warm") times as fast"
