"""On Linux: asking the kernel to refuse every write outside one folder.

Landlock is part of Linux since 5.13. A process lists the rights that it wants restricted, names
the places where it keeps them, and then restricts itself. That cannot be undone, and it holds for
whatever the process starts. Reading stays free. The numbers here are from the kernel's landlock.h.
"""

import ctypes
import os
import struct
import sys

# System calls
CREATE_RULESET = 444
ADD_RULE = 445
RESTRICT_SELF = 446

ASK_VERSION = 1  # a flag of CREATE_RULESET
PATH_BENEATH = 1  # the kind of rule that names a file or a folder
NO_NEW_PRIVILEGES = 38  # an option of prctl, without which a process may not restrict itself

# The rights, as bits
WRITE_FILE = 1 << 1
REMOVE_AND_CREATE = 0b1_1111_1111_0000  # bits 4 to 12, with one for each kind of file
MOVE_BETWEEN_FOLDERS = 1 << 13  # since version 2
TRUNCATE = 1 << 14  # since version 3


def version() -> int:
    """The kernel's version of Landlock, or 0 if it has none."""
    if sys.platform != "linux":
        return 0
    return max(0, _system_call(CREATE_RULESET, 0, 0, ASK_VERSION))


def confine_writes(folder: str) -> None:
    """Call this before any thread is started. Without Landlock it does nothing."""
    known = version()
    if known == 0:
        return
    rights = WRITE_FILE | REMOVE_AND_CREATE
    if known >= 2:
        rights |= MOVE_BETWEEN_FOLDERS
    if known >= 3:
        rights |= TRUNCATE

    restricted = struct.pack("=Q", rights)  # the kernel's record: the rights, in 64 bits
    ruleset = _checked(_system_call(CREATE_RULESET, restricted, len(restricted), 0))
    for path, kept in {folder: rights, os.devnull: WRITE_FILE}.items():
        place = os.open(path, os.O_RDONLY)
        rule = struct.pack("=Qi", kept, place)  # the rights again, and an open file in 32 bits
        _checked(_system_call(ADD_RULE, ruleset, PATH_BENEATH, rule, 0))
        os.close(place)
    switch_on(NO_NEW_PRIVILEGES)
    _checked(_system_call(RESTRICT_SELF, ruleset, 0))
    os.close(ruleset)


def switch_on(option: int) -> None:
    """Set one of the options that Linux keeps for each process."""
    arguments = [ctypes.c_long(number) for number in (option, 1, 0, 0, 0)]
    ctypes.CDLL(None).prctl(*arguments)


def _system_call(*arguments: int | bytes) -> int:
    """Bytes are passed as a pointer to them."""
    words = [ctypes.c_long(each) if isinstance(each, int) else each for each in arguments]
    return int(ctypes.CDLL(None, use_errno=True).syscall(*words))


def _checked(result: int) -> int:
    if result < 0:
        raise OSError(ctypes.get_errno(), "Landlock could not confine the process")
    return result
