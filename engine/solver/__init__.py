"""A `View` goes in and advice comes out. Nothing here ever sees a mine matrix."""
