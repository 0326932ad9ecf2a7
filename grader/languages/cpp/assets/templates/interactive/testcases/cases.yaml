# An input is for the interactor alone: N and the secret.
format: 1
groups:
  - name: samples
    points: 18
    cases:
      - {name: eight-of-ten, input: "10 8"}

  - name: large
    points: 77
    hidden: true
    scoring: all # All or nothing; the default is an equal share for each case.
    needs: [samples]
    hint: How many numbers can one guess rule out?
    cases:
      - {name: lowest, input: "1000000000 1"}
      - {name: highest, input: "1000000000 1000000000"}
      - {name: random, generate: large, count: 5}

  # These two run other groups' cases under a memory checker. A handout has only the first.
  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [large]
    hint: Is every index inside its array?
    memory: {groups: [large], leaks: ignore}
