"""Runs the manual's commands, compares the answers that it shows with the real ones, and follows its links.

    python3 tests/manual/check.py [PAGE...]

It needs `cutcard` and `cutcard-cert` on the PATH. Each page gets an empty folder and one shell, in which its `sh`
blocks run in order. `pages.toml` says what is set up or changed for them.
"""

import re
import subprocess
import sys
import tempfile
import time
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent.parent
FENCE = re.compile(r"^( *)```(\w*)\n(.*?)^\1```\n", re.DOTALL | re.MULTILINE)
ANSWERS = ("json", "text")


@dataclass
class Setup:
    """One table of `pages.toml`, which describes these."""

    swap: dict[str, str] = field(default_factory=dict)
    before: dict[str, str] = field(default_factory=dict)
    borrow: list[str] = field(default_factory=list)
    elsewhere: list[str] = field(default_factory=list)
    varies: list[str] = field(default_factory=list)


@dataclass
class Block:
    """Commands, and the answer that stands right below them."""

    line: int
    commands: str
    answer: str | None


def blocks_of(page: str) -> Iterator[Block]:
    text = (ROOT / page).read_text()
    for fence in FENCE.finditer(text):
        if fence[2] == "sh":
            below = FENCE.match(text, fence.end() + 1)
            answer = below[3] if below and below[2] in ANSWERS else None
            yield Block(text.count("\n", 0, fence.start()) + 1, fence[3], answer)


def script_of(blocks: list[Block], setup: Setup, everywhere: Setup) -> str:
    lines = ["set -euo pipefail", f". {HERE}/helpers.sh"]
    borrowed = [block.commands for page in setup.borrow for block in blocks_of(page)]
    waiting = dict(setup.before)
    lines.append(waiting.pop("", ""))
    lines.extend(borrowed)
    for block in blocks:
        lines.append(f"echo {block.line} > .line")
        lines.extend(waiting.pop(words) for words in list(waiting) if words in block.commands)
        commands = block.commands
        for old, new in [*setup.swap.items(), *everywhere.swap.items()]:
            commands = commands.replace(old, new)
        lines.append(f"{{\n{commands}}} > .answer-{block.line}")
    return "\n".join(lines)


def agree(shown: str, real: str, varies: list[str]) -> bool:
    """Whether they differ only in spacing, in what varies from run to run, and in what a `…` leaves out."""

    def settled(text: str) -> str:
        for number, pattern in enumerate(varies):
            text = re.sub(pattern, f"<{number}>", text)
        return "".join(text.split())

    return re.fullmatch(".*".join(map(re.escape, settled(shown).split("…"))), settled(real)) is not None


def faults_in_commands(page: str, setup: Setup, everywhere: Setup) -> Iterator[str]:
    blocks = list(blocks_of(page))
    for words in [*setup.swap, *setup.before, *setup.elsewhere]:
        if not any(words in block.commands for block in blocks):
            yield f"{page}: pages.toml names `{words}`, which is in no command"
    blocks = [block for block in blocks if not any(words in block.commands for words in setup.elsewhere)]
    with tempfile.TemporaryDirectory() as name, tempfile.TemporaryFile("w+", errors="replace") as said:
        folder = Path(name)
        script = ["timeout", "600", "bash", "-c", script_of(blocks, setup, everywhere)]
        done = subprocess.run(script, check=False, cwd=folder, stdin=subprocess.DEVNULL, stdout=said, stderr=said)
        if done.returncode:
            line = "".join(path.read_text().strip() for path in folder.glob(".line"))
            printed = "".join(path.read_text() for path in folder.glob(f".answer-{line}"))
            said.seek(0)
            yield f"{page}:{line}: a command failed\n{printed[-2000:]}{said.read()[-2000:]}"
            return
        for block in blocks:
            real = (folder / f".answer-{block.line}").read_text(errors="replace")
            if block.answer and not agree(block.answer, real, setup.varies + everywhere.varies):
                yield f"{page}:{block.line}: the real answer is\n{real[:4000]}"


def anchors_of(path: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", FENCE.sub("", path.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def faults_in_links(page: str) -> Iterator[str]:
    for link in sorted(set(re.findall(r"\]\(((?!https://)[^)]+)\)", FENCE.sub("", (ROOT / page).read_text())))):
        name, _, anchor = link.partition("#")
        target = (ROOT / page).parent / name if name else ROOT / page
        if not target.exists() or (anchor and anchor not in anchors_of(target)):
            yield f"{page}: {link} leads nowhere"


def main() -> int:
    setups = {page: Setup(**table) for page, table in tomllib.loads((HERE / "pages.toml").read_text()).items()}
    everywhere = setups.pop("everywhere")
    found = [path for pattern in ["*.md", "*/README.md", "docs/**/*.md"] for path in ROOT.glob(pattern)]
    pages = sorted({str(path.relative_to(ROOT)) for path in found} | setups.keys())
    faults = 0
    for page in sys.argv[1:] or pages:
        began = time.monotonic()
        for fault in [*faults_in_links(page), *faults_in_commands(page, setups.get(page, Setup()), everywhere)]:
            print(f"FAILED {fault}")
            faults += 1
        print(f"{time.monotonic() - began:5.1f} s  {page}", flush=True)
    return min(faults, 1)


if __name__ == "__main__":
    sys.exit(main())
