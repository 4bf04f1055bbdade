"""Vectors as a field of stored JSON."""

import base64
import io
from typing import Annotated, Any

import numpy as np
from pydantic import PlainSerializer, PlainValidator

from sumsift.matrix.index import Floats


def _unpacked(value: Any) -> Floats:
    """Rounded as the stored ones are, so that a run from the cache gives the same matrix."""
    if isinstance(value, str):
        value = np.load(io.BytesIO(base64.b64decode(value) or b"?"), allow_pickle=False)
    return np.asarray(value, dtype=np.float16).astype(np.float64)


def _packed(vectors: Floats) -> str:
    np.save(file := io.BytesIO(), vectors.astype(np.float16))
    return base64.b64encode(file.getvalue()).decode()


Packed = Annotated[Floats, PlainValidator(_unpacked), PlainSerializer(_packed)]
