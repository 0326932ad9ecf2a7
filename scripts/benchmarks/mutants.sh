# shellcheck shell=bash
# How many small edits of each reference solution the bank's suites catch.
seconds "$GRADER" verify --mutants --course "$ROOT" --format json >/dev/null
jq -r '.exercises | map(.mutants + {id})
    | (.[] | "\(.id): \(.killed) of \(.killed + (.survivors | length)) killed"),
      "all: \(map(.killed) | add) killed, \(map(.survivors[]) | length) survived",
      "survivors that some generated input kills: \(map(.survivors[] | select(.case != "")) | length)"' output.log
