"""What can be typed at the prompt. A handler returns a reply or raises a refusal.

Each file has the handlers of one group, and declares them in `COMMANDS` at its end. The simplest is
leaving.py. After that read moves.py, which is helped by outcome.py and move_words.py. Any other
file can be read alone.
"""
