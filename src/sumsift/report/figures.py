"""Figures, as images that a page can hold inline."""

import base64
import io

from matplotlib import rc_context
from matplotlib.figure import Figure

INK, ACCENT = "#33475b", "#c8501e"


def data_uri(figure: Figure) -> str:
    image = io.BytesIO()
    with rc_context({"svg.hashsalt": "sumsift"}):  # the same figure gives the same bytes
        figure.savefig(image, format="svg", metadata={"Date": None})
    return f"data:image/svg+xml;base64,{base64.b64encode(image.getvalue()).decode()}"
