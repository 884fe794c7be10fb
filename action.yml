name: Edgeplane
description: Digest this commit into a code graph, publish it, and report what a pull request affects
branding:
  icon: share-2
  color: orange

inputs:
  store:
    description: Where to publish, as a publisher's URL, s3://BUCKET/PREFIX or a folder. Without it, nothing is published
  endpoint:
    description: The S3 endpoint; for R2, https://ACCOUNT_ID.r2.cloudflarestorage.com. Default, AWS_ENDPOINT_URL
  region:
    description: The bucket's region, for Amazon S3. Default, AWS_REGION
  access-key-id:
    description: The key of the bucket. Default, AWS_ACCESS_KEY_ID
  secret-access-key:
    description: Its secret. Default, AWS_SECRET_ACCESS_KEY
  plane:
    description: The plane's name. Default, the one that the publisher gives, else the repository's
  path:
    description: The folder that the repository was checked out into
    default: .
  ops:
    description: Rendered or listed manifests, one [ENV=]FILE a line
  attach:
    description: The planes of the same store that this one reads, one a line. It adds to those that it has
  history-text:
    description: How much text of past versions to store, as a size, all or 0
    default: 64MB
  fetch-history:
    description: Whether to fetch the history that a shallow or filtered checkout lacks
    default: "true"
  keep:
    description: How many recent snapshots the prune after a push to the default branch leaves; all for no prune. A publisher never prunes
    default: "10"
  comment:
    description: Whether to keep a pull request's report in a comment. That needs the permission pull-requests write
    default: "true"
  across:
    description: Whether the report covers attached repositories. Default, true unless this repository is public
  github-token:
    description: The token that fetches history and writes the comment
    default: ${{ github.token }}

outputs:
  plane:
    description: The plane's name
    value: ${{ steps.run.outputs.plane }}
  commit:
    description: The commit that was digested
    value: ${{ steps.run.outputs.commit }}
  ref:
    description: The ref that reaches it, such as main, v1.2.0 or pull/12
    value: ${{ steps.run.outputs.ref }}
  published:
    description: true if the snapshot is in the store
    value: ${{ steps.run.outputs.published }}
  local-store:
    description: A folder that holds the snapshot, for later steps to ask
    value: ${{ steps.run.outputs.local-store }}
  report:
    description: The file of a pull request's Markdown report
    value: ${{ steps.run.outputs.report }}
  cli:
    description: The edgeplane program, for later steps to run with node
    value: ${{ steps.paths.outputs.build }}/bin/edgeplane.js

# No expression stands in a script: names and titles reach the program through the environment and the event's file.
# The shell is sh, since a job's container may have no bash.
runs:
  using: composite
  steps:
    - id: node
      name: Look for Node
      shell: sh
      run: if command -v node; then echo found=true >> "$GITHUB_OUTPUT"; fi

    - name: Install Node, where a container has none
      if: steps.node.outputs.found != 'true'
      uses: actions/setup-node@820762786026740c76f36085b0efc47a31fe5020 # v7.0.0
      with:
        node-version: 24
        package-manager-cache: false

    - id: paths
      name: Name the build
      shell: sh
      env:
        INPUT_PATH: ${{ inputs.path }}
        INPUT_PLANE: ${{ inputs.plane }}
      run: node "$GITHUB_ACTION_PATH/scripts/action.js" paths

    - id: restored
      name: Restore the build
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.paths.outputs.build }}
        key: ${{ steps.paths.outputs.build-key }}

    - name: Build
      shell: sh
      run: node "$GITHUB_ACTION_PATH/scripts/action.js" build

    - name: Save the build
      if: steps.restored.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.paths.outputs.build }}
        key: ${{ steps.paths.outputs.build-key }}

    - id: facts
      name: Restore the facts cache
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.paths.outputs.facts }}
        key: ${{ steps.paths.outputs.facts-key }}-${{ github.sha }}
        restore-keys: ${{ steps.paths.outputs.facts-key }}-

    - id: run
      name: Digest and publish
      shell: sh
      env:
        EDGEPLANE_BUILD: ${{ steps.paths.outputs.build }}
        INPUT_CACHE: ${{ steps.paths.outputs.facts }}
        INPUT_STORE: ${{ inputs.store }}
        INPUT_ENDPOINT: ${{ inputs.endpoint }}
        INPUT_REGION: ${{ inputs.region }}
        INPUT_ACCESS_KEY_ID: ${{ inputs.access-key-id }}
        INPUT_SECRET_ACCESS_KEY: ${{ inputs.secret-access-key }}
        INPUT_PLANE: ${{ inputs.plane }}
        INPUT_PATH: ${{ inputs.path }}
        INPUT_OPS: ${{ inputs.ops }}
        INPUT_ATTACH: ${{ inputs.attach }}
        INPUT_HISTORY_TEXT: ${{ inputs.history-text }}
        INPUT_FETCH_HISTORY: ${{ inputs.fetch-history }}
        INPUT_KEEP: ${{ inputs.keep }}
        INPUT_COMMENT: ${{ inputs.comment }}
        INPUT_ACROSS: ${{ inputs.across }}
        INPUT_GITHUB_TOKEN: ${{ inputs.github-token }}
      run: node "$EDGEPLANE_BUILD/dist/action.js"

    - name: Save the facts cache
      if: steps.facts.outputs.cache-hit != 'true' && steps.run.outputs.commit != ''
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ steps.paths.outputs.facts }}
        key: ${{ steps.paths.outputs.facts-key }}-${{ github.sha }}
