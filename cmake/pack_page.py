"""Joins the page's files and the compiled program into one HTML file.

    pack_page.py PAGE_FOLDER PROGRAM.js ICON.svg OUTPUT.html [NAME=LICENCE_FILE...]
"""
import base64
import gzip
import html
import re
import sys
from pathlib import Path

PART_LETTERS = 1 << 17  # the progress bar moves after each part
IMPORT = re.compile(r'^import \{[^}]*\} from "\./([\w.]+)";\n', re.MULTILINE)


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def joined_modules(path: Path, done: set[Path]) -> str:
    """A page from disk may not load modules, so they become one, each after those that it imports."""
    if path in done:
        return ""
    done.add(path)
    text = read(path)
    before = "".join(joined_modules(path.with_name(name), done) for name in IMPORT.findall(text))
    return before + re.sub(r"^export ", "", IMPORT.sub("", text), flags=re.MULTILINE)


def as_script(code: str) -> str:
    if re.search(r"</script|<!--", code, re.IGNORECASE):
        sys.exit("pack_page.py: a script has text that would end its element")
    return code


def without_tool_comments(code: str) -> str:
    """Those for the linter and the type checker would only puzzle a beginner."""
    return re.sub(r"^ */\*.*\*/\n|/\*.*?\*/ ", "", code, flags=re.MULTILINE)


def program_parts(wasm: bytes) -> str:
    text = base64.b64encode(gzip.compress(wasm, mtime=0)).decode()
    return "".join(
        f'<script type="text/plain" class="program">{text[start:start + PART_LETTERS]}</script>'
        f'<script>document.getElementById("progress").value = {start / len(text):.3f}</script>\n'
        for start in range(0, len(text), PART_LETTERS))


def licences(named_files: list[str]) -> str:
    pairs = [(name, Path(file)) for name, _, file in (each.partition("=") for each in named_files)]
    return "\n\n".join(f"==== {name}\n\n{read(file)}" for name, file in pairs if file.exists())


def main() -> None:
    folder, program, icon, output = map(Path, sys.argv[1:5])
    pieces = {
        "icon": base64.b64encode(icon.read_bytes()).decode(),
        "style": read(folder / "page.css"),
        "example_pilot": html.escape(without_tool_comments(read(folder / "example_pilot.js"))),
        "licences": html.escape(licences(sys.argv[5:])),
        "program": program_parts(program.with_suffix(".wasm").read_bytes()),
        "loader": as_script(read(program)),
        "script": as_script(joined_modules(folder / "main.js", set())),
    }
    page = re.sub(r"\{\{(\w+)\}\}", lambda name: pieces[name[1]], read(folder / "page.html"))
    output.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
