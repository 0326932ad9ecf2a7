#!/bin/sh
# Installs g++ on Debian or Ubuntu, unless it is there.
set -eu
if command -v g++ >/dev/null; then exit 0; fi
if [ "$(id -u)" != 0 ]; then exec sudo sh "$0"; fi
export DEBIAN_FRONTEND=noninteractive
apt-get -qq update
apt-get -qq install --yes --no-install-recommends g++ >/dev/null
