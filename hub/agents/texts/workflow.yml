name: @NAME@

on:
  pull_request:
  push:
    branches: [@TRUNK@]

permissions:
  contents: read

env:
  # Where hub is installed from. `hub install github --from URL` changes it.
  HUB_SOURCE: @SOURCE@

defaults:
  run:
    shell: bash

# hub only advises, so every step continues on an error and no job fails.
jobs:
  review:
    if: github.event_name == 'pull_request'
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v5
        continue-on-error: true
        with:
          fetch-depth: 0
          persist-credentials: false

      - name: Install hub
        id: install
        continue-on-error: true
        timeout-minutes: 5
        run: pipx install "project-brain-hub @ $HUB_SOURCE"

      - name: Review the changes
        id: review
        if: steps.install.outcome == 'success'
        continue-on-error: true
        timeout-minutes: 5
        working-directory: @FOLDER@
        run: |
          project-brain-hub review --base "origin/$GITHUB_BASE_REF" --format github
          project-brain-hub review --base "origin/$GITHUB_BASE_REF" --format markdown >> "$GITHUB_STEP_SUMMARY"

      - name: List lint's errors
        if: steps.install.outcome == 'success'
        continue-on-error: true
        timeout-minutes: 5
        working-directory: @FOLDER@
        run: |
          report=$(project-brain-hub lint --format github 2>&1 | grep -v '^::warning') || true
          echo "$report"
          printf '\n### hub lint\n\n' >> "$GITHUB_STEP_SUMMARY"
          # Each annotation becomes `file:line: rule: message`, indented as a block of plain text.
          sed -E 's/^::error file=([^,]*),line=([0-9]+),title=([^:]*)::/\1:\2: \3: /; s/%25/%/g; s/^/    /' \
            <<< "$report" >> "$GITHUB_STEP_SUMMARY"

      - name: Say that there is no review
        if: steps.review.outcome != 'success'
        continue-on-error: true
        run: |
          problem="hub could not review this pull request. The log of this job says why."
          echo "::warning::$problem"
          printf '\n%s\n' "$problem" >> "$GITHUB_STEP_SUMMARY"

  refresh:
    # A commit on a fork's trunk would set it apart from the repository that it follows.
    if: github.event_name == 'push' && !github.event.repository.fork
    runs-on: ubuntu-latest
    permissions:
      contents: write
    concurrency: ${{ github.workflow }}-refresh
    steps:
      - uses: actions/checkout@v5
        continue-on-error: true
        with:
          # The trunk as it is now, which may be past the push that started this run.
          ref: ${{ github.ref }}
          fetch-depth: 0

      - name: Install hub
        id: install
        continue-on-error: true
        timeout-minutes: 5
        run: pipx install "project-brain-hub @ $HUB_SOURCE"

      - name: Fold in what branches recorded
        id: refresh
        if: steps.install.outcome == 'success'
        continue-on-error: true
        timeout-minutes: 5
        working-directory: @FOLDER@
        run: |
          project-brain-hub refresh --as-trunk
          git add --all .
          if git diff --cached --quiet; then exit 0; fi
          git -c user.name='github-actions[bot]' \
            -c user.email='41898282+github-actions[bot]@users.noreply.github.com' \
            commit --quiet --message "Refresh the hub's views"
          git push origin "HEAD:$GITHUB_REF" || echo "::notice::The refresh was not pushed:" \
            "$GITHUB_REF_NAME is protected, or has moved on. Nothing is lost, and hub still shows" \
            "what is pending. To update the files, run 'hub refresh --as-trunk' in a pull request."

      - name: Say that there is no refresh
        if: steps.refresh.outcome != 'success'
        continue-on-error: true
        run: echo "::warning::hub could not refresh its views. The log of this job says why."
