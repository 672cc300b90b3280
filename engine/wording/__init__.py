"""Facts in, words out. A sentence is written whole here, and never taken apart again."""
