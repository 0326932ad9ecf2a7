#!/bin/sh
# Runs the grader with the loader and the libraries that it was built for, whatever this system has.
set -eu
here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
if [ "$(uname -sm)" != "Linux @MACHINE@" ]; then
    echo "This grader is for Linux on @MACHINE@. From Windows or macOS, use WSL 2 or a container." >&2
    exit 3
fi
# Archives and Windows checkouts lose file modes.
[ -x "$here/lib/loader" ] || chmod +x "$here/lib/loader"
export GRADER_SCRIPT="$0"
LD_LIBRARY_PATH=$here/lib GCONV_PATH=$here/lib exec "$here/lib/loader" "$here/bin/grader" "$@"
