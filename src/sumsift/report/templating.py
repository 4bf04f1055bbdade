"""The pages' templates, in which every value is text unless it is marked as markup."""

from jinja2 import Environment, PackageLoader, StrictUndefined


def templates(**shared: object) -> Environment:
    """`shared` is seen by every template, those that another imports too."""
    environment = Environment(
        loader=PackageLoader("sumsift.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(shared)
    return environment
