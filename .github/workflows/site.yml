# Publishes the course's web site. Under Settings, Pages, first set the source to GitHub Actions.
# It runs only when you start it, so that no push can publish a topic before its time.
name: Publish the web site

on:
  workflow_dispatch:
    inputs:
      through:
        description: The last assignment of course.toml to publish. Leave it empty for every topic

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.14"
      - run: pip install -e ".[site]"
      # Outside the checkout, so that nothing of solutions/ can be in the folder that is uploaded.
      - run: mlcourse site "$RUNNER_TEMP/site" ${THROUGH:+--through "$THROUGH"}
        env:
          THROUGH: ${{ inputs.through }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: ${{ runner.temp }}/site

  # Only this job may publish, and it never sees the repository.
  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
