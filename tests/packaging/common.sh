# Sourced by the scripts in .ci/checks that install the project. Each works in a temporary folder
# outside the checkout, where clone/ is a repository of the working tree as it stands.
source tests/checks/common.sh

root=$PWD
tools=$(command -v python)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
unset PYTHONDONTWRITEBYTECODE PYTHONPATH FALCON_BACKEND FALCON_IMPORT_NAME
export PIP_DISABLE_PIP_VERSION_CHECK=1 PIP_ROOT_USER_ACTION=ignore OPENBLAS_NUM_THREADS=1
export CCACHE_DIR=${CCACHE_DIR:-$root/build/ccache} CCACHE_NOHASHDIR=1

mkdir "$work/clone"
git ls-files -z --cached --others --exclude-standard |
    tar --null --ignore-failed-read -T - -c | tar -x -C "$work/clone"
cd "$work"
git -C clone init --quiet
git -C clone add --all
git -C clone -c user.name=ci -c user.email=ci -c commit.gpgsign=false commit --quiet -m snapshot

step() { echo "== $*"; }

# quietly COMMAND...: shows the output only if the command fails.
quietly() {
    "$@" >"$work/quiet.log" 2>&1 || fail "$* said: $(tail -n 60 "$work/quiet.log")"
}

# compiler_at LEVEL: prints a compiler that ends every command with this level, which then wins.
compiler_at() {
    printf '#!/bin/sh\nexec ccache cc "$@" %s\n' "$1" >"$work/cc$1"
    chmod +x "$work/cc$1"
    echo "$work/cc$1"
}

# conda_env FOLDER ARGUMENT...: packages from conda-forge, for this platform or another.
conda_env() {
    command -v micromamba >/dev/null || fail "needs micromamba, to install ${*:2}"
    quietly micromamba create --yes --prefix "$work/$1" \
        --override-channels --channel conda-forge "${@:2}"
}

# Prints "MINOR PATH" for each CPython 3 with a GIL that PATH or pyenv has, oldest first.
interpreters() {
    local candidates
    mapfile -t candidates < <(compgen -c python3 | grep -E '^python3(\.[0-9]+)?$' | sort -u)
    if command -v pyenv >/dev/null; then
        candidates+=("$(pyenv root)"/versions/3.*/bin/python)
    fi
    for candidate in "${candidates[@]}"; do
        "$candidate" -c 'import ssl, sys, venv
if sys.implementation.name == "cpython" and "t" not in sys.abiflags:
    print(sys.version_info.minor, sys.executable)' 2>/dev/null || true
    done | sort -n
}

oldest_python() {
    interpreters | sed -n 's/^10 //p' | tail -1 | grep . && return
    conda_env python3.10 python=3.10
    echo "$work/python3.10/bin/python"
}

# install ENVIRONMENT INTERPRETER REQUIREMENT...: with pip. Makes the environment if it is new.
install() {
    [ -d "$1" ] || "$2" -m venv --without-pip "$1"
    quietly "$tools" -m pip --python "$1/bin/python" install --no-compile "${@:3}"
}

# install_foreign FOLDER PLATFORM REQUIREMENT...: for CPython 3.11 elsewhere, at this CPU's speed.
install_foreign() {
    quietly uv pip install --python "$tools" --target "$1" --python-platform "$2" \
        --python-version 3.11 --only-binary :all: --link-mode copy "${@:3}"
}

# has_every_engine PYTHON: a build that cannot detect the processor's features works, but slowly.
has_every_engine() {
    local ask='import falcon; print(*falcon.backends(), end="")' found
    found=$("$1" -c "$ask")
    [ "$found" = "$(cd "$root" && "$tools" -B -c "$ask")" ] || fail "$1 has only the engines $found"
}

# Enters a copy of the project without its package, where the tests must use an installed one.
enter_suite() {
    cp -r "$work/clone" "$work/suite"
    rm -r "$work/suite/falcon"
    cd "$work/suite"
}
run_tests=(-m pytest -q -r fE --stale-ok -p no:cacheprovider --durations 8)
