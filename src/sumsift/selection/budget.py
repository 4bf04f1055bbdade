"""A budget: a number of rows, or a percentage of the pool."""

import re
from decimal import Decimal
from typing import Annotated

from pydantic import BeforeValidator

from sumsift.errors import InputError


def parse_budget(value: object) -> int | str:
    """One spelling for each budget, so that equal budgets have equal keys."""
    text = str(value).replace(" ", "")
    if re.fullmatch(r"\d{1,18}|\d{1,3}(,\d{3}){1,5}", text) and int(text.replace(",", "")) > 0:
        return int(text.replace(",", ""))
    if re.fullmatch(r"\d*\.?\d+%", text) and 0 < Decimal(text[:-1]) <= 100:
        return f"{Decimal(text[:-1]).normalize():f}%"
    raise ValueError(f"{value!r} is not a budget: give a number of rows, or up to 100%, as in 5%")


Budget = Annotated[int | str, BeforeValidator(parse_budget)]


def budget_rows(budget: int | str, pool_rows: int) -> int:
    """A percentage is rounded to the nearest row, and is at least one."""
    if isinstance(budget, str):
        return max(1, int(Decimal(budget[:-1]) * pool_rows / 100 + Decimal("0.5")))
    if budget > pool_rows:
        raise InputError(
            f"The budget of {budget:,} rows is more than the {pool_rows:,} rows there are to "
            "choose from. Lower it, or give a percentage."
        )
    return budget
