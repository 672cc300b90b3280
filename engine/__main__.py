"""What `python -m mines` runs."""

import sys

from .cli import main

sys.exit(main())
