#!/usr/bin/env bash
# Runs every fuzz target in turn: scripts/fuzz.sh TIME
set -euo pipefail
cd "$(dirname "$0")/.."

git grep -E '^func Fuzz' -- '*_test.go' | sed -E 's/:func (Fuzz\w+).*/ \1/' | while read -r file target; do
	echo "$target"
	go test "./$(dirname "$file")" -run '^$' -fuzz "^$target\$" -fuzztime "$1" | tail -n 2
done
