"""Running other people's code in processes of its own. Start reading at pool.py.

That code is a student's work for `mines check`, or a bot, which plays games for `mines simulate`.

A worker is such a process. Its job is the function of ours that runs in it. We send it orders, and
it sends back reports. A Mishap says what has gone wrong, and a Forfeit is the exception that
carries one when the code cannot go on. A loose file is a program that has no folder of its own.

submission.py     a student's file, and the other files that go with it
helpers.py        which of the files beside a loose file are its own
private_copy.py   the temporary folder in which that code runs
pool.py           our end of a worker: giving it orders, and hearing its reports
process.py        starting and ending a worker's process, and measuring its memory
keeper.py         on Unix: ending whatever a worker has started
windows_job.py    on Windows: the same
inside.py         the worker's own end
landlock.py       on Linux: forbidding it to write outside its copy
watchdog.py       ending a worker that does not give control back
mishaps.py        what can go wrong, and on which of the student's lines
"""
