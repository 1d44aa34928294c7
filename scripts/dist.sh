#!/usr/bin/env bash
# Builds release archives and their checksums: scripts/dist.sh [OS/ARCH…]
# VERSION names the release, by default as git describes HEAD. DIST is where they go, by default dist/.
set -euo pipefail

dist=${DIST:-$(dirname "$0")/../dist}
mkdir -p "$dist"
dist=$(cd "$dist" && pwd)
cd "$(dirname "$0")/.."

version=${VERSION:-$(git describe --tags --always --dirty)}
if [[ ! $version =~ ^[A-Za-z0-9][A-Za-z0-9._+-]*$ ]]; then
	echo "dist.sh: the version \"$version\" cannot be part of a file's name" >&2
	exit 2
fi
if (($# == 0)); then set -- {linux,darwin,windows}/{amd64,arm64}; fi

stage=$(mktemp -d)
trap 'rm -rf "$stage"' EXIT
archives=()

for target in "$@"; do
	os=${target%/*} arch=${target#*/}
	name=kdrift-lint_${version}_${os}_$arch
	mkdir "$stage/$name"
	echo "building $name" >&2
	CGO_ENABLED=0 GOOS=$os GOARCH=$arch go build -trimpath -ldflags "-s -w -X main.version=$version" -o "$stage/$name/" ./cmd/kdrift-lint
	for file in README.md LICENSE docs; do
		if [[ -e $file ]]; then cp -R "$file" "$stage/$name/"; fi
	done
	if [[ $os == windows ]]; then
		archives+=("$name.zip")
		(cd "$stage/$name" && zip -qrX "../$name.zip" -- *)
	else
		archives+=("$name.tar.gz")
		(cd "$stage/$name" && COPYFILE_DISABLE=1 tar -czf "../$name.tar.gz" -- *)
	fi
done

# Nothing reaches dist/ until every build has succeeded.
cd "$stage"
if command -v sha256sum >/dev/null; then sha256sum "${archives[@]}"; else shasum -a 256 "${archives[@]}"; fi >checksums.txt
mv "${archives[@]}" checksums.txt "$dist/"
cat "$dist/checksums.txt"
