"""Judge an answer to an exercise, and say what to mend."""
