#!/bin/sh
# Installs g++ on Debian or Ubuntu, and the packages that the tests need, unless they are there.
set -eu
list=$(dirname "$0")/packages
wanted=
command -v g++ >/dev/null || wanted=g++
if [ -f "$list" ]; then
    while read -r package; do
        dpkg-query --show --showformat='${db:Status-Status}' "$package" 2>/dev/null |
            grep -qx installed || wanted="$wanted $package"
    done <"$list"
fi
if [ -z "$wanted" ]; then exit 0; fi
if [ "$(id -u)" != 0 ]; then exec sudo sh "$0"; fi
export DEBIAN_FRONTEND=noninteractive
apt-get -qq update
# shellcheck disable=SC2086
apt-get -qq install --yes --no-install-recommends $wanted >/dev/null
