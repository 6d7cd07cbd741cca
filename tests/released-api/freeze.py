"""Prints a Rust program that uses every public item of the workspace, and so compiles only while all are there.

`tests/data/released/README.md` says when and how to run it.
"""

import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from rustdoc import Json, Speller, UnnameableError, Workspace, document, listed, variant

# Traits that stable Rust cannot name, or that no program can ask for.
UNNAMED = {"Drop", "Freeze", "StructuralPartialEq", "TrivialClone", "UnsafeUnpin"}
# These follow from private fields of other people's types, and are not promised.
INCIDENTAL = {"RefUnwindSafe", "Unpin", "UnwindSafe"}
# prost derives these only where every field allows it, and a message may gain fields.
LOST_WITH_A_FIELD = {"Copy", "Eq", "Hash"}

# Each function of the program is written under this name, and numbered at the end.
FN = "fn _"


@dataclass(frozen=True)
class Generics:
    """The generic parameters and the `where` clauses in force."""

    declared: tuple[str, ...] = ()
    clauses: tuple[str, ...] = ()

    def extended(self, spell: Speller, generics: Json) -> "Generics":
        declared = (declaration for _, declaration in spell.parameters(generics))
        return Generics((*self.declared, *declared), (*self.clauses, *spell.predicates(generics)))

    def parameters(self) -> str:
        return listed(sorted(self.declared, key=lambda declaration: not declaration.startswith("'")))

    def where(self) -> str:
        return listed(self.clauses, " where ", "")

    def function(self, inputs: str, output: str, body: str, name: str = FN) -> str:
        returns = f" -> {output}" if output else ""
        return f"{name}{self.parameters()}({inputs}){returns}{self.where()} {{ {body} }}"


def is_generated(item: Json) -> bool:
    """Whether the build wrote it from the `.proto` files."""
    return bool(item["span"]) and "/out/" in item["span"]["filename"]


def is_exhaustive(item: Json) -> bool:
    return "non_exhaustive" not in item["attrs"] and not is_generated(item)


def applied(spell: Speller, path: str, generics: Json) -> str:
    """`path<'a, T>`, for an item that declares `'a` and `T`."""
    return path + listed(name for name, _ in spell.parameters(generics))


def call(spell: Speller, outer: Generics, path: str, function: Json) -> str:
    """A function with the signature of `path`, which calls it."""
    generics, signature = outer.extended(spell, function["generics"]), function["sig"]
    inputs = [spell.type(each) for _, each in signature["inputs"]]
    output = spell.type(signature["output"]) if signature["output"] else ""
    if output and inputs and signature["inputs"][0][0] == "self" and inputs[0].startswith("&"):
        # A method's result borrows from `self`. A free function has to say so.
        named = signature["inputs"][0][1]["borrowed_ref"]["lifetime"]
        borrowing = replace(spell, elided=named or "'this").type(signature["output"])
        if borrowing != output and not named:
            generics, inputs[0] = replace(generics, declared=("'this", *generics.declared)), f"&'this {inputs[0][1:]}"
        output = borrowing
    if function["header"]["is_async"]:
        output = f"impl Future<Output = {output or '()'}> + Send"
        # The future holds its arguments, so it can be sent only if they can.
        inputs = [each + " + Send" * (each.startswith("impl ") and "Send" not in each) for each in inputs]
    names = "abcdefghijklmnopqrstuvwxyz"[: len(inputs)]
    given = listed((name for name, _ in spell.parameters(function["generics"]) if name[0] != "'"), "::<")
    arguments = ", ".join(f"{name}: {each}" for name, each in zip(names, inputs, strict=True))
    keyword = "const " * function["header"]["is_const"] + FN
    return generics.function(arguments, output, f"{path}{given}({', '.join(names)})", keyword)


def members(spell: Speller, generics: Generics, owner: str, items: Iterable[Json]) -> Iterator[str]:
    """Uses the functions and constants of a type or a trait."""
    for item in items:
        path = f"<{owner}>::{item['name']}"
        match variant(item["inner"]):
            case "function", function:
                yield call(spell, generics, path, function)
            case "assoc_const", constant:
                yield generics.function("", spell.type(constant["type"]), path)


def fields(spell: Speller, shape: Json) -> tuple[dict[str, str], bool]:
    """The types of the public fields of a struct or a variant, and whether it has no others."""
    kind, inner = variant(shape)
    keys = [] if inner is None else inner if kind == "tuple" else inner["fields"]
    is_whole = None not in keys and not (isinstance(inner, dict) and inner["has_stripped_fields"])
    shown = (spell.item(key) for key in keys if key is not None)
    return {field["name"]: spell.type(field["inner"]["struct_field"]) for field in shown}, is_whole


