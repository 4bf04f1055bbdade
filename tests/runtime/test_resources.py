import pytest

from sumsift.errors import InputError
from sumsift.runtime.resources import Grant, NodeGroup, Resources, grant

LAPTOP = [NodeGroup(cpus=8, gpus=0, most_nodes=1)]
AUTOSCALED = [NodeGroup(cpus=0, gpus=0, most_nodes=1), NodeGroup(cpus=16, gpus=4, most_nodes=2)]


def ask(groups, private=False, **resources):
    return grant(Resources(place="team", **resources), groups, private=private, stage="finetune")


def test_cores_are_shared_out_only_on_a_private_ray():
    assert ask(LAPTOP, private=True, workers=3) == Grant(3, cpus=2, gpus=0)
    assert ask(LAPTOP, private=False, workers=3) == Grant(3, cpus=1, gpus=0)


def test_gpus_are_taken_where_the_cluster_can_have_them():
    assert ask(AUTOSCALED, workers=8, device="auto") == Grant(8, cpus=1, gpus=1)
    assert ask(AUTOSCALED, workers=8, device="cpu").gpus == 0
    assert ask(LAPTOP, device="auto").gpus == 0


@pytest.mark.parametrize(
    ("groups", "resources", "message"),
    [
        (LAPTOP, {"workers": 9}, r"at most 8.*Lower finetune\.workers"),
        (LAPTOP, {"device": "cuda"}, r"0 GPU\(s\)\. Set device: cpu"),
        (AUTOSCALED, {"workers": 9, "device": "auto"}, "at most 8"),
        (AUTOSCALED, {"cpus_per_worker": 20}, "at most 0"),
    ],
)
def test_what_can_never_be_had_is_refused(groups, resources, message):
    with pytest.raises(InputError, match=message):
        ask(groups, **resources)
