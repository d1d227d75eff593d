"""Machinery for a course in notebooks. It knows nothing of any subject.

picture, lettering   a figure with alternative text, and its labels
explorers            controls joined to a picture
checker              judges an answer, and says what to mend
tables               reads a file as people really save it
saving               writes new files, and never replaces one
progress, notices    how far slow work has got, and a line that the reader must see
site                 exports the notebooks as a website
launch               copies a course, and opens it in JupyterLab
"""
