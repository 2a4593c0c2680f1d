#!/usr/bin/env bash
# Installs whatever `make run` or `make test` still lacks. Usage: scripts/setup.sh run|test
set -euo pipefail
cd "$(dirname "$0")/.."
purpose=$1

has() { command -v "$1" >/dev/null 2>&1; }

python="" needed="Onematch needs Python 3.11 or later."
for candidate in ${PYTHON:-python3 python3.14 python3.13 python3.12 python3.11}; do
  if said=$("$candidate" scripts/python_has_wheels.py 2>/dev/null); then
    python=$candidate
    break
  fi
  needed=${said:-$needed}
done
if [ -z "$python" ]; then
  echo "$needed Install that (Python 3.12 suits every system), or name it: make $purpose PYTHON=/path" >&2
  exit 1
fi

apt_packages="" dnf_packages="" brew_packages=""
lacks() { apt_packages+=" $1" dnf_packages+=" $2" brew_packages+=" $3"; }

if has brew; then
  # Python does not look in Homebrew's folder for libraries.
  export DYLD_FALLBACK_LIBRARY_PATH="$(brew --prefix)/lib:${DYLD_FALLBACK_LIBRARY_PATH:-/usr/lib}"
fi
"$python" -c 'import ensurepip' 2>/dev/null || lacks python3-venv python3-pip python
"$python" -c 'import ctypes.util as u, sys; sys.exit(not u.find_library("cairo"))' ||
  lacks libcairo2 cairo cairo
if [ "$purpose" = test ]; then
  has redis-server || lacks redis-server redis redis
  has pdftoppm || lacks poppler-utils poppler-utils poppler
  has nginx || [ -x /usr/sbin/nginx ] || lacks nginx-light nginx nginx
  has openssl || lacks openssl openssl openssl
  has npm || lacks npm npm node
  has curl || lacks curl curl curl
  has jq || lacks jq jq jq
  has qpdf || lacks qpdf qpdf qpdf
  has pgrep || lacks procps procps-ng proctools
  if ! has firefox-esr && ! has firefox; then
    if grep -qx ID=debian /etc/os-release 2>/dev/null; then
      apt_packages+=" firefox-esr"
    else
      lacks firefox firefox firefox
    fi
  fi
  if [ "$(uname)" = Linux ]; then
    has WebKitWebDriver || lacks webkit2gtk-driver webkitgtk6.0-devel webkitgtk
    has Xvfb || lacks xvfb xorg-x11-server-Xvfb xorg-server
  else
    echo "The test in WebKit will fail: it needs Linux, with WebKitGTK's driver and Xvfb." >&2
  fi
  if [ -z "${CHROMIUM:-}" ] && ! has chromium-headless-shell; then
    # Debian's shell opens a page in a third of the whole browser's time.
    if [ "$(id -u)" = 0 ] && grep -qx ID=debian /etc/os-release 2>/dev/null; then
      apt_packages+=" chromium-headless-shell"
    elif ! has chromium && ! has chromium-browser && ! has google-chrome; then
      lacks chromium chromium chromium
    fi
  fi
fi

if [ -n "$apt_packages" ]; then
  sudo=""
  [ "$(id -u)" = 0 ] || sudo="sudo "
  if has apt-get; then
    line="${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends$apt_packages"
  elif has dnf; then
    line="${sudo}dnf install -y$dnf_packages"
  elif has brew; then
    line="brew install$brew_packages" sudo=""
  else
    echo "Install these with your system's package manager, then try again:$apt_packages" >&2
    exit 1
  fi
  if [ -n "$sudo" ] && ! sudo -n true 2>/dev/null; then
    printf 'Some system packages are missing. Run this, then try again:\n\n  %s\n\n' "$line" >&2
    exit 1
  fi
  echo "$line"
  # The Python packages install meanwhile, unless the means to install them are on their way.
  DEBIAN_FRONTEND=noninteractive sh -c "$line" &
  installing=$!
  "$python" -c 'import ensurepip' 2>/dev/null || wait "$installing"
fi

stamp=.venv/installed-for-$purpose
outdated=""
for source in pyproject.toml constraints.txt hatch_build.py; do
  [ "$stamp" -nt "$source" ] || outdated=yes
done
# Installing also compiles the packer, into a file that is named after its sources.
[ -f "$("$python" generator/layout/native/naming.py)" ] || outdated=yes
if [ -n "$outdated" ]; then
  [ -x .venv/bin/pip ] && .venv/bin/python scripts/python_has_wheels.py >/dev/null ||
    "$python" -m venv --clear .venv
  echo "Installing Python packages into .venv, with $(.venv/bin/python --version)"
  target=.
  [ "$purpose" = run ] || target=".[dev]"
  wanted=(--quiet --constraint constraints.txt --editable "$target")
  # uv takes a fifth of pip's time, which CI needs. But it reads none of pip's settings, and on
  # macOS would choose versions that have no wheel.
  by_uv() {
    .venv/bin/pip install --quiet --constraint constraints.txt uv &&
      .venv/bin/uv pip install --python .venv/bin/python "${wanted[@]}"
  }
  if [ "$purpose $(uname)" != "test Linux" ] || ! by_uv; then
    .venv/bin/pip install --no-compile --prefer-binary "${wanted[@]}"
  fi
  touch "$stamp" .venv/installed-for-run
fi
[ -z "${installing:-}" ] || wait "$installing"

stamp=node_modules/installed
if [ "$purpose" = test ] && [ ! "$stamp" -nt package-lock.json ]; then
  echo "Installing ESLint into node_modules"
  npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
  touch "$stamp"
fi