def pattern(path: str, shape: Json, names: Iterable[str], is_whole: bool) -> str:
    """Matches a struct or a variant, with each field bound to `_name`."""
    kind, inner = variant(shape)
    if is_whole and inner is None:
        return path
    if is_whole and kind == "tuple":
        return f"{path}({', '.join(f'_{name}' for name in names)})"
    return f"{path} {{ {', '.join([*(f'{name}: _{name}' for name in names), *['..'] * (not is_whole)])} }}"


def struct(spell: Speller, path: str, item: Json) -> Iterator[str]:
    inner = item["inner"]["struct"]
    types, is_whole = fields(spell, inner["kind"])
    steps = [f"let _: {each} = x.{name};" for name, each in types.items()]
    if is_whole and is_exhaustive(item):
        steps.append(f"let {pattern(path, inner['kind'], types, True)} = &x;")
    if steps:
        generics = Generics().extended(spell, inner["generics"])
        yield generics.function(f"x: {applied(spell, path, inner['generics'])}", "", " ".join(steps))


def enum(spell: Speller, path: str, item: Json) -> Iterator[str]:
    inner = item["inner"]["enum"]
    arms, cases = [], [spell.item(key) for key in inner["variants"]]
    for case in cases:
        shape = case["inner"]["variant"]["kind"]
        types, is_whole = fields(spell, shape)
        matched = pattern(f"E::{case['name']}", shape, types, is_whole and "non_exhaustive" not in case["attrs"])
        arms.append(f"{matched} => {{{''.join(f' let _: {each} = _{name};' for name, each in types.items())} }}")
    if inner["has_stripped_variants"] or not is_exhaustive(item):
        arms.append("_ => {}")
    elif cases and all(case["inner"]["variant"]["kind"] == "plain" for case in cases):
        casts, number = [], -1
        for case in cases:
            given = case["inner"]["variant"]["discriminant"]
            number = int(given["value"]) if given else number + 1
            casts.append(f"E::{case['name']} as i128 == {number}")
        yield f"const _: () = {{ use {path} as E; assert!({' && '.join(casts)}) }};"
    body = f"use {path} as E; match x {{ {' '.join(arms)} }}"
    generics = Generics().extended(spell, inner["generics"])
    yield generics.function(f"x: {applied(spell, path, inner['generics'])}", "", body)


def trait(spell: Speller, path: str, item: Json) -> Iterator[str]:
    """Uses a trait as a bound, and then implements it."""
    inner = item["inner"]["trait"]
    items = [spell.item(key) for key in inner["items"]]
    name, user = applied(spell, path, inner["generics"]), replace(spell, self_type="This")
    generics = Generics((f"This: {name}",)).extended(user, inner["generics"])
    yield from members(user, generics, f"This as {name}", items)
    types = {each["name"]: each["inner"]["assoc_type"] for each in items if "assoc_type" in each["inner"]}
    implied = {"This": inner["bounds"], **{f"This::{key}": each["bounds"] for key, each in types.items()}}
    for subject, bounds in implied.items():
        yield generics.function(f"x: {subject}", f"impl {user.bounds(bounds) or 'Sized'}", "x")
    if inner["is_dyn_compatible"] and not types:
        yield generics.function(f"_: &dyn {name}", "", "")

    # The implementer takes each associated type as a parameter, with just the bounds that were asked of it.
    chosen = {"Own": "", **{key: spell.bounds(each["bounds"]) for key, each in types.items()}}
    clauses = (f"Self: {spell.bounds(inner['bounds'])}", *(f"{key}: Send + Sync + 'static" for key in chosen))
    generics = Generics(tuple(map(": ".join, chosen.items())), clauses).extended(spell, inner["generics"])
    mine = f"struct Mine{listed(chosen)}({', '.join(chosen)});"
    head = f"impl{generics.parameters()} {name} for Mine{listed(chosen)}{generics.where()}"
    for with_provided in (False, True):
        body = " ".join(definition(spell, each) for each in items if with_provided or is_required(each))
        yield f"const _: () = {{ {mine} {head} {{ {body} }} }};"


def is_required(item: Json) -> bool:
    kind, inner = variant(item["inner"])
    return not inner["has_body"] if kind == "function" else kind == "assoc_type" or inner["value"] is None


