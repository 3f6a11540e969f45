"""`python -m tests.fuzz messages|records|requests SECONDS`. Needs `pip install atheris`.

A find is written to tests/fuzz/finds/, where the suite replays it.
"""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["p2pdoubt"]):
    from tests.fuzz.targets import TARGETS

name, seconds = sys.argv[1:3]
target, seeds = TARGETS[name]
finds = Path(__file__).parent / "finds"
finds.mkdir(exist_ok=True)
corpus = Path(tempfile.mkdtemp(prefix=f"fuzz-{name}-"))
for number, seed in enumerate(seeds()):
    (corpus / str(number)).write_bytes(seed)
limits = [f"-max_total_time={seconds}", "-max_len=16384", "-timeout=10", "-rss_limit_mb=1024"]
atheris.Setup([sys.argv[0], *limits, f"-artifact_prefix={finds}/{name}-", str(corpus)], target)
atheris.Fuzz()
