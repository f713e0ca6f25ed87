"""What each release promised, kept in released/VERSION/ as JSON that reads well in a diff."""

import json
from pathlib import Path

RELEASED = Path(__file__).with_name("released")
VERSIONS = sorted(path.name for path in RELEASED.glob("[0-9]*"))
LINE_WIDTH = 200


def load(version, name):
    return json.loads((RELEASED / version / f"{name}.json").read_text("utf-8"))


def save(version, name, snapshot):
    path = RELEASED / version / f"{name}.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(laid_out(snapshot) + "\n", "utf-8")
    return path


def laid_out(value, margin=""):
    """JSON in which whatever fits on one line has just one."""
    line = json.dumps(value, ensure_ascii=False)
    if len(line) <= LINE_WIDTH or not isinstance(value, dict | list):
        return line
    inner = margin + " "
    if isinstance(value, list):
        items = [laid_out(item, inner) for item in value]
    else:
        items = [f"{laid_out(key)}: {laid_out(item, inner)}" for key, item in value.items()]
    return f"{line[0]}\n{inner}" + f",\n{inner}".join(items) + f"\n{margin}{line[-1]}"
