#!/bin/sh
# Plays one shard of a selfplay run into FOLDER/shard-I. Run it again to finish a stopped shard.
#
#   sbatch --array=1-8 scripts/shard.sh FOLDER SELFPLAY-ARGUMENTS...
#   seq 8 | parallel SHARD={}/8 scripts/shard.sh FOLDER SELFPLAY-ARGUMENTS...
#
# Then: pentago merge FOLDER/shard-* --out FOLDER/whole
#SBATCH --job-name=pentago
set -eu
folder=$1
shift
shard=${SHARD:-${SLURM_ARRAY_TASK_ID:?set SHARD=I/N or use a Slurm job array}/$SLURM_ARRAY_TASK_COUNT}
exec "${PENTAGO:-pentago}" selfplay "$@" --shard "$shard" --jobs "${SLURM_CPUS_PER_TASK:-1}" \
    --out "$folder/shard-${shard%/*}"
