#!/usr/bin/env bash
# Installs flowvision into a Windows Python under Wine, and runs the tests of this folder there.
# Needs Debian's wine and wine64, and micromamba. All that it downloads is kept in .windows/.
set -euo pipefail
cd "$(dirname "$0")/../.."

for program in wine micromamba; do
  command -v $program >/dev/null || { echo "make test-windows needs $program on PATH" >&2; exit 2; }
done
home=$PWD/.windows
export WINEPREFIX=$home/wine WINEDEBUG=-all
# NumPy needs Microsoft's C library, which comes with this Python. Wine need not offer Mono or Gecko.
export WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml="
trap 'wineserver --kill || true' EXIT  # that of this prefix alone

pip=(.venv/bin/python -m pip --quiet --disable-pip-version-check)
# Through pipes, as Python under Wine cannot start with a file or a socket for a stream.
python() { true | wine "$home/python/python.exe" "$@" 2>&1 | cat; }

# Wine 8 says that it is Windows 7, but its pipes act as later ones do, so Python's pool would hang.
mkdir -p "$home"
wine winecfg -v win10

[ -e "$home/python/python.exe" ] ||
  micromamba create --yes --quiet --prefix "$home/python" --platform win-64 \
    --override-channels --channel conda-forge python=3.11

# This system's pip does the downloading, as it knows the user's index. It cannot see that
# colorama is needed on Windows.
rm -rf "$home/project" build
"${pip[@]}" wheel --no-deps --wheel-dir "$home/project" .
rm -rf build
project=$(cd "$home/project" && echo *.whl)
if [ ! "$home/installed" -nt pyproject.toml ]; then
  "${pip[@]}" download --dest "$home/wheels" --platform win_amd64 --python-version 3.11 \
    --only-binary :all: "$home/project/$project[pdf]" pytest colorama
  rm "$home/wheels/$project"
  python -m ensurepip >/dev/null
  python -m pip --isolated install --quiet --no-index --no-compile --no-warn-script-location \
    --find-links .windows/wheels ".windows/project/$project[pdf]" pytest
  touch "$home/installed"
fi
python -m pip --isolated install --quiet --no-index --no-deps --force-reinstall \
  --no-warn-script-location ".windows/project/$project"

python -m pytest -p no:cacheprovider --confcutdir tests/windows tests/windows "$@"
