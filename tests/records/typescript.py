"""The TypeScript types, made from the schema. `python -m tests.records.typescript` writes them."""

from pathlib import Path

from pyhearts import records
from tests.support.programs import npm_tool

TYPES = Path(records.__file__).with_name("messages.d.ts")


def generated():
    schema = TYPES.with_name("messages.schema.json").read_text(encoding="utf-8")
    done = npm_tool("json2ts", "--no-additionalProperties", input=schema)
    assert done.returncode == 0, done.stderr
    return done.stdout


if __name__ == "__main__":
    TYPES.write_text(generated(), encoding="utf-8", newline="\n")
