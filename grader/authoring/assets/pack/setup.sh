#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail
cd /autograder/source
chmod 700 .
sh .grader/install-compiler
sh .grader/grader doctor --course course --cache-dir cache

# Fills the cache with the tests' inputs and answers, so that no submission waits for them. Exit 1
# only says that the trial program is wrong.
for trial in course/trials/*; do
    status=0
    sh .grader/grader check "$(basename "$trial" .cpp)" "$trial" \
        --course course --cache-dir cache --confined-only >/dev/null || status=$?
    ((status <= 1)) || exit "$status"
done
