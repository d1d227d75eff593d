"""Logistic regression with curved boundaries. Importing this loads only NumPy.

The method, in the order to read it:

    datasets     Dataset and load_dataset: points, labels and their names
    features     map_features and learn_scaling: from points to the columns of X
    model        sigmoid, loss and gradient
    solvers      gradient_descent, and newton for the optimum
    classifier   fit: all of that in one call
    evaluation   evaluate: accuracy, loss and the confusion matrix
    validation   split and cross_validate
    conics       the shape of a boundary of degree 2

What the lessons put around it:

    plots, explorers, exercises   their pictures, sliders and checks
    synthetic, example, tables    generated data, the running example, and your own files
    saving, source                write results, and show a function's code
    inputs, names, paths          input checks, column names, and where the files are
    launch, handouts              the commands that open the course, and export it

Whatever would serve another subject unchanged is in the package `coursekit`.
"""

from helpers.classifier import fit
from helpers.conics import conic_descent, conic_features, describe_conic
from helpers.datasets import Dataset, load_dataset
from helpers.evaluation import evaluate, evaluate_scores
from helpers.example import load_example, true_score
from helpers.features import learn_scaling, map_features, term_names
from helpers.model import cross_entropy, gradient, loss, losses, penalty, sigmoid
from helpers.paths import DATA
from helpers.solvers import descend, gradient_descent, newton, safe_learning_rate
from helpers.source import show_source
from helpers.validation import assign_folds, cross_validate, split

__all__ = [
    "DATA",
    "Dataset",
    "assign_folds",
    "conic_descent",
    "conic_features",
    "cross_entropy",
    "cross_validate",
    "descend",
    "describe_conic",
    "evaluate",
    "evaluate_scores",
    "fit",
    "gradient",
    "gradient_descent",
    "learn_scaling",
    "load_dataset",
    "load_example",
    "loss",
    "losses",
    "map_features",
    "newton",
    "penalty",
    "safe_learning_rate",
    "show_source",
    "sigmoid",
    "split",
    "term_names",
    "true_score",
]
