"""Reads rustdoc's JSON, and spells its types as a crate outside the workspace would write them."""

import json
import os
import subprocess
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

Json = Any

FORMAT_VERSION = 57

PRELUDE = {
    *("AsRef", "Box", "Clone", "Copy", "Default", "Eq", "Fn", "FnMut", "FnOnce", "From", "Into", "IntoIterator"),
    *("Iterator", "Option", "Ord", "PartialEq", "PartialOrd", "Send", "Sized", "String", "Sync", "TryFrom", "Vec"),
}

# Rustdoc gives the place where a foreign item is defined, which is often private. Most are exported as
# `std::module::Name` or `crate::Name`. These are the others.
EXPORTED_AS = {
    "core::result::Result": "Result",
    "toml::de::error::Error": "toml::de::Error",
    "core::fmt::Write": "std::fmt::Write",
    "serde_core::de::DeserializeOwned": "serde::de::DeserializeOwned",
    "tonic::service::interceptor::InterceptedService": "tonic::service::interceptor::InterceptedService",
    "tonic::service::interceptor::Interceptor": "tonic::service::Interceptor",
    "tonic::transport::channel::Channel": "tonic::transport::Channel",
    "tonic::transport::error::Error": "tonic::transport::Error",
}
CRATES = {"clap_builder": "clap", "serde_core": "serde"}


class UnnameableError(Exception):
    """The item has no public path, so no program outside can write it."""


def variant(value: Json) -> tuple[str, Json]:
    """The name and the content of one of rustdoc's enums."""
    return (value, None) if isinstance(value, str) else next(iter(value.items()))


def listed(parts: Iterable[str], before: str = "<", after: str = ">") -> str:
    """The parts between brackets, or nothing if there are none."""
    text = ", ".join(parts)
    return before + text + after if text else ""


@dataclass(frozen=True)
class Item:
    """An item, by its crate and its id there."""

    crate: str
    id: int


class Workspace:
    """The libraries of one build. Only what can be reached from the crates in `roots` is public."""

    def __init__(self, files: Iterable[Path], roots: Iterable[str]) -> None:
        self.crates: dict[str, Json] = {file.stem: json.loads(file.read_bytes()) for file in sorted(files)}
        for name, crate in self.crates.items():
            if crate["format_version"] != FORMAT_VERSION:
                raise SystemExit(f"{name}.json is of format {crate['format_version']}, not {FORMAT_VERSION}")
        self.defined = {
            (summary["kind"], *summary["path"]): Item(name, int(key))
            for name, crate in self.crates.items()
            for key, summary in crate["paths"].items()
            if summary["crate_id"] == 0 and key in crate["index"]
        }
        self.paths: dict[Item, list[str]] = {}
        """Every public path of each item, the shortest first."""
        queue = deque((root, Item(root, self.crates[root]["root"])) for root in roots)
        while queue:
            path, item = queue.popleft()
            self.paths.setdefault(item, []).append(path)
            if self.holds(item) and "module" in self[item]["inner"]:
                queue.extend((f"{path}::{name}", child) for name, child in self.exports(item))

    def __getitem__(self, item: Item) -> Json:
        return self.crates[item.crate]["index"][str(item.id)]

    def holds(self, item: Item) -> bool:
        """Whether the workspace defines the item, and does not hide it."""
        return bool(self.crates[item.crate]["index"].get(str(item.id), {}).get("crate_id") == 0)

    def follow(self, item: Item) -> Item:
        """The item in the crate that defines it, if that is one of the workspace."""
        summary = self.crates[item.crate]["paths"].get(str(item.id))
        return self.defined.get((summary["kind"], *summary["path"]), item) if summary else item

    def exports(self, parent: Item) -> Iterator[tuple[str, Item]]:
        """What `use parent::*` brings in."""
        kind, inner = variant(self[parent]["inner"])
        for child in (Item(parent.crate, key) for key in inner["variants" if kind == "enum" else "items"]):
            use = self[child]["inner"].get("use")
            if use is None:
                yield self[child]["name"], child
            elif use["is_glob"]:
                yield from self.exports(self.follow(Item(parent.crate, use["id"])))
            else:
                yield use["name"], self.follow(Item(parent.crate, use["id"]))

    def name(self, item: Item) -> str:
        """A path by which a program outside names the item."""
        item = self.follow(item)
        if item in self.paths:
            return self.paths[item][0]
        summary = self.crates[item.crate]["paths"].get(str(item.id))
        if summary is None or summary["path"][0] in self.crates:
            raise UnnameableError("::".join(summary["path"]) if summary else str(item))
        path: list[str] = summary["path"]
        if exported := EXPORTED_AS.get("::".join(path)):
            return exported
        if path[0] in ("core", "alloc", "std"):
            return path[-1] if path[-1] in PRELUDE else f"std::{path[1]}::{path[-1]}"
        return f"{CRATES.get(path[0], path[0])}::{path[-1]}"


def document(packages: list[str], flags: list[str]) -> Workspace:
    """Runs rustdoc on the packages, and on the crates of the workspace whose items they may export again."""

    def cargo(*arguments: str) -> str:
        environment = os.environ | {"RUSTDOC": str(Path(__file__).resolve().with_name("rustdoc-json"))}
        return subprocess.check_output(["cargo", *arguments, "--locked"], env=environment, text=True)

    def selecting(names: Iterable[str]) -> list[str]:
        return [*(f"--package={name}" for name in names), *flags]

    metadata = json.loads(cargo("metadata", "--no-deps", "--format-version=1"))
    tree = cargo("tree", "--edges=normal", "--prefix=none", *selecting(packages)).split()
    used = [package["name"] for package in metadata["packages"] if package["name"] in tree]
    cargo("doc", "--lib", "--no-deps", *selecting(used))
    files = (Path(metadata["target_directory"], "doc", f"{name.replace('-', '_')}.json") for name in used)
    return Workspace(files, (name.replace("-", "_") for name in packages))


