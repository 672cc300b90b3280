"""`mines starter` and `mines check`: setting an assignment, and marking it. Start at main.py.

The words that are used here
    hand-in    all that one student has handed in
    place      a file's path inside the student's private copy, such as "src/game.py"
    marker     our own process. The student's code runs in another one, a worker (see ../workers/).
    question   `number` or `state`, which return a value. `reveal` and `mark` are the moves.
    case       a board, and some calls to make on it. For a whole program it is called a trial.
    departure  the first call of a case on which the student's game differs from ours
    slip       a common mistake that has a name, such as "rows and columns swapped"
    remark     something worth telling, which costs no mark
    unfit      work that cannot be run at all. It gets no mark, and "needs a look" from the teacher.

Setting the work
    starter.py        `mines starter`, which gives out starter.txt, numbers.txt or play.txt

Finding each student's work
    options.py        the command line
    hand_ins.py       who the students are, and which of their files are to be marked
    platforms.py      how Moodle, Canvas and the others name the files of a download
    zips.py           unpacking a zip
    notebooks.py      a file or a notebook as Python code

Marking the assignment, which is a class with five methods
    assignment.py     each method in turn, with the smallest example of what is wrong with it
    calls.py          what a student's class is asked, and what comes back
    cases.py          the cases, and our own game's answers to them
    boards.py         boards to try, and the search for the smallest that fails
    resets.py         judging `reset`, which has no one right answer
    student.py        our end of the student's worker
    loading.py        inside the worker: running the student's file
    student_class.py  inside the worker: calling the methods
    steering.py       inside the worker: making their own `reset` lay our board
    slips.py          naming the slip, from slips.txt
    plain_rules.py    the rules in small pieces, of which a slip replaces one

Marking a task, which is a program in any language
    tasks.py          the inputs, and the right outputs
    programs.py       part by part
    named_files.py    the teacher's files that --build and --run name
    shell.py          inside the worker: running a command
    causes.py         the line that says why a build or a run failed

The marks
    results.py        what marking finds out
    report.py         for people, with examples.py to draw a failure
    exports.py        as JSON and as CSV
    feedback.py       a report for each student, in a folder or a zip
    gradebook.py      filled into the teacher's gradebook
"""
