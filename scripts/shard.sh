#!/bin/sh
# Plays one shard of a selfplay run into FOLDER/shard-I. Run it again to finish a stopped shard.
#
#   sbatch --array=1-8 scripts/shard.sh FOLDER SELFPLAY-ARGUMENTS...
#   sbatch --array=3 scripts/shard.sh FOLDER SELFPLAY-ARGUMENTS...
#   seq 8 | parallel SHARD={}/8 scripts/shard.sh FOLDER SELFPLAY-ARGUMENTS...
#
# Then: pentago merge FOLDER/shard-* --out FOLDER/whole
#SBATCH --job-name=pentago
set -eu
folder=$1
shift

# Slurm counts only the tasks of this submission, so the shards that exist are asked first.
shard_count() {
    count=${SHARDS:-$(cat "$folder"/shard-*/run.json 2>/dev/null |
        sed -n 's|^ *"shard": "[0-9]*/\([0-9]*\)".*|\1|p' | sed 1q)}
    if [ -n "$count" ]; then
        echo "$count"
    elif [ "${SLURM_ARRAY_TASK_MAX:-$SLURM_ARRAY_TASK_COUNT}" = "$SLURM_ARRAY_TASK_COUNT" ]; then
        echo "$SLURM_ARRAY_TASK_COUNT"
    else
        echo "error: the array is not 1-N, so set SHARDS to the number of shards" >&2
        exit 2
    fi
}

shard=${SHARD:-${SLURM_ARRAY_TASK_ID:?set SHARD=I/N or use a Slurm job array}/$(shard_count)}
exec "${PENTAGO:-pentago}" selfplay "$@" --shard "$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$folder/shard-${shard%/*}"
