# The builds that ./petri and the scripts share. All of it runs on the Bash 3.2 that macOS has.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# Another toolchain builds in a folder of its own.
build=${PETRI_BUILD:-$root/build}

# shellcheck source=scripts/progress.sh
source "$root/scripts/progress.sh"
# shellcheck source=scripts/dependencies.sh
source "$root/scripts/dependencies.sh"

for_program=("g++:$compiler" cmake:cmake ninja-build:ninja libhwy-dev:hwy/highway.h
  libfmt-dev:fmt/format.h libboost-dev:boost/version.hpp libcli11-dev:CLI/CLI.hpp
  nlohmann-json3-dev:nlohmann/json.hpp zlib1g-dev:zlib.h libpng-dev:png.h
  libminizip-dev:minizip/unzip.h 'libutfcpp-dev:utf8/checked.h|utf8cpp/utf8.h')
[[ $OSTYPE == darwin* ]] || for_program+=(opencl-c-headers:CL/cl.h)
# Only a search needs it, so on other systems it is left to the user.
if has apt-get && ! compiles_with_conda; then for_program+=(libcadical-dev:ccadical.h); fi
for_page=(nodejs:node npm:npm)
for_app=(emscripten:emcc "${for_page[@]}")
for_mpi=(libopenmpi-dev:mpicxx openmpi-bin:mpirun)

# Scripts that run side by side take turns to build.
locked() {
  mkdir -p "$build"
  if has flock; then
    (flock 9 && "$@") 9>"$build/.lock"
  else
    "$@"
  fi
}

# compile FOLDER LABEL [TARGET...]
compile() {
  local folder=$1 label=$2
  shift 2
  step "building $label" locked cmake --build "$folder" \
    --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(getconf _NPROCESSORS_ONLN)}" --target "${@:-all}"
}

# configure PRESET [OPTION...]
configure() {
  local folder=$build/$1 launcher=(env)
  [[ $1 != release ]] || folder=$build
  # A native toolchain's flags are not for Emscripten.
  [[ $1 != emscripten ]] || launcher=(env -u CXXFLAGS -u CFLAGS -u CPPFLAGS -u LDFLAGS emcmake)
  # shellcheck disable=SC2086 # The options are words.
  (cd "$root" && step "configuring the $1 build" \
    locked "${launcher[@]}" cmake --preset "$@" -B "$folder" ${PETRI_CMAKE_OPTIONS-})
}

# build_program [serve] [mpi]: petri, and the programs that it hands those jobs over to.
build_program() {
  local part needs=("${for_program[@]}") targets=(petri_cli) is_configured=true
  for part in "$@"; do
    targets+=("petri_$part")
    [[ $part == mpi ]] || continue
    needs+=("${for_mpi[@]}")
    # MPI may have been installed since CMake last looked.
    [[ -e $build/bin/petri-mpi ]] || is_configured=false
  done
  need "${needs[@]}"
  if [[ ! -e $build/build.ninja ]] || ! $is_configured; then configure release; fi
  compile "$build" "the program" "${targets[@]}"
}

need_node_modules() {
  need "${for_page[@]}"
  if [[ ! $root/web/node_modules/.package-lock.json -nt $root/web/package-lock.json ]]; then
    (cd "$root/web" && step "installing the app's npm packages" locked npm ci --no-audit --no-fund)
  fi
}

build_wasm() {
  need "${for_program[@]}" "${for_app[@]}"
  # Debian's Emscripten keeps its Node modules where only Debian's Node looks.
  export NODE_PATH=${NODE_PATH:+$NODE_PATH:}/usr/share/nodejs
  [[ -e $build/emscripten/build.ninja ]] || configure emscripten
  compile "$build/emscripten" "the engine for browsers" petri_threads petri_single
}

# build_site MODE LAST [INPUT...]. LAST is the last file to be written, so a build that was
# interrupted is done again.
build_site() {
  local mode=$1 last=$build/share/petri/web/$2
  shift 2
  need_node_modules
  if [[ ! -e $last || -n $(find "$root"/web/{src,public,package,index.html,*.json,*.js,*.ts} "$@" -newer "$last") ]]; then
    (cd "$root/web" && step "building the app" locked npx vite build --mode "$mode")
  fi
}

# The app with no WebAssembly, which is all that the native engine needs.
build_page() { build_site page service-worker.js; }

build_app() {
  build_wasm
  build_site production petri-view.js "$build/emscripten/engine"
}

# Leaves the npm package, unpacked, in build/npm.
build_npm_package() {
  build_app
  (cd "$root/web" && step "building the npm package" locked node package/build.js)
}

# Debian's Python packages serve only its own Python, which need not be the first on the path.
python=${PETRI_PYTHON:-/usr/bin/python3}
debian_site=/usr/lib/python3/dist-packages

need_python() {
  [[ -n ${PETRI_PYTHON-} ]] ||
    need python3:/usr/bin/python3 python3-dev:/usr/bin/python3-config \
      python3-numpy:$debian_site/numpy python3-scipy:$debian_site/scipy pybind11-dev:pybind11/pybind11.h
}

# Debian 12 has no scikit-build-core. This prints the prefix of a Python that has, and NumPy 2. It
# is the same version as ours, so the wheels that it builds serve both.
wheel_environment() {
  conda_environment wheel scikit-build-core pybind11 pip 'numpy>=2' \
    "python=$("$python" -c 'import sys; print("%d.%d" % sys.version_info[:2])')"
}

# configure_everything PRESET: with Python, MPI, the tests and the benchmarks.
configure_everything() {
  need "${for_program[@]}" "${for_mpi[@]}"
  [[ ${PETRI_CMAKE_OPTIONS-} == *BUILD_GOOGLETEST=ON* ]] || need libgtest-dev:gtest/gtest.h
  need_python
  configure "$1" -DPETRI_TESTS=ON -DPETRI_BENCH=ON -DPETRI_PYTHON=ON -DPython_EXECUTABLE="$python"
}
