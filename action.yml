name: kdrift-lint
description: Find the Kubernetes drift that a restart would turn into an outage, and annotate the lines to edit.
branding: {icon: anchor, color: blue}

inputs:
  paths:
    description: Paths to check, one a line. By default, the working directory.
    default: ""
  environments:
    description: Environments to check, one a line. By default, all.
    default: ""
  base:
    description: Report only what is new since this Git ref. "auto" is a pull request's base, and "none" reports everything.
    default: auto
  fail-on:
    description: The least severity that fails the step, one of error, warning, info and never.
    default: error
  vendor:
    description: Whether to download remote charts and bases first.
    default: "true"
  diff:
    description: Whether to add to the job summary what changed since the base.
    default: "false"
  args:
    description: More flags that all commands share, one a line, such as --skip-remote or --config=ci/kdrift.yaml.
    default: ""
  working-directory:
    description: The directory to run in.
    default: .
  binary:
    description: A kdrift-lint to run. By default it is built from this action's own source, and cached.
    default: ""

outputs:
  exit-code:
    description: The exit code of the check.
    value: ${{ steps.check.outputs.exit-code }}
  reports:
    description: The directory that holds report.sarif, report.html, report.md and report.json.
    value: ${{ steps.check.outputs.reports }}

runs:
  using: composite
  steps:
    - name: Name the caches
      id: keys
      shell: bash
      env:
        KDRIFT_PATHS: ${{ inputs.paths }}
        KDRIFT_ENVIRONMENTS: ${{ inputs.environments }}
        KDRIFT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" keys

    - name: Restore the binary
      id: binary
      if: inputs.binary == ''
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/kdrift-lint/bin
        key: ${{ steps.keys.outputs.binary }}

    - name: Set up Go
      if: inputs.binary == '' && steps.binary.outputs.cache-hit != 'true'
      uses: actions/setup-go@4a3601121dd01d1626a1e23e37211e3254c1c06c # v6.4.0
      with:
        go-version-file: ${{ github.action_path }}/go.mod
        cache: false

    - name: Build the binary
      if: inputs.binary == '' && steps.binary.outputs.cache-hit != 'true'
      shell: bash
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" build

    - name: Save the binary
      if: inputs.binary == '' && steps.binary.outputs.cache-hit != 'true'
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/kdrift-lint/bin
        key: ${{ steps.keys.outputs.binary }}

    - name: Restore the render cache and the vendor store
      uses: actions/cache/restore@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/kdrift-lint/cache
        key: ${{ steps.keys.outputs.cache }}${{ github.sha }}
        restore-keys: ${{ steps.keys.outputs.cache }}

    - name: Check
      id: check
      shell: bash
      env:
        KDRIFT_PATHS: ${{ inputs.paths }}
        KDRIFT_ENVIRONMENTS: ${{ inputs.environments }}
        KDRIFT_BASE: ${{ inputs.base }}
        KDRIFT_FAIL_ON: ${{ inputs.fail-on }}
        KDRIFT_VENDOR: ${{ inputs.vendor }}
        KDRIFT_DIFF: ${{ inputs.diff }}
        KDRIFT_ARGS: ${{ inputs.args }}
        KDRIFT_WORKING_DIRECTORY: ${{ inputs.working-directory }}
        KDRIFT_BINARY: ${{ inputs.binary }}
      run: bash "$GITHUB_ACTION_PATH/scripts/action.sh" check

    # A check that fails is the one that will be run again.
    - name: Save the render cache and the vendor store
      if: ${{ !cancelled() && steps.check.outputs.exit-code != '' }}
      uses: actions/cache/save@27d5ce7f107fe9357f9df03efb73ab90386fccae # v5.0.5
      with:
        path: ${{ runner.temp }}/kdrift-lint/cache
        key: ${{ steps.keys.outputs.cache }}${{ github.sha }}
