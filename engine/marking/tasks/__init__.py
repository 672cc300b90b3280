"""Tasks for programs in any language, which are judged by their input and output alone.

`numbers.py` and `play.py` set the trials, and `judging.py` has a `program` run on them. The text
file of each task is what students are given.
"""
