#!/bin/bash
#SBATCH --job-name=longgen
#SBATCH --array=0-7
#SBATCH --cpus-per-task=8
#SBATCH --mem-per-cpu=1G
#SBATCH --time=01:00:00
# Usage: sbatch slurm.sbatch CONFIG OUT
# OUT is a shared folder or a URL. The last job to finish completes the dataset.
# If some jobs fail, submit the whole array again: finished shards are kept.
set -euo pipefail
exec longgen generate "$1" --out "$2" --workers "$SLURM_CPUS_PER_TASK" \
  --rank "$SLURM_ARRAY_TASK_ID" --world-size "$SLURM_ARRAY_TASK_COUNT"
