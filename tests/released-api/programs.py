"""Describes what a script can rely on in `cutcard` and `cutcard-cert`, as they are on the PATH.

    programs.py freeze FOLDER    writes FOLDER/programs.txt, by running `commands.txt` on that release's files
    programs.py check FOLDER...  fails unless every line of each programs.txt is still true

The file is a list of commands, each with the facts that it showed: flags, an exit status, JSON fields, CSV columns.
"""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PROGRAMS = ["cutcard", "cutcard-cert"]
# These are slow, and read no file of a release, so one run answers for all releases.
SELF_CONTAINED = ("cutcard bench", "cutcard demo", "cutcard-cert report", "cutcard-cert rng")
KINDS = {bool: "boolean", int: "number", float: "number", str: "string", list: "list", dict: "object"}


def run(command: str, folder: Path) -> subprocess.CompletedProcess[str]:
    environment = {name: value for name, value in os.environ.items() if not name.startswith("CUTCARD_")}
    environment["COLUMNS"] = "10000"
    return subprocess.run(
        command, shell=True, check=False, cwd=folder, env=environment, input="", capture_output=True, text=True
    )


def help_facts(text: str) -> Iterator[str]:
    """The commands, arguments and flags in a short help, with their defaults, values and variables."""
    heading, place = "", 0
    # An entry starts within six columns, and what is indented further goes on with it.
    for line in re.sub(r"\n {7,}", "  ", text).splitlines():
        if not line.startswith(" "):
            heading = line
            continue
        spelling, _, about = line.strip().partition("  ")
        if heading == "Commands:":
            yield f"command {spelling}"
            continue
        if heading != "Arguments:" and not spelling.startswith("-"):
            continue
        place += heading == "Arguments:"
        names = re.findall(r"(?:^| )(--?[\w-]+)", spelling) or [f"argument {place}"]
        aliases = (alias for listed in re.findall(r"\[alias(?:es)?: (.*?)\]", about) for alias in listed.split(", "))
        takes = " VALUE" * ("<" in spelling and spelling.startswith("-"))
        yield from (name + takes for name in (*names, *aliases))
        name = names[-1]
        if "..." in spelling:
            yield f"{name} takes several"
        if "[" in spelling:
            yield f"{name} needs no value"
        yield from (f"{name} reads ${variable}" for variable in re.findall(r"\[env: (\w+)", about))
        # A default in words is text for people.
        yield from (f"{name} defaults to {value}" for value in re.findall(r"\[default: (\S+)\]", about))
        for values in re.findall(r"\[possible values: (.*?)\]", about):
            yield from (f"{name} may be {value}" for value in values.split(", "))


def json_facts(path: str, value: object) -> Iterator[str]:
    """Each field with its kind. A null promises only that the field is there."""
    yield path if value is None else f"{path}: {KINDS[type(value)]}"
    if isinstance(value, dict):
        for key, each in value.items():
            yield from json_facts(f"{path}.{'N' if key.isdigit() else key}", each)
    elif isinstance(value, list):
        for each in value:
            yield from json_facts(f"{path}[]", each)


def text_facts(name: str, text: str) -> Iterator[str]:
    """The fields of one JSON value or of JSON Lines. Other text is for people, and promises nothing."""
    for source, parts in ((name, [text]), (f"{name} line", text.splitlines())):
        try:
            values = [json.loads(part) for part in parts]
        except json.JSONDecodeError:
            continue
        yield from (fact for value in values for fact in json_facts(source, value))
        return


def file_facts(path: Path, name: str) -> Iterator[str]:
    yield name
    if path.suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield from (f"{name} column {at:02} is {column}" for at, column in enumerate(next(csv.reader(file)), 1))
    elif path.suffix in (".json", ".jsonl"):
        yield from text_facts(name, path.read_text(encoding="utf-8"))


def facts(command: str, folder: Path) -> set[str]:
    """What a command shows: by its status, its output, and the files that it writes under `out`."""
    shutil.rmtree(folder / "out", ignore_errors=True)
    done = run(command, folder)
    if command.endswith(" -h"):
        return set(help_facts(done.stdout))
    files = (path for path in folder.glob("out/**/*") if path.is_file())
    written = (fact for path in files for fact in file_facts(path, str(path.relative_to(folder))))
    return {f"exits {done.returncode}", *text_facts("output", done.stdout), *written}


def helps(command: str, folder: Path) -> Iterator[str]:
    """The command that asks for help, and those of all commands under it."""
    yield f"{command} -h"
    for fact in sorted(facts(f"{command} -h", folder) - {"command help"}):
        if fact.startswith("command "):
            yield from helps(f"{command} {fact.removeprefix('command ')}", folder)


@contextmanager
def copy_of(release: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as parent:
        yield Path(shutil.copytree(release, Path(parent, "release")))


def freeze(release: Path) -> None:
    lines = Path(__file__).with_name("commands.txt").read_text().splitlines()
    text = ""
    with copy_of(release) as folder:
        asked = [command for program in PROGRAMS for command in helps(program, folder)]
        for command in asked + [line for line in lines if line and not line.startswith("#")]:
            found = facts(command, folder)
            # A longer line often says what a shorter one would.
            implied = {
                fact[: mark.start()] + kind
                for fact in found
                for mark in re.finditer(r"\.|\[\]|: ", fact)
                for kind in ("", {".": ": object", "[]": ": list", ": ": ""}[mark[0]])
            }
            text += f"$ {command}\n" + "".join(f"{fact}\n" for fact in sorted(found - implied))
    (release / "programs.txt").write_text(text, encoding="utf-8")


def holds(release: Path, known: dict[str, set[str]]) -> bool:
    sections = re.split(r"^\$ ", (release / "programs.txt").read_text(encoding="utf-8"), flags=re.MULTILINE)[1:]
    promised, broken = 0, 0
    with copy_of(release) as folder:
        for command, *frozen in map(str.splitlines, sections):
            found = known.get(command) or facts(command, folder)
            if command.startswith(SELF_CONTAINED):
                known[command] = found
            found |= {fact.partition(": ")[0] for fact in found}
            promised += len(frozen)
            for fact in (fact for fact in frozen if fact not in found):
                print(f"{release.name} promised of `{command}`: {fact}")
                broken += 1
    print(f"{promised - broken} of the {promised} promises of {release.name}'s programs hold.")
    return promised > 0 and broken == 0


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["freeze", release]:
            freeze(Path(release))
        case ["check", *releases] if releases:
            known: dict[str, set[str]] = {}
            sys.exit(sum(not holds(Path(release), known) for release in releases))
        case _:
            sys.exit(__doc__)