def definition(spell: Speller, item: Json) -> str:
    """An item of a trait, as an implementer writes it."""
    name, (kind, inner) = item["name"], variant(item["inner"])
    if kind == "assoc_type":
        return f"type {name} = {name};"
    if kind == "assoc_const":
        return f"const {name}: {spell.type(inner['type'])} = panic!();"
    inputs = (f"{'self' if given == 'self' else '_'}: {spell.type(each)}" for given, each in inner["sig"]["inputs"])
    output = spell.type(inner["sig"]["output"]) if inner["sig"]["output"] else ""
    keyword = "async " * inner["header"]["is_async"] + f"fn {name}"
    return Generics().extended(spell, inner["generics"]).function(", ".join(inputs), output, "panic!()", keyword)


def declaration(spell: Speller, path: str, item: Json) -> Iterator[str]:
    match variant(item["inner"]):
        case "function", function:
            yield call(spell, Generics(), path, function)
        case "constant", constant:
            yield f"const _: {spell.type(constant['type'])} = {path};"
        case "static", static:
            yield Generics().function("", f"&'static {spell.type(static['type'])}", f"&{path}")
        case "struct", _:
            yield from struct(spell, path, item)
        case "enum", _:
            yield from enum(spell, path, item)
        case "trait", _:
            yield from trait(spell, path, item)
        case "type_alias", alias:
            # An alias declares no bounds. They show in what it stands for.
            meant = spell.type(alias["type"])
            bounds = tuple(sorted({": ".join(found) for found in re.findall(r"<(\w+) as ([\w:]+)>", meant)}))
            generics = Generics(clauses=bounds).extended(spell, alias["generics"])
            yield generics.function(f"x: {applied(spell, path, alias['generics'])}", meant, "x")


def implementations(workspace: Workspace, crate: str) -> Iterator[str]:
    """Uses every `impl` block of a crate that is between public types and traits."""
    traits: dict[tuple[Generics, str], set[str]] = {}
    for item in workspace.crates[crate]["index"].values():
        block, spell = item["inner"].get("impl"), Speller(workspace, crate)
        if not block or item["crate_id"] != 0 or block["blanket_impl"] or block["is_negative"]:
            continue
        items = [spell.item(key) for key in block["items"]]
        try:
            spell = replace(spell, self_type=spell.type(block["for"]))
            generics = Generics().extended(spell, block["generics"])
            if block["is_synthetic"]:
                # The compiler's own `Send` and `Sync` come without the bounds that the type declares.
                _, own = variant(spell.item(block["for"]["resolved_path"]["id"])["inner"])
                declared = Generics().extended(spell, own["generics"])
                generics = Generics(declared.declared, declared.clauses + generics.clauses)
            types = [(each["name"], each["inner"]["assoc_type"]) for each in items if "assoc_type" in each["inner"]]
            fixed = (f"{name} = {spell.type(each['type'])}" for name, each in types)
            bound = block["trait"] and replace(spell, elided="'static").path(block["trait"], fixed)
        except UnnameableError:
            continue
        if not bound:
            if not is_generated(item):
                yield from members(spell, generics, spell.self_type, items)
            continue
        dropped = UNNAMED | INCIDENTAL | (LOST_WITH_A_FIELD if is_generated(item) else set())
        if block["trait"]["path"].split("::")[-1] not in dropped:
            traits.setdefault((generics, spell.self_type), set()).add(bound)
    for (generics, subject), bounds in traits.items():
        yield generics.function(f"x: {subject}", f"impl {' + '.join(sorted(bounds))}", "x")


def program(workspace: Workspace) -> set[str]:
    """The lines that use all of one build."""
    lines = {line for crate in workspace.crates for line in implementations(workspace, crate)}
    for item, paths in workspace.paths.items():
        lines.update(f"use {path} as _;" for path in paths)
        if workspace.holds(item):
            lines.update(declaration(Speller(workspace, item.crate), paths[0], workspace[item]))
    return lines


def main() -> None:
    full = program(document(["cutcard", "cutcard-statistical-tests"], []))
    pure = program(document(["cutcard"], ["--no-default-features"]))
    text = [
        "// Written by tests/released-api/freeze.py. It is compiled, and never run or edited.",
        *sorted(full & pure),
    ]
    for name, lines, condition in (
        ("full", full - pure, 'feature = "full"'),
        ("pure", pure - full, 'not(feature = "full")'),
    ):
        if lines:
            text += [f"#[cfg({condition})]", f"mod {name} {{", *sorted(lines), "}"]
    numbers = itertools.count(1)
    print(re.sub(rf"\b{FN}\b", lambda _: f"{FN}{next(numbers)}", "\n".join(text)))


if __name__ == "__main__":
    main()
