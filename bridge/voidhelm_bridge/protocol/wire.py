"""What every frame from a tab is built of."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

Id = Annotated[str, Field(max_length=200)]
Count = Annotated[int, Field(ge=0, le=2**40)]


class Wire(BaseModel):
    """Unknown keys are ignored, so that a later module can add some."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)
