# docker build --build-arg TORCH_INDEX=URL -t sumsift:gpu .
# docker build --build-arg TORCH_INDEX=URL --build-arg VARIANT=cpu -t sumsift:cpu .
# docs/image.md explains the arguments.

# Any image with bash and Python 3.11. CUDA comes from pip, so the base needs none.
ARG BASE=python:3.11.13-slim-bookworm

# Empty, unless `--build-context wheels=DIR` brings wheels to prefer to downloads.
FROM scratch AS wheels
COPY requirements.lock /

FROM ${BASE} AS build
ARG VARIANT=gpu
ARG TORCH_INDEX=""
ENV PATH=/opt/venv/bin:$PATH \
    PIP_DISABLE_PIP_VERSION_CHECK=1 \
    PIP_FIND_LINKS=/wheels \
    PIP_NO_CACHE_DIR=1
WORKDIR /src

COPY pyproject.toml requirements.lock requirements-gpu.lock ./
COPY ops/image/requirements.py ops/image/install.sh ops/image/
RUN --mount=type=bind,from=wheels,target=/wheels \
    --mount=type=secret,id=pip,target=/etc/pip.conf,required=false \
    --mount=type=secret,id=ca,required=false \
    python3 -m venv /opt/venv && ops/image/install.sh libraries

COPY README.md LICENSE ./
COPY src src
RUN --mount=type=bind,from=wheels,target=/wheels \
    --mount=type=secret,id=pip,target=/etc/pip.conf,required=false \
    --mount=type=secret,id=ca,required=false \
    ops/image/install.sh sumsift

FROM ${BASE}
RUN useradd --uid 1000 --create-home sumsift
# The libraries are gigabytes and seldom change, so sumsift has a layer of its own.
COPY --from=build /opt/venv /opt/venv
COPY --from=build /app/opt /opt

# USER is for torch, which fails without a name if the cluster assigns another uid.
# Without TORCH_DISABLE_NATIVE_JIT, some GPU operations would look for a C compiler.
# GKE mounts the NVIDIA driver under /usr/local/nvidia.
ENV PATH=/opt/venv/bin:$PATH \
    LD_LIBRARY_PATH=/usr/local/nvidia/lib64 \
    NVIDIA_DRIVER_CAPABILITIES=compute,utility \
    PYTHONUNBUFFERED=1 \
    RAY_USAGE_STATS_ENABLED=0 \
    TORCH_DISABLE_NATIVE_JIT=1 \
    USER=sumsift
USER 1000:1000
WORKDIR /tmp
ENTRYPOINT ["sumsift"]
CMD ["--help"]
