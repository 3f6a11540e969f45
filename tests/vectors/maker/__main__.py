"""python -m tests.vectors.maker FOLDER"""

import argparse
import json
import re
from dataclasses import asdict
from pathlib import Path

from tests.vectors.maker import cheats, games, primitives, proofs, refused

FORMAT = 1


def write_cases(path, cases):
    """One case to a line, so that a diff shows whole cases."""

    def plain(value):
        return value.hex() if isinstance(value, bytes) else asdict(value)

    lines = ",\n".join(json.dumps(case, default=plain) for case in cases)
    path.write_bytes(f'{{"format": {FORMAT}, "cases": [\n{lines}\n]}}\n'.encode())


def write_records(folder):
    """Gives each one's case."""
    for group, make in (
        ("game", games.games),
        ("cheat", cheats.cheats),
        ("damaged", refused.damaged),
        ("newer", refused.newer),
    ):
        for name, record in make():
            words = re.findall(r"\w+", name.lower().replace("'", ""))
            file = f"records/{'-'.join([group, *words])}.p2pdoubt"
            (folder / file).write_bytes(record.data)
            yield {"name": f"{group}: {name}", "file": file, **record.expected}


def main():
    parser = argparse.ArgumentParser(description="Writes the test vectors.")
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    (folder / "records").mkdir(parents=True, exist_ok=True)
    write_cases(folder / "generators.json", primitives.generators())
    write_cases(folder / "encodings.json", primitives.encodings())
    write_cases(folder / "transcripts.json", primitives.transcripts())
    write_cases(folder / "proofs.json", proofs.proofs())
    write_cases(folder / "records.json", write_records(folder))


if __name__ == "__main__":
    main()
