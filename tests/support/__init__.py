"""What the tests, the benchmarks and the tools share: invented events and ways to run them."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
SAMPLES = ROOT / "sample_data"
FILES = Path(__file__).parent / "files"  # saved by other programs, or by an earlier release
