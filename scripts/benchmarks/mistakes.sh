# shellcheck shell=bash
# Whether the students that the class page lists under one mistake share it. Each program in
# data/mistakes/EXERCISE/ is named LABEL.N.cpp. An argument names another such folder.
for class in "${1:-$ROOT/scripts/benchmarks/data/mistakes}"/*; do
    "$GRADER" grade "${class##*/}" "$class" --course "$ROOT" --out "${class##*/}" >/dev/null 2>&1
done
jq --slurp --raw-output '
    def pairs: length * (length - 1) / 2;
    [.[].students[] | {student, exercise: .parts[0].exercise, mistakes: .parts[0].mistakes,
                       tag: (.student | split(".")[0])}] as $programs
    | [$programs[] | . + (.mistakes[] | {key, title})] | group_by([.exercise, .key])
    | map(select(length > 1)) as $groups
    | ($groups | map(group_by(.tag) | map(pairs) | add) | add) as $right
    | ($groups[] | "\(.[0].title)\n    \(map(.student) | join(" "))"),
      "\($programs | length) programs, \($groups | length) groups",
      "pairs listed together: \($groups | map(pairs) | add), of which \($right) have one label",
      "pairs with one label: \($programs | group_by([.exercise, .tag]) | map(pairs) | add)"
' ./*/summary.json
