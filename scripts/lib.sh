# Set-up shared by ./petri and the scripts. Everything here talks on stderr.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

say() { echo "petri: $*" >&2; }

# Runs a command, and shows its output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || {
    echo "$output" >&2
    return 1
  }
}

has() {
  case $1 in
  *.h | *.hpp)
    local prefix
    for prefix in /usr /usr/local /opt/homebrew; do
      [[ -e $prefix/include/$1 ]] && return
    done
    return 1
    ;;
  /*) [[ -e $1 ]] ;;
  *) command -v "$1" >/dev/null ;;
  esac
}

# Each argument is a Debian package and the program, header or path that shows it is there.
need() {
  local pair missing=() sudo=()
  for pair in "$@"; do
    has "${pair#*:}" || missing+=("${pair%%:*}")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  if ! has apt-get; then
    say "please install these Debian packages, or your system's equivalents: ${missing[*]}"
    exit 1
  fi
  say "installing ${missing[*]}"
  [[ $EUID -eq 0 ]] || sudo=(sudo)
  quietly "${sudo[@]}" apt-get update </dev/null || say "could not update the package lists"
  quietly "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y --no-install-recommends "${missing[@]}" </dev/null
}

# Scripts that run side by side take turns to build.
locked() {
  mkdir -p "$root/build"
  if has flock; then
    (flock 9 && "$@") 9>"$root/build/.lock"
  else
    "$@"
  fi
}

# build FOLDER LABEL [TARGET...]. Only a first build, which is long, is announced.
build() {
  local folder=$1 label=$2 show=quietly
  shift 2
  if [[ ! -e $folder/.built ]]; then
    say "building $label"
    [[ ! -t 2 ]] || show='command'
  fi
  locked "$show" cmake --build "$folder" --parallel "$(getconf _NPROCESSORS_ONLN)" \
    --target "${@:-all}" >&2 </dev/null
  touch "$folder/.built"
}

# configure PRESET [OPTION...]
configure() { (cd "$root" && locked quietly cmake --preset "$@"); }

need_compiler() {
  need g++:c++ cmake:cmake ninja-build:ninja pkg-config:pkg-config libhwy-dev:hwy/highway.h \
    libfmt-dev:fmt/core.h libboost-dev:boost/version.hpp libcli11-dev:CLI/CLI.hpp \
    nlohmann-json3-dev:nlohmann/json.hpp libcpp-httplib-dev:httplib.h zlib1g-dev:zlib.h \
    libpng-dev:png.h
}

build_program() {
  need_compiler
  [[ -e $root/build/CMakeCache.txt ]] || configure release
  build "$root/build" "the program" petri_cli
}

build_mpi() {
  need_compiler
  need libopenmpi-dev:mpicxx openmpi-bin:mpirun
  [[ -e $root/build/bin/petri-mpi ]] || configure release
  build "$root/build" "the program" petri_cli
}

need_node_modules() {
  need nodejs:node npm:npm
  if [[ ! $root/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]]; then
    say "installing the app's npm packages"
    (cd "$root/web" && locked quietly npm ci --no-audit --no-fund)
  fi
}

build_wasm() {
  local preset
  need_compiler
  need emscripten:emcc
  # Debian's Emscripten keeps its Node modules where only Debian's Node looks.
  export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
  for preset in wasm wasm-single; do
    [[ -e $root/build/$preset/build.ninja ]] ||
      (cd "$root" && locked quietly emcmake cmake --preset "$preset")
    build "$root/build/$preset" "the engine for browsers ($preset)"
  done
}

build_app() {
  local page=$root/build/share/petri/web/index.html
  need_node_modules
  build_wasm
  if [[ ! -e $page || -n $(find "$root"/web/{src,public,index.html,*.json,*.ts} -newer "$page") ]]; then
    say "building the app"
    (cd "$root/web" && locked quietly npx vite build)
  fi
}

# Leaves the npm package, unpacked, in build/npm.
build_npm_package() {
  need_node_modules
  build_wasm
  build "$root/build/wasm-single" "the npm package's engine" petri_package
  (cd "$root/web" && locked quietly node package/build.js)
}

# Debian's Python packages serve only its own Python, which need not be the first on the path.
python=/usr/bin/python3
need_python() {
  local site=/usr/lib/python3/dist-packages
  need python3:$python python3-dev:/usr/bin/python3-config python3-numpy:$site/numpy \
    pybind11-dev:pybind11/pybind11.h python3-scipy:$site/scipy
}

need_wheel_tools() {
  local site=/usr/lib/python3/dist-packages
  need_python
  need python3-pybind11:$site/pybind11 python3-skbuild:$site/skbuild python3-wheel:$site/wheel \
    python3-pip:$site/pip python3-venv:/usr/share/doc/python3-venv
}

# Adds Python, the tests and the benchmarks to the release build.
configure_everything() {
  need_compiler
  need_python
  need libgtest-dev:gtest/gtest.h libopenmpi-dev:mpicxx openmpi-bin:mpirun
  configure release -DPETRI_TESTS=ON -DPETRI_BENCH=ON -DPETRI_PYTHON=ON -DPython_EXECUTABLE=$python
}
