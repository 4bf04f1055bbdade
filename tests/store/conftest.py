import pytest

from sumsift.store.locations import open_folder


@pytest.fixture(params=["disk", pytest.param("s3", marks=pytest.mark.slow)])
def folder(request, tmp_path):
    on_disk = request.param == "disk"
    return open_folder(str(tmp_path / "store") if on_disk else request.getfixturevalue("bucket"))
