#!/bin/sh
# Runs one shard of selfplay, measure or solve into FOLDER. Run it again to finish a stopped shard.
#
#   sbatch --array=1-8 shard.sh FOLDER [selfplay|measure|solve] ARGUMENTS...
#   sbatch --array=3 shard.sh FOLDER [selfplay|measure|solve] ARGUMENTS...
#   seq 8 | parallel --quote env SHARD={}/8 sh shard.sh FOLDER [selfplay|measure|solve] ARGUMENTS...
#
# Then: pentago merge FOLDER/shard-* --out FOLDER/whole
# or, after solve: pentago merge FOLDER/shard-*/labels.csv --out FOLDER/whole.csv
#SBATCH --job-name=pentago
set -eu
folder=$1
shift
command=selfplay
case ${1:-} in selfplay | measure | solve) command=$1 && shift ;; esac

# Slurm counts only the tasks of this submission, so the shards that exist are asked first.
shard_count() {
    count=${SHARDS:-$(cat "$folder"/shard-*/run.json "$folder"/shard-*/labels.csv 2>/dev/null |
        sed -n -e 's|^ *"shard": "[0-9]*/\([0-9]*\)".*|\1|p' \
            -e 's|.*,[0-9]*/\([0-9]*\) of [0-9a-f]*$|\1|p' | sed 1q)}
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
out=$folder/shard-${shard%/*}
cores=${SLURM_CPUS_PER_TASK:-1}
case $command in
selfplay) set -- "$@" --jobs "$cores" --out "$out" ;;
measure) set -- "$@" --out "$out" ;;
solve) mkdir -p "$out" && set -- "$@" --threads "$cores" --label "$out/labels.csv" ;;
esac
exec "${PENTAGO:-pentago}" "$command" "$@" --shard "$shard"
