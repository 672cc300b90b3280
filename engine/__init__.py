"""The parts of the program. Start reading at `game.py`.

Everything under `engine` is internal: programs import `mines`.
"""

VERSION = "1.2.0"
