# shellcheck shell=bash
# Sourced by the scripts beside it, which each take DIR VERSION and write a part of a release into DIR.

die() { echo "${0##*/}: $*" >&2; exit 1; }

need() { command -v "$1" >/dev/null || die "$1 is not installed; see docs/releasing.md"; }

(($# >= 2)) || die "usage: ${0##*/} DIR VERSION"
out=$(realpath -m "$1") version=$2
[[ $version =~ ^[[:alnum:].+_-]+$ ]] || die "the version \"$version\" cannot be part of a file's name"
cd "$(dirname "$(readlink -f "$0")")/../.." || exit
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# With fixed times and owners, one commit and one Go version always give the same bytes.
# shellcheck disable=SC2034 # they use it
epoch=${SOURCE_DATE_EPOCH:-$(git log -1 --format=%ct 2>/dev/null || echo 0)}

# Helm and krew take only a semantic version, and an image's tag cannot have a plus.
need_release_version() {
  local number='(0|[1-9][0-9]*)'
  [[ $version =~ ^v$number\.$number\.$number(-[[:alnum:].-]+)?$ ]] || die "the version \"$version\" is not a release's, such as v1.2.3 or v1.2.3-rc.1"
}

# platforms_of SYSTEM lists the platforms of the archives that are there, as OS_ARCH. SYSTEM may be *.
platforms_of() {
  local archive
  compgen -G "$out/nodetriage_${version}_$1_*.tar.gz" >"$work/archives" || die "$out has no archive of $version for $1; run make dist"
  sort "$work/archives" | while read -r archive; do
    archive=${archive##*/nodetriage_"$version"_}
    echo "${archive%.tar.gz}"
  done
}

# unpack OS_ARCH prints the folder that now holds that archive's files.
unpack() {
  tar -C "$work" -xzf "$out/nodetriage_${version}_$1.tar.gz"
  echo "$work/nodetriage_${version}_$1"
}

# deliver FILE... moves finished files into place, and brings the checksums of the release up to date.
deliver() {
  local sums=nodetriage_${version}_checksums.txt
  mkdir -p "$out"
  mv "$@" "$out/"
  (cd "$out" && find . -maxdepth 1 -type f \( -name "nodetriage_${version}_*" -o -name "nodetriage-${version#v}.tgz" \) ! -name "$sums" -printf '%P\n' |
    sort | xargs sha256sum --) >"$work/$sums"
  mv "$work/$sums" "$out/"
  printf '%s\n' "${@/#*\//$out/}"
}
