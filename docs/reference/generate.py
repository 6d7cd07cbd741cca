"""Writes the API reference and the OpenAPI file from the .proto files. It needs `buf`.

Usage: docs/reference/generate.py [--check]. With --check it changes nothing, and fails if either is stale.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

Json = dict[str, Any]

HERE = Path(__file__).resolve().parent
PACKAGE = ".cutcard.v1."

# For each type that is no message of ours: its name, and its schema in protobuf's JSON form.
PLAIN: dict[str, tuple[str, Json]] = {
    "TYPE_STRING": ("string", {"type": "string"}),
    "TYPE_BOOL": ("bool", {"type": "boolean"}),
    "TYPE_BYTES": ("bytes", {"type": "string", "contentEncoding": "base64"}),
    "TYPE_INT32": ("int32", {"type": "integer", "format": "int32"}),
    "TYPE_UINT32": ("uint32", {"type": "integer", "minimum": 0, "maximum": 2**32 - 1}),
    "TYPE_INT64": ("int64", {"type": ["string", "integer"], "format": "int64"}),
    "TYPE_UINT64": ("uint64", {"type": ["string", "integer"], "format": "uint64"}),
    ".google.protobuf.Timestamp": ("timestamp", {"type": "string", "format": "date-time"}),
    ".google.protobuf.FieldMask": ("field mask", {"type": "string", "examples": ["settings.limits,settings.name"]}),
}

REFUSAL: Json = {
    "description": "A refusal, or a failure.",
    "headers": {
        f"cutcard-{name}": {"description": meaning, "schema": {"type": "string"}}
        for name, meaning in [
            ("reason", "Its stable name."),
            ("final", "`true` if no call under that id happened, or ever will."),
            ("retryable", "`true` if the same request is worth sending again."),
            ("refund", "`true` if what was debited for this request is to be given back."),
        ]
    },
    "content": {
        "application/json": {
            "schema": {
                "type": "object",
                "required": ["code"],
                "properties": {
                    "code": {"type": "string"},
                    "message": {"type": "string"},
                    "details": {"type": "array", "items": {"type": "object"}},
                },
            }
        }
    },
}


@dataclass
class Item:
    """A service, a message or an enum. Each part is a call, a field or a value, with its comment."""

    name: str
    comment: str
    parts: list[tuple[Json, str]]
    is_enum: bool = False
    is_map_entry: bool = False


class Api:
    def __init__(self) -> None:
        build = ["buf", "build", "--exclude-imports", "--as-file-descriptor-set", "--output", "-#format=json"]
        self.services: list[Item] = []
        self.types: dict[str, Item] = {}
        for file in json.loads(subprocess.check_output(build, cwd=HERE.parent.parent))["file"]:
            self.comments = {
                tuple(place.get("path", [])): place.get("leadingComments", "")
                for place in file["sourceCodeInfo"]["location"]
            }
            # The numbers in a path are those of the fields of descriptor.proto.
            self.services += [self.item(each, "", (6, at), "method") for at, each in enumerate(file.get("service", []))]
            self.read_types(file.get("messageType", []), file.get("enumType", []), "", (4,), (5,))

    def item(self, found: Json, prefix: str, path: tuple[int, ...], parts: str) -> Item:
        def comment(*more: int) -> str:
            paragraphs = self.comments.get(path + more, "").split("\n\n")
            return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs).strip()

        listed = [(part, comment(2, at)) for at, part in enumerate(found.get(parts, []))]
        return Item(prefix + found["name"], comment(), listed, parts == "value", "mapEntry" in found.get("options", {}))

    def read_types(
        self,
        messages: list[Json],
        enums: list[Json],
        prefix: str,
        of_messages: tuple[int, ...],
        of_enums: tuple[int, ...],
    ) -> None:
        for at, enum in enumerate(enums):
            self.types[prefix + enum["name"]] = self.item(enum, prefix, (*of_enums, at), "value")
        for at, message in enumerate(messages):
            name, path = prefix + message["name"], (*of_messages, at)
            self.types[name] = self.item(message, prefix, path, "field")
            nested = message.get("nestedType", []), message.get("enumType", [])
            self.read_types(*nested, f"{name}.", (*path, 3), (*path, 4))

    def shown_types(self) -> list[Item]:
        return [item for _, item in sorted(self.types.items()) if not item.is_map_entry]

    def type_of(self, field: Json) -> tuple[str, Json]:
        """A field's type in Markdown, and its schema."""
        kind: str = field.get("typeName") or field["type"]
        if kind.startswith(PACKAGE) and (entry := self.types[kind.removeprefix(PACKAGE)]).is_map_entry:
            (key, _), (value, schema) = (self.type_of(part) for part, _ in entry.parts)
            return f"map from {key} to {value}", {"type": "object", "additionalProperties": schema}
        words, schema = (link(kind), reference(kind)) if kind.startswith(PACKAGE) else PLAIN[kind]
        if field["label"] == "LABEL_REPEATED":
            return f"list of {words}", {"type": "array", "items": schema}
        is_one_of = "oneofIndex" in field and not field.get("proto3Optional")
        return words + ", one of" * is_one_of + ", optional" * field.get("proto3Optional", False), schema


