"""On Windows: a job, which holds a worker and every process that the worker starts.

"Job" is Windows' own word for a group of processes. It has nothing to do with a worker's job.
`mines` makes the job, and the worker joins it by name before any of the student's code runs.
Windows ends all of a job's processes when its last handle is closed, even if `mines` is killed.
The numbers and the records here are from Windows' own winnt.h and psapi.h.
"""

import ctypes
from ctypes import byref, c_int64, c_size_t, c_uint32, c_void_p, sizeof
from functools import cache
from typing import Any

THIS_PROCESS = c_void_p(-1)
MAY_ASSIGN = 0x0001  # a right to a job
MAY_QUERY_AND_READ = 0x0410  # the rights to a process that its memory figures need
PROCESS_ID_LIST = 3  # a kind of information about a job
EXTENDED_LIMITS = 9  # another
KILL_ON_CLOSE = 0x2000
NO_CRASH_DIALOGUE = 0x0400
MOST_PROCESSES = 1024
KILLED_STATUS = 1  # the exit status of the processes that we end


class BasicJobLimits(ctypes.Structure):
    _fields_ = [
        ("times", c_int64 * 2),
        ("flags", c_uint32),
        ("working_set_sizes", c_size_t * 2),
        ("most_processes", c_uint32),
        ("affinity", c_size_t),
        ("priorities", c_uint32 * 2),
    ]


class JobLimits(ctypes.Structure):
    _fields_ = [("basic", BasicJobLimits), ("counters", c_int64 * 6), ("memory", c_size_t * 4)]


class JobMembers(ctypes.Structure):
    _fields_ = [("assigned", c_uint32), ("listed", c_uint32), ("ids", c_size_t * MOST_PROCESSES)]


class MemoryCounters(ctypes.Structure):
    _fields_ = [
        ("size", c_uint32),
        ("page_faults", c_uint32),
        ("peak_working_set", c_size_t),
        ("working_set", c_size_t),
        ("others", c_size_t * 6),
    ]


@cache
def _kernel() -> Any:
    kernel = vars(ctypes)["WinDLL"]("kernel32")  # only Windows has that name
    for function in kernel.CreateJobObjectW, kernel.OpenJobObjectW, kernel.OpenProcess:
        function.restype = c_void_p
    return kernel


def create_job(name: str) -> c_void_p:
    job = c_void_p(_kernel().CreateJobObjectW(None, name))
    limits = JobLimits()
    limits.basic.flags = KILL_ON_CLOSE | NO_CRASH_DIALOGUE
    _kernel().SetInformationJobObject(job, EXTENDED_LIMITS, byref(limits), sizeof(limits))
    return job


def join_job(name: str) -> None:
    job = c_void_p(_kernel().OpenJobObjectW(MAY_ASSIGN, False, name))
    _kernel().AssignProcessToJobObject(job, THIS_PROCESS)
    _kernel().CloseHandle(job)


def members_of(job: c_void_p) -> list[int]:
    """The IDs of its processes."""
    members = JobMembers()
    _kernel().QueryInformationJobObject(job, PROCESS_ID_LIST, byref(members), sizeof(members), None)
    return list(members.ids[: members.listed])


def memory_of(job: c_void_p) -> int:
    """The bytes that its processes really occupy."""
    total = 0
    for id in members_of(job):
        process = c_void_p(_kernel().OpenProcess(MAY_QUERY_AND_READ, False, id))
        counters = MemoryCounters(size=sizeof(MemoryCounters))
        _kernel().K32GetProcessMemoryInfo(process, byref(counters), sizeof(counters))
        _kernel().CloseHandle(process)
        total += counters.working_set
    return total


def end_job(job: c_void_p) -> None:
    _kernel().TerminateJobObject(job, KILLED_STATUS)


def close_job(job: c_void_p) -> None:
    _kernel().CloseHandle(job)
