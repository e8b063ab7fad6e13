#!/bin/sh
# Count in shards with GNU Parallel. If it is stopped, run it again: finished
# shards are kept, and the rest are counted afresh.
#
# Usage: count-parallel.sh DIR SHARDS [COUNT FLAG...] INPUT
set -eu
dir=$1 shards=$2
shift 2
mkdir -p "$dir"

# Each shard overwrites a file of its own, so one that runs twice counts once.
# The arguments reach hexagram as words, and no shell reads them as code.
seq "$shards" | parallel --quote --joblog "$dir/joblog" --resume-failed \
	sh -c 'out=$1; shift; exec hexagram count --jobs 1 --json "$@" > "$out"' \
	sh "$dir/{}.json" --shard "{}/$shards" "$@"

find "$dir" -name '*.json' -exec cat {} + | hexagram merge
