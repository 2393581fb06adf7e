# Sourced by the other scripts, with $root set to the checkout.

# Make .venv if there is none, and install a requirements file unless it is already installed.
install_requirements() {
    if [ ! -x "$root/.venv/bin/pip" ]; then
        "$(python_311_or_later)" -m venv "$root/.venv" || {
            echo "Could not make .venv. It needs Python 3.11 or later, and on Debian or Ubuntu python3-venv." >&2
            exit 1
        }
    fi
    wanted=$(cat "$root"/requirements*.txt | cksum)
    stamp="$root/.venv/installed-$1"
    if [ "$(cat "$stamp" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing $1 into .venv"
        "$root/.venv/bin/python" -m pip install --quiet --disable-pip-version-check -r "$root/$1"
        echo "$wanted" >"$stamp"
    fi
}

python_311_or_later() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null; then
            echo "$python"
            return
        fi
    done
    echo false
}
