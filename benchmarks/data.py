"""Where the public data sets are: KGVERB_DATA, else ../shared/data beside the checkout."""

import os
from pathlib import Path

DATA = Path(os.environ.get("KGVERB_DATA", Path(__file__).parents[2] / "shared" / "data"))
