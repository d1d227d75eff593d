"""Export a course as a static website. docs/website.md describes it.

course, command      what a course tells us, and the command line
export               the steps, in order
running, filming     run the lessons, and store their explorers' frames; `grid` chooses which
pages, writing       make the pages, with `typesetting` and `markup`, and write them
download, runtime    the course as a zip file, and the Python that the site carries
in_browser           runs an exercise on that Python
"""
