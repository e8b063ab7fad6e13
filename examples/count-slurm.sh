#!/bin/sh
# Count in shards as a Slurm job array. The array's indices are the shards, so
# those that merge reports missing can be submitted again by themselves.
#
# Usage: sbatch --array=1-SHARDS count-slurm.sh DIR SHARDS [COUNT FLAG...] INPUT
# Then:  find DIR -name '*.json' -exec cat {} + | hexagram merge
#
#SBATCH --job-name=hexagram
#SBATCH --output=hexagram-%A.log
#SBATCH --open-mode=append
set -eu
dir=$1 shards=$2
shift 2
mkdir -p "$dir"

# Each shard overwrites a file of its own, so one that is requeued counts once.
exec hexagram count --jobs "${SLURM_CPUS_PER_TASK:-1}" --json \
	--shard "$SLURM_ARRAY_TASK_ID/$shards" "$@" > "$dir/$SLURM_ARRAY_TASK_ID.json"
