name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: write

jobs:
  package:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
        with:
          persist-credentials: false
      - uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
        with:
          node-version: 24
      - name: Check that the tag is the package's version
        run: test "v$(node -p "require('./package.json').version")" = "$GITHUB_REF_NAME"
      - run: npm ci
      - run: npm test
      - run: npm pack
      - name: Try the package
        run: |
          npm install --prefix "$RUNNER_TEMP/installed" ./edgeplane-*.tgz
          edgeplane="$RUNNER_TEMP/installed/node_modules/.bin/edgeplane"
          "$edgeplane" digest --store "$RUNNER_TEMP/store"
          "$edgeplane" verify --store "$RUNNER_TEMP/store"
          "$edgeplane" deploy --dry-run
      - name: Attach it to a release
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" edgeplane-*.tgz --generate-notes --verify-tag
