"""Checks of what is installed here, and of the GPUs."""

from importlib import metadata

from packaging.requirements import Requirement

from sumsift.errors import InputError
from sumsift.store.manifest import library_versions


def check_versions(chart_ray_version: str | None) -> str:
    versions = library_versions()
    if {"faiss-cpu", "faiss-gpu"} <= versions.keys():
        raise InputError(
            "faiss-cpu and faiss-gpu are both installed, and have overwritten each other's files. "
            "Uninstall both, then install one."
        )
    for requirement in map(Requirement, metadata.requires("sumsift") or ()):
        if not requirement.marker or requirement.marker.evaluate({"extra": ""}):
            _check_installed(requirement, has_faiss_gpu="faiss-gpu" in versions)
    if chart_ray_version not in (None, versions["ray"]):
        raise InputError(
            f"The image has Ray {versions['ray']}, but the chart tells KubeRay "
            f"{chart_ray_version}. Set ray.version={versions['ray']}."
        )
    return ", ".join(f"{name} {version}" for name, version in versions.items())


def _check_installed(requirement: Requirement, *, has_faiss_gpu: bool) -> None:
    name = "faiss-gpu" if requirement.name == "faiss-cpu" and has_faiss_gpu else requirement.name
    cure = f"Run: pip install '{name}{requirement.specifier}'"
    try:
        version = metadata.version(name)
    except metadata.PackageNotFoundError:
        raise InputError(f"{name} is not installed. {cure}") from None
    if not requirement.specifier.contains(version, prereleases=True):
        raise InputError(f"{name} is {version}, which sumsift does not support. {cure}")


def check_gpus(wanted: int) -> str:
    import torch

    found = torch.cuda.device_count()
    if wanted and not torch.version.cuda:
        raise InputError(
            f"torch {torch.__version__} is built without CUDA. Use the GPU image, or run on CPUs: "
            "device: cpu in the job, and gpu.enabled: false in the chart."
        )
    if found < wanted:
        raise InputError(
            f"torch sees {found} GPU(s), not {wanted}. Check that the NVIDIA driver supports CUDA "
            f"{torch.version.cuda}; on Kubernetes also the device plugin, and "
            "gpu.placement.runtimeClassName."
        )
    names = [torch.cuda.get_device_name(index) for index in range(found)]
    for index, name in enumerate(names):
        try:
            ones = torch.ones(8, 8, device=f"cuda:{index}")
            (ones @ ones).sum().item()
        except RuntimeError as error:
            raise InputError(
                f"torch {torch.__version__} cannot compute on the {name}: "
                f"{str(error).splitlines()[0]}. Install a build of torch that supports it."
            ) from error
    return ", ".join(names) or "none here, and none asked for"
