"""Two ways down the loss. Read descent.py; the other files make Newton's method safe and quick."""

from helpers.solvers.descent import descend, gradient_descent, safe_learning_rate
from helpers.solvers.newtons_method import newton
from helpers.solvers.verdicts import Run

__all__ = ["Run", "descend", "gradient_descent", "newton", "safe_learning_rate"]
