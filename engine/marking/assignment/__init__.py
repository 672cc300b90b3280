"""The assignment: a student's own `Minesweeper` class, and the marking of its five methods.

Start at `exam.py`. It has the `student` call each method on the `cases`, in a worker where
`sitting.py` runs the file, and `diagnosis.py` names the slip behind a wrong answer.
"""
