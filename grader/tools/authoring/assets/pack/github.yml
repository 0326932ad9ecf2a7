name: Grade
on: [push, workflow_dispatch]
permissions:
  contents: read
jobs:
  grade:
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - name: Install g++ and what the tests need
        run: sh .grader/install-compiler
      - name: Grade the public cases
        run: sh .grader/grader check assignment.yaml . --format github@OPTIONS@
