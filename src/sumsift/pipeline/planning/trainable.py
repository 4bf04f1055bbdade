"""What represent and finetune share: a model to train, and how to train it."""

from importlib.util import find_spec
from typing import Annotated, Any

from pydantic import WrapValidator, model_validator

from sumsift.errors import InputError
from sumsift.language.models import Model
from sumsift.pipeline.planning.draft import Draft, fitted
from sumsift.pipeline.planning.fields import ModelName
from sumsift.runtime.resources import WorkerSettings
from sumsift.summarizers.architectures import (
    LONGFORMER_SUMMARY_POSITIONS,
    NAMES,
    Architecture,
    Size,
    recipe,
)
from sumsift.summarizers.settings import Regularization, TextSettings
from sumsift.training.settings import TrainingSettings

ModelChoice = Annotated[
    ModelName, WrapValidator(lambda name, validate: name if name in NAMES else validate(name))
]
"""A `ModelName`, or an architecture's name, which a folder of the same name does not hide."""


class TrainableSection(WorkerSettings, TrainingSettings, Regularization, TextSettings):
    model: ModelChoice
    size: Size | None = None
    """An architecture's size: by default `tiny`, or `published` if it has a checkpoint."""
    checkpoint: ModelName | None = None
    """The BART or LED model that `longformer` starts from. By default it starts from nothing."""

    @classmethod
    def architecture_defaults(cls) -> dict[str, Any]:
        """What this section sets otherwise when its model is an architecture."""
        return {}

    @model_validator(mode="wrap")
    @classmethod
    def _suit_the_architecture(cls, values: Any, validate: Any) -> Any:
        if not isinstance(values, dict) or (name := values.get("model")) not in NAMES:
            return validate(values)
        pretrained = bool(values.get("checkpoint"))
        size: Size = values.get("size") or ("published" if pretrained else "tiny")
        defaults = recipe(name, size, pretrained=pretrained) | cls.architecture_defaults()
        section = validate(defaults | values | {"size": size})
        section.model_fields_set.intersection_update(values)  # they are defaults, not choices
        return section


def chosen_model(draft: Draft, section: TrainableSection, stage: str) -> Architecture | Model:
    if section.checkpoint and section.model != "longformer":
        raise InputError(
            f"{stage}.checkpoint is only for longformer. To start from {section.checkpoint} as "
            f"it is, give it as {stage}.model."
        )
    if section.model in NAMES:
        checkpoint = draft.model(section.checkpoint) if section.checkpoint else None
        return Architecture.sized(section.model, section.size or "tiny", checkpoint)
    try:
        return draft.model(section.model)
    except InputError as error:
        raise InputError(
            f"{stage}.model: {error} The built-in architectures are {', '.join(NAMES)}."
        ) from error


def writing(model: Model, setting: str) -> Model:
    if not model.seq2seq:
        raise InputError(
            f"{setting}: {model.name} is not a seq2seq model, so it cannot write summaries. "
            "Choose one that is, such as facebook/bart-base."
        )
    return model


def training_fields(
    draft: Draft, section: TrainableSection, stage: str, model: Architecture | Model
) -> dict[str, Any]:
    """The fields that every kind of `Train` task takes from its section."""
    if section.engine == "deepspeed" and not find_spec("deepspeed"):
        raise InputError(f"DeepSpeed is not installed: it needs Linux. Set {stage}.engine: auto.")
    return {
        "model": model,
        "text": fitted_text(section, stage, model),
        "regularization": section.narrow(Regularization),
        "training": section.narrow(TrainingSettings),
        "resources": draft.team(section),
    }


def fitted_text(section: TrainableSection, stage: str, model: Architecture | Model) -> TextSettings:
    source, summary = token_limits(model)
    return TextSettings(
        max_source_tokens=fitted(section, f"{stage}.max_source_tokens", source),
        max_summary_tokens=fitted(section, f"{stage}.max_summary_tokens", summary),
    )


def token_limits(model: Architecture | Model) -> tuple[Model, Model]:
    """The model as `fitted` takes it: once for its source, and once for its summary."""
    if isinstance(model, Model):
        return model, model
    unlimited = Model(name=model.name, revision="")
    if not model.shape.positions:
        return unlimited, unlimited
    return (
        unlimited.model_copy(update={"max_tokens": model.shape.positions}),
        unlimited.model_copy(update={"max_tokens": LONGFORMER_SUMMARY_POSITIONS}),
    )
