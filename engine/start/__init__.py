"""`mines` itself: from its command line to the loop."""
