"""Export the course as a static website. docs/website.md describes it."""