@dataclass(frozen=True)
class Speller:
    """Spells the types of one crate's JSON."""

    workspace: Workspace
    crate: str
    self_type: str = "Self"
    """What stands for `Self`."""
    elided: str | None = None
    """What stands for a lifetime that was left out."""

    def item(self, key: int) -> Json:
        return self.workspace[Item(self.crate, key)]

    def type(self, value: Json) -> str:
        match variant(value):
            case "resolved_path", path:
                return self.path(path)
            case "generic", "Self":
                return self.self_type
            case "generic" | "primitive", name:
                return "!" if name == "never" else str(name)
            case "tuple", parts:
                return "(" + ", ".join(map(self.type, parts)) + "," * (len(parts) == 1) + ")"
            case "slice", element:
                return f"[{self.type(element)}]"
            case "array", array:
                return f"[{self.type(array['type'])}; {array['len']}]"
            case "borrowed_ref", reference:
                lifetime, target = self.lifetime(reference["lifetime"]), self.type(reference["type"])
                target = f"({target})" if target.startswith(("dyn ", "impl ")) and " + " in target else target
                return "&" + (f"{lifetime} " if lifetime else "") + ("mut " if reference["is_mutable"] else "") + target
            case "impl_trait", bounds:
                return f"impl {self.bounds(bounds)}"
            case "dyn_trait", dyn:
                outlives = [self.lifetime(dyn["lifetime"])] if dyn["lifetime"] else []
                return "dyn " + " + ".join([*map(self.trait, dyn["traits"]), *outlives])
            case "qualified_path", path:
                of = f" as {self.path(path['trait'])}" if path["trait"] else ""
                return f"<{self.type(path['self_type'])}{of}>::{path['name']}{self.arguments(path['args'])}"
            case "function_pointer", pointer:
                inputs = [each for _, each in pointer["sig"]["inputs"]]
                return f"{self.binder(pointer)}fn{self.call(inputs, pointer['sig']['output'])}"
            case kind, _:
                raise NotImplementedError(f"a type of the kind {kind}")

    def lifetime(self, name: str | None) -> str:
        return (self.elided or name or "") if name in (None, "'_") else str(name)

    def path(self, path: Json, more: Iterable[str] = ()) -> str:
        return self.workspace.name(Item(self.crate, path["id"])) + self.arguments(path["args"], more)

    def arguments(self, value: Json, more: Iterable[str] = ()) -> str:
        if value and "parenthesized" in value:
            return self.call(value["parenthesized"]["inputs"], value["parenthesized"]["output"])
        angled = value["angle_bracketed"] if value else {"args": [], "constraints": []}
        return listed([*map(self.argument, angled["args"]), *map(self.constraint, angled["constraints"]), *more])

    def argument(self, value: Json) -> str:
        kind, inner = variant(value)
        return self.lifetime(inner) if kind == "lifetime" else self.type(inner) if kind == "type" else inner["expr"]

    def constraint(self, value: Json) -> str:
        kind, inner = variant(value["binding"])
        name = value["name"] + self.arguments(value["args"])
        return f"{name} = {self.type(inner['type'])}" if kind == "equality" else f"{name}: {self.bounds(inner)}"

    def call(self, inputs: Json, output: Json) -> str:
        """The `(A, B) -> C` of a closure or a function pointer, which elides lifetimes of its own."""
        inner = replace(self, elided=None)
        return f"({', '.join(map(inner.type, inputs))})" + (f" -> {inner.type(output)}" if output else "")

    def binder(self, value: Json) -> str:
        return listed((parameter["name"] for parameter in value["generic_params"]), "for<", "> ")

    def trait(self, bound: Json) -> str:
        return self.binder(bound) + ("?" if bound.get("modifier") == "maybe" else "") + self.path(bound["trait"])

    def bounds(self, bounds: Json) -> str:
        return " + ".join(map(self.bound, bounds))

    def bound(self, bound: Json) -> str:
        match variant(bound):
            case "trait_bound", trait:
                return self.trait(trait)
            case "use", captured:
                return f"use<{', '.join(variant(each)[1] for each in captured)}>"
            case _, lifetime:
                return self.lifetime(lifetime)

    def parameters(self, generics: Json) -> list[tuple[str, str]]:
        """The name and the declaration of each generic parameter that is not an `impl Trait`."""
        found = []
        for parameter in generics["params"]:
            name, (kind, inner) = parameter["name"], variant(parameter["kind"])
            if kind == "const":
                found.append((name, f"const {name}: {self.type(inner['type'])}"))
            elif not inner.get("is_synthetic"):
                bounds = " + ".join(inner["outlives"]) if kind == "lifetime" else self.bounds(inner["bounds"])
                found.append((name, f"{name}: {bounds}" if bounds else name))
        return found

    def predicates(self, generics: Json) -> list[str]:
        return [
            f"{self.binder(inner)}{self.type(inner['type'])}: {self.bounds(inner['bounds'])}"
            if kind == "bound_predicate"
            else f"{inner['lifetime']}: {' + '.join(inner['outlives'])}"
            for kind, inner in map(variant, generics["where_predicates"])
        ]
