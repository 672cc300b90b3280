"""What can be typed at the prompt. A handler returns a reply or raises a refusal.

A file of related handlers declares them in `COMMANDS` at its end. The simplest is leaving.py. After
that read move_words.py and outcome.py, which have no handlers, and moves.py, which uses both. Then
read advice.py, and the rest in any order.
"""
