# Shared by the scripts: environments and programs, all inside the checkout.
ROOT="$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)"

# Makes a virtual environment. Where Python lacks ensurepip, as Debian's does, pip comes from its own wheel.
make_venv() {
  local python="${PYTHON:-python3}"
  "$python" -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "stackhint needs Python 3.11 to 3.14.")'
  if "$python" -c 'import ensurepip' 2>/dev/null; then
    "$python" -m venv "$1"
  elif "$python" -m pip --version >/dev/null 2>&1; then
    "$python" -m venv --without-pip "$1" && "$python" -m pip --python "$1/bin/python" install -q pip
  else
    echo "This Python has neither ensurepip nor pip. On Debian or Ubuntu: sudo apt install python3-venv" >&2
    return 1
  fi
}

# ensure_environment FOLDER LOCK: the checkout, editable, with the packages of requirements/LOCK.txt.
ensure_environment() {
  local folder="$ROOT/$1" lock="$ROOT/requirements/$2.txt"
  cat "$lock" "$ROOT/pyproject.toml" | cmp -s - "$folder/installed" && return
  echo "Setting up $1"
  [ -x "$folder/bin/pip" ] || make_venv "$folder"
  "$folder/bin/python" -m pip install -qq -r "$lock"
  "$folder/bin/python" -m pip install -qq --no-deps -e "$ROOT"
  cat "$lock" "$ROOT/pyproject.toml" >"$folder/installed"
}

# ensure_conda FOLDER PACKAGE...: programs from conda-forge, under .tools/FOLDER.
ensure_conda() {
  local folder="$ROOT/.tools/$1" tool
  shift
  [ -d "$folder/conda-meta" ] && return
  tool="$(command -v micromamba || command -v mamba || command -v conda)" || {
    echo "Installing $* needs micromamba, mamba or conda on PATH." >&2
    return 1
  }
  "$tool" create -qy -p "$folder" --override-channels -c conda-forge "$@" >/dev/null
}

# ensure_debian PROGRAM PACKAGE...: Debian's packages, unless the program is there already.
ensure_debian() {
  command -v "$1" >/dev/null && return
  shift
  $([ "$(id -u)" = 0 ] || echo sudo) sh -c "apt-get update -qq && apt-get install -qy --no-install-recommends $*" >/dev/null
}
