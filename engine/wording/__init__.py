"""Facts in, English out. A sentence is written whole here, and never taken apart again."""
