# Copy this to .github/workflows/. See "On a pull request" in docs/authoring.md.
name: Package
on: pull_request
permissions: {contents: read, pull-requests: write}
jobs:
  plan:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with: {path: new, submodules: true}
      - uses: actions/checkout@v6
        with: {path: old, submodules: true, ref: "${{ github.base_ref }}"}
      - run: pipx install "$SEEDER"
        env: {SEEDER: "${{ vars.SEEDER }}"}
      - name: Plan
        run: |
          GITHUB_WORKSPACE=new seeder validate new/package --strict --format github
          if seeder validate old/package > /dev/null; then
            seeder plan new/package --against old/package --format markdown
          else
            echo "This package is valid. The base branch has no valid one to compare."
          fi > plan.md
          cat plan.md >> "$GITHUB_STEP_SUMMARY"
      - name: Comment # not allowed from a fork
        if: github.event.pull_request.head.repo.full_name == github.repository
        run: |
          { echo "$MARKER"; cat plan.md; } > comment.md
          gh api "$COMMENTS" --paginate --jq '.[]
            | select(.user.type == "Bot" and (.body | startswith(env.MARKER))) | .url' > own
          if [ -s own ]; then
            gh api --silent -X PATCH "$(tail -n 1 own)" -F body=@comment.md
          else
            gh api --silent "$COMMENTS" -F body=@comment.md
          fi
        env:
          GH_TOKEN: ${{ github.token }}
          COMMENTS: ${{ github.event.pull_request.comments_url }}
          MARKER: <!-- seeder plan package -->
      - name: Lint
        run: GITHUB_WORKSPACE=new seeder lint new/package --format github
