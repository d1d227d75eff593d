# Publishes the course on GitHub Pages. docs/website.md says how to start it.
name: Publish the website

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  export:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
      - uses: actions/setup-node@v7
        with:
          node-version-file: .node-version
      - run: python run.py handouts
      - name: Check that the exercises have their Python
        run: test -d handouts/runtime
      - uses: actions/upload-pages-artifact@v5
        with:
          path: handouts

  publish:
    needs: export
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