def link(kind: str) -> str:
    name = kind.removeprefix(PACKAGE)
    return f"[{name}](#{name.replace('.', '').lower()})"


def reference(kind: str) -> Json:
    return {"$ref": f"#/components/schemas/{kind.removeprefix(PACKAGE)}"}


def table(heads: list[str], rows: list[list[str]]) -> Iterator[str]:
    for row in [heads, ["---"] * len(heads), *rows] if rows else []:
        yield "| " + " | ".join(cell.replace("|", "\\|").replace("\n\n", " ") for cell in row) + " |"


def markdown(api: Api) -> Iterator[str]:
    yield "# API reference\n"
    yield "Every call and field of the package `cutcard.v1`. `generate.py` writes this page and [`openapi.json`](openapi.json)"
    yield "from the `.proto` files. [Limits and refusals](../api.md) have a page of their own."
    for service in api.services:
        yield f"\n## {service.name} service\n\n{service.comment}\n"
        rows = [
            [
                f"`{call['name']}`",
                link(call["inputType"]),
                "a stream of " * call.get("serverStreaming", False) + link(call["outputType"]),
                comment,
            ]
            for call, comment in service.parts
        ]
        yield from table(["Call", "Takes", "Gives", "What it does"], rows)
    yield "\n## Types"
    for item in api.shown_types():
        yield f"\n### {item.name}\n\n{item.comment}" + "\n" * bool(item.parts)
        if item.is_enum:
            yield from table(["Value", "Meaning"], [[f"`{value['name']}`", comment] for value, comment in item.parts])
        else:
            rows = [[f"`{field['name']}`", api.type_of(field)[0], comment] for field, comment in item.parts]
            yield from table(["Field", "Type", "Meaning"], rows)


def operation(service: Item, call: Json, comment: str) -> Json:
    is_stream = call.get("serverStreaming", False)
    form = "application/connect+json" if is_stream else "application/json"
    answer = "Messages of this type, each in an envelope." if is_stream else "The answer."
    return {
        "operationId": f"{service.name}_{call['name']}",
        "tags": [service.name],
        "description": comment,
        "requestBody": {"required": True, "content": {form: {"schema": reference(call["inputType"])}}},
        "responses": {
            "200": {"description": answer, "content": {form: {"schema": reference(call["outputType"])}}},
            "default": {"$ref": "#/components/responses/Refusal"},
        },
    }


def schema(api: Api, item: Item) -> Json:
    if item.is_enum:
        return {"description": item.comment, "type": "string", "enum": [value["name"] for value, _ in item.parts]}
    fields = {field["jsonName"]: api.type_of(field)[1] | {"description": comment} for field, comment in item.parts}
    return {"description": item.comment, "type": "object", "properties": fields}


def openapi(api: Api) -> Json:
    paths = {
        f"/cutcard.v1.{service.name}/{call['name']}": {"post": operation(service, call, comment)}
        for service in api.services
        for call, comment in service.parts
    }
    health = {"200": {"description": "It takes calls."}, "503": {"description": "Its store is failing."}}
    return {
        "openapi": "3.1.0",
        "info": {"title": "cutcard", "version": "1", "description": "The API over HTTP, by the Connect protocol."},
        "servers": [{"url": "http://127.0.0.1:50051"}],
        "security": [{"key": []}, {}],
        "tags": [{"name": service.name, "description": service.comment} for service in api.services],
        "paths": paths | {"/healthz": {"get": {"operationId": "Health", "security": [], "responses": health}}},
        "components": {
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
            "responses": {"Refusal": REFUSAL},
            "schemas": {item.name: schema(api, item) for item in api.shown_types()},
        },
    }


def main() -> None:
    api = Api()
    for name, text in [("README.md", "\n".join(markdown(api))), ("openapi.json", json.dumps(openapi(api), indent=1))]:
        if sys.argv[1:] != ["--check"]:
            (HERE / name).write_text(text + "\n", encoding="utf-8")
        elif (HERE / name).read_text(encoding="utf-8") != text + "\n":
            sys.exit(f"docs/reference/{name} is stale: run python3 docs/reference/generate.py")


if __name__ == "__main__":
    main()
