"""What the tools find from their own place, whichever folder they are run in."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
BINARY = ROOT / "target/release/gridlift"
