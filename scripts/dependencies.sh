# Finds what the scripts need, installs it with apt, and names it for other systems.
# shellcheck shell=bash

# What Debian's packages are called by Homebrew, Fedora, Arch and conda. "-" is part of the system.
other_names='
g++                 -              gcc-c++             gcc            cxx-compiler
cmake               cmake          cmake               cmake          cmake
ninja-build         ninja          ninja-build         ninja          ninja
libhwy-dev          highway        highway-devel       highway        libhwy
libfmt-dev          fmt            fmt-devel           fmt            fmt
libboost-dev        boost          boost-devel         boost          libboost-headers
libutfcpp-dev       utf8cpp        utf8cpp-devel       utf8cpp        utfcpp
opencl-c-headers    opencl-headers opencl-headers      opencl-headers opencl-headers
libcli11-dev        cli11          cli11-devel         cli11          cli11
nlohmann-json3-dev  nlohmann-json  json-devel          nlohmann-json  nlohmann_json
zlib1g-dev          -              zlib-devel          zlib           zlib
libpng-dev          libpng         libpng-devel        libpng         libpng
libminizip-dev      minizip        minizip-ng-compat-devel minizip    minizip
libcadical-dev      cadical        cadical-devel       cadical        cadical
emscripten          emscripten     emscripten          emscripten     emscripten
nodejs              node           nodejs              nodejs         nodejs
npm                 node           npm                 npm            nodejs
libgtest-dev        googletest     gtest-devel         gtest          gtest
libopenmpi-dev      open-mpi       openmpi-devel       openmpi        openmpi
openmpi-bin         open-mpi       openmpi             openmpi        openmpi
python3             python         python3             python         python
'

case $(uname -s) in
MINGW* | MSYS* | CYGWIN*)
  say "on Windows, Petri needs WSL: run 'wsl --install', and clone and start Petri in there"
  exit 1
  ;;
esac

# Arch and Fedora keep Emscripten and MPI off the path, and Homebrew may not be on it yet.
for folder in /usr/lib/emscripten /usr/lib64/openmpi/bin /opt/homebrew/bin \
  /home/linuxbrew/.linuxbrew/bin; do
  [[ ! -d $folder ]] || PATH+=:$folder
done

# CMake is told of the same places in which headers are sought here.
brew=$(command -v brew || true)
for prefix in "${CONDA_PREFIX-}" "${HOMEBREW_PREFIX:-${brew%/bin/brew}}"; do
  [[ -z $prefix || :${CMAKE_PREFIX_PATH-}: == *:$prefix:* ]] ||
    export CMAKE_PREFIX_PATH=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}$prefix
done

# conda's compiler sees none of the system's libraries, so apt's would be no use to it.
compiler=${CXX:-c++}
compiler=${compiler%% *}
compiles_with_conda() {
  [[ -n ${CONDA_PREFIX-} && $(command -v "$compiler") == "$CONDA_PREFIX"/* ]]
}

prefixes=${CMAKE_PREFIX_PATH-}
compiles_with_conda || prefixes+=:/usr/local:/usr
if [[ $OSTYPE == darwin* ]]; then
  prefixes+=:$(xcrun --show-sdk-path 2>/dev/null || true)/usr
fi

# Whether there is a header, a path or a program. "a|b" is either.
has() {
  case $1 in
  *\|*) has "${1%%|*}" || has "${1#*|}" ;;
  *.h | *.hpp)
    local prefix IFS=:
    for prefix in $prefixes; do
      [[ -n $prefix && -e $prefix/include/$1 ]] && return
    done
    return 1
    ;;
  /*) [[ -e $1 ]] ;;
  *) command -v "$1" >/dev/null ;;
  esac
}

# names_in COLUMN PACKAGE...: what a column of the table calls them, each once.
names_in() {
  local column=$1 package name names=' '
  shift
  for package in "$@"; do
    name=$(awk -v package="$package" -v column="$column" '$1 == package { print $column }' \
      <<<"$other_names")
    [[ -z $name || $name == - || $names == *" $name "* ]] || names+="$name "
  done
  echo "${names% }"
}

name_packages() {
  local package known=() unknown=()
  for package in "$@"; do
    if [[ $other_names == *$'\n'"$package "* ]]; then known+=("$package"); else unknown+=("$package"); fi
  done
  say "some packages are missing. Install them, and run this again."
  if [[ ${#known[@]} -gt 0 ]]; then
    cat >&2 <<EOF
  Homebrew  brew install$(names_in 2 "${known[@]}")
  Fedora    sudo dnf install$(names_in 3 "${known[@]}")
  Arch      sudo pacman -S --needed$(names_in 4 "${known[@]}")
  conda     conda install -c conda-forge$(names_in 5 "${known[@]}")
  Debian    sudo apt-get install ${known[*]}
EOF
  fi
  [[ ${#unknown[@]} -eq 0 ]] || echo "  Your system's equivalents of Debian's ${unknown[*]}" >&2
  [[ $OSTYPE != darwin* ]] || echo "  A Mac's compiler and zlib come from xcode-select --install." >&2
  echo "  On Windows, Petri needs WSL." >&2
}

# The answer is read from the terminal, since stdin may hold a pattern.
allows_sudo() {
  local answer
  { : </dev/tty; } 2>/dev/null || return 0
  printf 'Install them with sudo apt-get? [Y/n] ' >/dev/tty
  read -r answer </dev/tty && [[ $answer =~ ^([Yy]([Ee][Ss])?)?$ ]]
}

# Each argument is a Debian package and the program, header or path that shows it is there.
need() {
  local pair missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for pair in "$@"; do
    has "${pair#*:}" || missing+=("${pair%%:*}")
  done
  [[ ${#missing[@]} -gt 0 ]] || return 0
  if ! has apt-get || compiles_with_conda; then
    name_packages "${missing[@]}"
    exit 1
  fi
  say "these packages are to be installed: ${missing[*]}"
  if [[ $EUID -ne 0 ]]; then
    # sudo asks for its password here, before a line of progress could overwrite the question.
    if ! has sudo || ! allows_sudo || ! sudo true; then
      say "nothing was installed. As root, run: apt-get install ${missing[*]}"
      exit 1
    fi
    as_root=(sudo "${as_root[@]}")
  fi
  step "updating the package lists" "${as_root[@]}" apt-get update || true
  step "installing packages" "${as_root[@]}" apt-get install -y --no-install-recommends "${missing[@]}"
}

# conda_environment NAME PACKAGE...: prints the prefix in which conda-forge's newest are installed.
conda_environment() {
  local prefix=${root:?}/build/conda/$1
  shift
  if [[ $(cat "$prefix/.packages" 2>/dev/null) != "$*" ]]; then
    if ! has micromamba; then
      say "this needs micromamba, to install $* from conda-forge"
      return 1
    fi
    rm -rf "$prefix"
    step "installing from conda-forge" \
      micromamba create -y -p "$prefix" --override-channels -c conda-forge "$@" || return
    echo "$*" >"$prefix/.packages"
  fi
  echo "$prefix"
}
