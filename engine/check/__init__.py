"""`mines starter` and `mines check`: setting an assignment, and marking it."""
