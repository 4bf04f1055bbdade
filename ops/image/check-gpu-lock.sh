#!/usr/bin/env bash
# Checks that the GPU image's pins resolve together, reading the wheels' metadata only.
#   TORCH_INDEX  PyTorch's CUDA 12.6 index; without it, that build's own requirements go unchecked
set -euo pipefail
cd "$(dirname "$0")/../.."
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Earlier releases of pip download every wheel, also for a dry run.
python3 -m venv "$work/venv"
"$work/venv/bin/pip" install --quiet "pip>=25.3"

python3 ops/image/requirements.py gpu >"$work/requirements.txt"
torch=$(grep ^torch== requirements.lock)
if [[ -n ${TORCH_INDEX:-} ]]; then
    torch_arguments=("$torch+cu126" --extra-index-url "$TORCH_INDEX")
else
    torch_arguments=("$torch+cpu")
fi
"$work/venv/bin/pip" install --dry-run --ignore-installed --use-feature=fast-deps \
    -r "$work/requirements.txt" -r requirements-gpu.lock -c requirements.lock "${torch_arguments[@]}"
echo "The pins resolve with ${torch_arguments[0]}."
