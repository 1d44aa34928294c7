#!/usr/bin/env bash
# The steps of action.yml: action.sh keys|build|check. Inputs come in KDRIFT_* variables and are never
# evaluated. It keeps to Bash 3.2, which macOS has.
set -eo pipefail

source_dir=$(cd "$(dirname "$0")/.." && pwd)
state=${RUNNER_TEMP:?}/kdrift-lint
built=$state/bin/kdrift-lint
if [[ $RUNNER_OS == Windows ]]; then built+=.exe; fi

fail() {
	echo "::error title=kdrift-lint::$1"
	exit 2
}

digest() { git hash-object --stdin; }

# An action's checkout has no Git history, so the binary is keyed on its source.
keys() {
	local source_digest inputs_digest
	source_digest=$(cd "$source_dir" && find go.mod go.sum analyzers cmd internal loader policies -type f |
		LC_ALL=C sort | tr '\n' '\0' | xargs -0 cat | digest)
	inputs_digest=$(printf '%s\0' "$KDRIFT_WORKING_DIRECTORY" "$KDRIFT_PATHS" "$KDRIFT_ENVIRONMENTS" | digest)
	{
		echo "binary=kdrift-lint-binary-$RUNNER_OS-$RUNNER_ARCH-$source_digest"
		echo "cache=kdrift-lint-cache-$RUNNER_OS-$inputs_digest-"
	} >>"$GITHUB_OUTPUT"
}

build() {
	cd "$source_dir"
	CGO_ENABLED=0 GOWORK=off go build -trimpath -buildvcs=false -o "$built" ./cmd/kdrift-lint
}

# add_lines PREFIX TEXT adds an argument to "shared" for each line of the text that is not blank.
add_lines() {
	local line
	while IFS=$' \t\r' read -r line; do
		if [[ -n $line ]]; then shared+=("$1$line"); fi
	done <<<"$2"
}

# switch NAME VALUE succeeds for true. A typo must not pass for false.
switch() {
	[[ $2 == true || $2 == false ]] || fail "the input $1 must be true or false"
	[[ $2 == true ]]
}

is_shallow() { [[ $(git rev-parse --is-shallow-repository) == true ]]; }

# A fetch that fails is no error yet: kdrift-lint says what it lacks, if it lacks anything.
fetch() { git fetch --quiet --no-tags "$@" || true; }

# find_base sets "base", and fetches the history that a checkout of depth 1 lacks.
find_base() {
	local head
	base=${KDRIFT_BASE:-auto}
	if [[ $base == none || ($base == auto && -z $GITHUB_BASE_REF) ]]; then
		base=
		return
	fi
	head=$(git rev-parse --verify --quiet HEAD) || fail "there is no Git checkout: run actions/checkout first"
	if [[ $base == auto && $GITHUB_REF == refs/pull/*/merge && $head == "$GITHUB_SHA" ]]; then
		# The first parent of GitHub's merge commit is the base, however far the branch has moved since.
		if is_shallow; then fetch --depth=2 origin "$head"; fi
		if base=$(git rev-parse --verify --quiet 'HEAD^1'); then return; fi
		base=auto
	fi
	if [[ $base == auto ]]; then base=origin/$GITHUB_BASE_REF; fi
	if is_shallow; then fetch --unshallow origin "$head"; fi
	if [[ $base == origin/* ]]; then fetch origin "+refs/heads/${base#origin/}:refs/remotes/$base"; fi
}

check() {
	local binary=${KDRIFT_BINARY:-$built} code=0 reports
	if [[ $binary == */* ]]; then binary=$(cd "$(dirname "$binary")" && pwd)/$(basename "$binary"); fi
	cd -- "${KDRIFT_WORKING_DIRECTORY:-.}"
	mkdir -p "$state/cache"
	reports=$(mktemp -d "$state/reports.XXXXXX")

	# The vendor store lies in the cache, unless the configuration has a place for it.
	shared=("--cache-dir=$state/cache")
	add_lines --env= "$KDRIFT_ENVIRONMENTS"
	add_lines "" "$KDRIFT_ARGS"
	shared+=(--)
	add_lines "" "$KDRIFT_PATHS"
	find_base

	# What cannot be downloaded is reported by the check, with all else.
	if switch vendor "${KDRIFT_VENDOR:-true}"; then "$binary" vendor ${base:+"--base=$base"} "${shared[@]}" || true; fi
	"$binary" lint ${base:+"--base=$base"} "--fail-on=${KDRIFT_FAIL_ON:-error}" --format=github \
		"--format=markdown=$reports/report.md" "--format=sarif=$reports/report.sarif" \
		"--format=html=$reports/report.html" "--format=json=$reports/report.json" "${shared[@]}" || code=$?
	printf 'exit-code=%s\nreports=%s\n' "$code" "$reports" >>"$GITHUB_OUTPUT"

	if [[ -f $reports/report.md ]]; then
		cat "$reports/report.md" >>"$GITHUB_STEP_SUMMARY"
	else
		echo "### kdrift-lint could not run: see the log" >>"$GITHUB_STEP_SUMMARY"
	fi
	if switch diff "${KDRIFT_DIFF:-false}" && [[ -n $base ]]; then
		echo >>"$GITHUB_STEP_SUMMARY"
		"$binary" diff "--base=$base" --format=markdown "${shared[@]}" >>"$GITHUB_STEP_SUMMARY" || true
	fi
	exit "$code"
}

case $1 in
keys) keys ;;
build) build ;;
check) check ;;
*) fail "usage: action.sh keys|build|check" ;;
esac
