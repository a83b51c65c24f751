"""Prints the protocol as JSON Schema, from which the module's TypeScript types are generated."""

import json
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema

from .inbound import Inbound
from .outbound import Outbound


class _UntitledFields(GenerateJsonSchema):
    """A title on each field would become a type alias for each field."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def schema() -> dict[str, Any]:
    inbound: TypeAdapter[Any] = TypeAdapter(Inbound)
    outbound: TypeAdapter[Any] = TypeAdapter(Outbound)
    roots, definitions = TypeAdapter.json_schemas(
        [("Inbound", "validation", inbound), ("Outbound", "serialization", outbound)],
        schema_generator=_UntitledFields,
    )
    properties = {name.lower(): root | {"title": name} for (name, _), root in roots.items()}
    return {"title": "Frames", "properties": properties, "required": list(properties), **definitions}


if __name__ == "__main__":
    print(json.dumps(schema()))
