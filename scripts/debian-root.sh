# shellcheck shell=bash
# A minimal Debian 12 root, for the scripts that try the grader on a system with nothing on it.
# Needs root. Mounts live in a private namespace, so a root is always safe to remove.

# make_root FOLDER: makes a new root there, or copies the one in $DEBIAN_ROOT, which is quicker.
make_root() {
    local folder=$1 mirror http_proxy=${http_proxy:-}
    if ((EUID != 0)); then
        echo "Making a Debian root needs root; run this with sudo." >&2
        return 2
    fi
    if [[ -n ${DEBIAN_ROOT:-} ]]; then
        if [[ ! -f $DEBIAN_ROOT/etc/debian_version || $DEBIAN_ROOT -ef / ]]; then
            echo "DEBIAN_ROOT=$DEBIAN_ROOT is not a root made by debootstrap; unset it to make one." >&2
            return 2
        fi
        cp --archive --reflink=auto --no-target-directory "$DEBIAN_ROOT" "$folder"
        return
    fi
    if ! command -v debootstrap >/dev/null; then
        echo "debootstrap is missing; run: apt-get install debootstrap" >&2
        return 2
    fi

    # Where this machine has no Debian 12 source, debootstrap chooses the mirror.
    # shellcheck disable=SC2016  # apt expands it
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Origin: Debian' 'Codename: bookworm' | sed -n 1p)
    eval "$(apt-config shell http_proxy Acquire::http::Proxy)"
    mkdir -p "$folder"
    if ! http_proxy=$http_proxy unshare --mount \
        debootstrap --variant=minbase bookworm "$folder" ${mirror:+"$mirror"} >"$folder.log" 2>&1; then
        tail "$folder.log" >&2
        return 1
    fi
    rm "$folder.log"
    apt-config dump | sed -n '/^Acquire::\(https\?::Proxy\|Check-Valid-Until\|Check-Date\)/p' \
        >"$folder/etc/apt/apt.conf.d/90host"
    cp /etc/hosts "$folder/etc/hosts"
}

# in_root FOLDER [NAME=VALUE...] COMMAND...: runs it there as root, from /, in a bare environment.
in_root() {
    # shellcheck disable=SC2016  # the inner shell expands them
    unshare --mount --propagation private bash -euc '
        folder=$1
        shift
        mount --bind "$folder" "$folder"
        mount -t proc proc "$folder/proc"
        mount -t tmpfs -o mode=755 dev "$folder/dev"
        for node in null zero full random urandom; do
            touch "$folder/dev/$node"
            mount --bind "/dev/$node" "$folder/dev/$node"
        done
        ln -s /proc/self/fd "$folder/dev/fd"
        ln -s fd/0 "$folder/dev/stdin"
        ln -s fd/1 "$folder/dev/stdout"
        ln -s fd/2 "$folder/dev/stderr"
        exec chroot "$folder" env -i HOME=/root PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin \
            ${http_proxy:+"http_proxy=$http_proxy"} "$@"
    ' in_root "$(realpath "$1")" "${@:2}"
}
