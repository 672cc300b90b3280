"""The way of a line: it is read, parsed and evaluated, and its reply is shown.

Read the files in this order:

    what a handler works with     command.py, reply.py and session.py
    a line is read                lines.py
    it is parsed                  tokens.py, parse.py, arguments.py and cells.py
    or else it is refused         suggestions.py
    its reply is shown            outputs.py as text or JSON, and terminal.py with rich

The rest can wait until they are needed. options.py, files.py and paste.py take in a user's options,
files and pasted boards. hosts.py, streams.py and channels.py find out where the program is running,
and suit its input and output to that. progress.py shows that a slow command is still at work.
"""
