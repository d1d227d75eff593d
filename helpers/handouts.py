"""Export this course as a website: python -m helpers.handouts."""

from coursekit.site.export import main
from helpers.paths import COURSE

if __name__ == "__main__":
    main(COURSE)
