# shellcheck shell=bash
# Shared by the other scripts, which source it from the project's root.

# shellcheck disable=SC2034
build_packages=(g++ cmake make libtbb-dev libsqlite3-dev libcli11-dev libfmt-dev nlohmann-json3-dev
  libtomlplusplus-dev pkg-config libcsv-dev libzip-dev libpugixml-dev libboost-dev libmd4c-dev
  libutf8proc-dev robin-map-dev libxlsxwriter-dev libxxhash-dev libsqlitecpp-dev ninja-build)
# Node.js may have come from elsewhere, and Debian's npm would then clash with it.
command -v npm >/dev/null || build_packages+=(npm)
# shellcheck disable=SC2034
test_packages=(catch2 chromium firefox-esr python3-dev pybind11-dev python3-pytest python3-pandas
  mypy libcpp-httplib-dev libreoffice-calc-nogui)
# Debian's packages are for its own Python, which need not be the first on the PATH.
python=python3
command -v dpkg-query >/dev/null && python=/usr/bin/python3
# shellcheck disable=SC2034
with_python=(-DTWISTBOOK_PYTHON=ON "-DPython_EXECUTABLE=$(command -v "$python" || echo "$python")")

# Installs whichever of these Debian packages are missing. Elsewhere it only names them.
install_packages() {
  if ! command -v apt-get >/dev/null || ! command -v dpkg-query >/dev/null; then
    echo "This is not a Debian system. If the build fails, install your equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] || \
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  echo "Installing ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends \
    "${missing[@]}" >/dev/null
}

# The page's linters and its browser driver.
install_page_tools() {
  [[ web/node_modules/.package-lock.json -nt web/package-lock.json ]] ||
    npm --prefix web ci --loglevel=error >/dev/null
}

# build FOLDER TARGET [CMAKE OPTION]...
build() {
  # Make leaves cores idle while the first folders compile. This counts only for a new folder.
  command -v ninja >/dev/null && export CMAKE_GENERATOR=${CMAKE_GENERATOR:-Ninja}
  cmake -S . -B "$1" --log-level=WARNING "${@:3}"
  cmake --build "$1" --target "$2" --parallel "$(getconf _NPROCESSORS_ONLN)"
}

# build_sanitized TARGET   By Clang, since it has libFuzzer, and on the calls of POSIX alone.
build_sanitized() {
  install_packages "${build_packages[@]}" "${test_packages[@]}" clang-16 libclang-rt-16-dev
  build build-sanitize "$1" -DCMAKE_C_COMPILER=clang-16 -DCMAKE_CXX_COMPILER=clang++-16 \
    -DCMAKE_BUILD_TYPE=None -DTWISTBOOK_SANITIZE=ON -DTWISTBOOK_POSIX=ON -DTWISTBOOK_PAGE=OFF \
    "${with_python[@]}"
}
