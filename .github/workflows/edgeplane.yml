name: Edgeplane

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
    types: [opened, synchronize, reopened, closed]

permissions:
  contents: read
  pull-requests: write

jobs:
  publish:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@3d3c42e5aac5ba805825da76410c181273ba90b1 # v7.0.1
      # Until these variables are set, it digests and reports, and publishes nothing.
      - uses: ./
        with:
          store: ${{ vars.EDGEPLANE_STORE }}
          endpoint: ${{ vars.EDGEPLANE_ENDPOINT }}
          access-key-id: ${{ secrets.EDGEPLANE_ACCESS_KEY_ID }}
          secret-access-key: ${{ secrets.EDGEPLANE_SECRET_ACCESS_KEY }}
