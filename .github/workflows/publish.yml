# Publishes the book on the gh-pages branch. It is a branch, rather than an uploaded
# site, because Colab opens only notebooks that are in a GitHub repository.
name: Publish

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: write

concurrency:
  group: publish
  cancel-in-progress: true

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    env:
      LEAKLAB_SITE_URL: https://${{ github.repository_owner }}.github.io/${{ github.event.repository.name }}/
      LEAKLAB_COLAB_URL: https://colab.research.google.com/github/${{ github.repository }}/blob/gh-pages/colab/
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: |
            requirements.txt
            constraints.txt
      - name: Build the book
        run: make book
      - name: Write the notebooks for Colab
        run: >-
          .venv/bin/leaklab notebooks _build/html/colab
          --site-url "$LEAKLAB_SITE_URL"
          --install "leaklab[lessons] @ git+$GITHUB_SERVER_URL/$GITHUB_REPOSITORY@$GITHUB_SHA"
      - name: Push to gh-pages
        uses: peaceiris/actions-gh-pages@v4
        with:
          github_token: ${{ github.token }}
          publish_dir: _build/html
          force_orphan: true
