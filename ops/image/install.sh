#!/usr/bin/env bash
# The Dockerfile's two steps: `libraries` into /opt/venv, then `sumsift` into /app.
set -euo pipefail

if [[ -s /run/secrets/ca ]]; then
    export PIP_CERT=/run/secrets/ca REQUESTS_CA_BUNDLE=/run/secrets/ca
fi

install_torch() {
    local build=cu126 source=()
    [[ $VARIANT == cpu ]] && build=cpu
    [[ -n $TORCH_INDEX ]] && source=(--index-url "$TORCH_INDEX")
    # The default index has only a CUDA 13 build, which faiss-gpu does not go with.
    pip install --no-deps "${source[@]}" "$(grep ^torch== requirements.lock)+$build" || {
        echo "Set the build argument TORCH_INDEX to PyTorch's wheel index for $build." >&2
        return 2
    }
}

libraries() {
    python ops/image/requirements.py "$VARIANT" >requirements.txt
    install_torch
    pip install -r requirements.txt -c requirements.lock -c requirements-gpu.lock
    # spaCy's models are on no index.
    pip install --no-index en_core_web_sm==3.8.0 2>/dev/null ||
        python -m spacy download en_core_web_sm-3.8.0 --direct
    pip check
}

sumsift() {
    pip install --no-deps --root /app .
    # The corpus of jobs/smoke-test.yaml.
    PYTHONPATH=src python -B -c 'import sumsift; sumsift.demo_job("/app/opt/sumsift")'
}

"$1"
