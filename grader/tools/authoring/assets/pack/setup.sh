#!/usr/bin/env bash
# Gradescope runs this once, to build the image.
set -euo pipefail
cd /autograder/source
chmod 700 .

# Ubuntu 22.04 and Debian 12 lack Catch2 3, so it comes from the next release, with the g++ that
# it was built by. This image serves nothing else.
newer='s/\bjammy\b/noble/g; s/\bbookworm\b/trixie/g'
if grep -qsx libcatch2-dev .grader/packages && grep -qE 'jammy|bookworm' /etc/os-release; then
    find /etc/apt \( -name sources.list -o -name debian.sources \) -exec sed -i "$newer" {} +
    apt-get -qq update
    DEBIAN_FRONTEND=noninteractive apt-get -qq install --yes --no-install-recommends g++ >/dev/null
fi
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
