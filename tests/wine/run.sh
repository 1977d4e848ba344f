#!/bin/sh
# Runs pytest, with the arguments given, on Windows' Python under Wine. The first run sets up .wine/.
#
# Needs Debian on x86-64, micromamba, and:
#   apt-get install wine wine64 gcc-mingw-w64-x86-64-win32 libz-mingw-w64-dev
set -eu
cd "$(dirname "$0")/../.."
top=$PWD/.wine
mingw=x86_64-w64-mingw32
export WINEPREFIX="$top/prefix" WINEDEBUG=-all WINEPATH="$top/python/Scripts;$top/git"
# No debugger after a crash; no mount manager, which slows every `stat`; and Microsoft's C runtime,
# since numpy calls functions that Wine's lacks.
export WINEDLLOVERRIDES="winedbg.exe,mountmgr.sys=d;ucrtbase=n,b"
unset PYTHONPATH

for program in wine micromamba $mingw-gcc; do
  command -v $program >/dev/null || { echo "$program is missing: see the top of $0" >&2; exit 2; }
done

# Under Wine, Python starts only if its standard streams are pipes.
windows_python() {
  true | { wine "$top/python/python.exe" "$@" 2>&1 && echo 0 >"$status" || echo $? >"$status"; } | cat
  return "$(cat "$status")"
}

set_up_python() {
  rm -rf "$top/python"
  wine winecfg -v win10
  micromamba create --quiet --yes --prefix "$top/python" --platform win-64 --channel conda-forge \
    python=3.12
  # micromamba puts pip where Linux would look for it, and Windows takes lib/ and Lib/ for one.
  cp -r "$top"/python/lib/python3.12/site-packages/* "$top/python/Lib/site-packages"
  rm -r "$top/python/lib"
  cp tests/wine/sitecustomize.py "$top/python/Lib/site-packages"
  $mingw-gcc -shared -o "$top/python/bcryptprimitives.dll" tests/wine/bcryptprimitives.c -ladvapi32
}

# Debian's source of git, built for Windows, less what needs the network or a shell.
build_git() (
  rm -rf "$top/source"
  mkdir -p "$top/source/lists/partial" "$top/git"
  cd "$top/source"
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' 'Origin: Debian' |
    sort -u >sources.list
  set -- -qq -o Dir::Etc::SourceList="$PWD/sources.list" -o Dir::Etc::SourceParts=- \
    -o Dir::State::Lists="$PWD/lists" -o Dir::Cache="$PWD"
  apt-get "$@" update
  apt-get "$@" source --download-only git
  tar -xf git_*.orig.tar.xz --strip-components=1
  # Linux minds the case of a header's name.
  sed -i -E 's/<(NTSecAPI|Psapi|tlHelp32)\.h>/\L&/' wrapper.c compat/win32/*.c
  # Git would crash when it asks Wine for the name of a pipe.
  sed -i s/-DDETECT_MSYS_TTY// config.mak.uname
  make --silent git.exe uname_S=MINGW uname_R=3 MSYSTEM=MINGW64 CFLAGS='-O0 -w' LDFLAGS=-static \
    CC=$mingw-gcc AR=$mingw-ar RC="$mingw-windres -O coff" NO_CURL=1 NO_EXPAT=1 NO_GETTEXT=1 \
    NO_ICONV=1 NO_OPENSSL=1 HAVE_LIBCHARSET_H= NEEDS_LIBICONV= USE_LIBPCRE= USE_NED_ALLOCATOR=
  mv git.exe "$top/git"
  rm -rf "$top/source"
)

# Linux's pip downloads the wheels, so it must be told of those that only Windows needs.
install_hub() {
  tools="editables hatchling hypothesis pytest python-frontmatter"
  "${PYTHON:-python3}" -m pip download --quiet --dest "$top/wheels" --platform win_amd64 \
    --python-version 3.12 --only-binary=:all: ".[mcp,semantic]" $tools colorama pywin32 tzdata
  set -- -m pip --isolated install --quiet --no-compile --no-index --find-links .wine/wheels
  windows_python "$@" $tools
  # An isolated build would not load sitecustomize.py.
  windows_python "$@" --no-build-isolation --editable ".[mcp,semantic]"
  cp pyproject.toml "$top/installed.toml"
}

mkdir -p "$top"
status=$(mktemp)
trap 'rm -f "$status"; wineserver --kill || true' EXIT
[ -f "$top/python/bcryptprimitives.dll" ] || { set_up_python; rm -f "$top/installed.toml"; }
[ -f "$top/git/git.exe" ] || build_git
cmp -s pyproject.toml "$top/installed.toml" || install_hub
windows_python -m pytest "$@"
