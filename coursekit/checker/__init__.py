"""Judge an answer to an exercise, and say the one thing to mend next. It needs only NumPy.

declaration            what an exercise consists of
registry               a course's exercises, with `check` and `declare`
judging                right or wrong, and the order in which faults are looked for
errors, shapes, parts  find each kind of fault; `relations` says how a part is wrong
running, results       call an answer, and compare what it returns
trials                 its results beside the right ones
reading                what can be told from an answer's code
evidence, feedback     the small case, and the message
hosts                  who runs the checks; `notebook`, with its `watchdog`, is the default
"""

from coursekit.checker.declaration import Advice, Exercise, Part, TextFile, case
from coursekit.checker.feedback import Feedback
from coursekit.checker.registry import Checker

__all__ = ["Advice", "Checker", "Exercise", "Feedback", "Part", "TextFile", "case"]
