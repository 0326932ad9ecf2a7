# An input is for the interactor alone: N and the secret.
format: 1
groups:
  - name: samples
    points: 20
    cases:
      - {name: eight-of-ten, input: "10 8"}

  - name: large
    points: 80
    hidden: true
    scoring: all # All or nothing; the default is an equal share for each case.
    needs: [samples]
    hint: How many numbers can one guess rule out?
    cases:
      - {name: lowest, input: "1000000000 1"}
      - {name: highest, input: "1000000000 1000000000"}
      - {name: random, generate: large, count: 5}
