from unittest.mock import Mock

import pytest
from huggingface_hub import constants, errors

from sumsift import SumsiftError
from sumsift.language.models import Model


@pytest.mark.parametrize(("offline", "exit_status"), [(False, 1), (True, 2)])
def test_a_hub_that_is_away_is_not_the_users_mistake(monkeypatch, offline, exit_status):
    failure = OSError("We couldn't connect")  # as transformers raises it
    failure.__cause__ = errors.LocalEntryNotFoundError("not in the cache")
    monkeypatch.setattr(constants, "HF_HUB_OFFLINE", offline)
    with pytest.raises(SumsiftError) as raised:
        Model(name="tiny/bart", revision="0").load(Mock(**{"from_pretrained.side_effect": failure}))
    assert raised.value.exit_status == exit_status
