format: 1
groups:
  - name: samples
    points: 8
    cases:
      - {name: three-numbers, args: [[1, 2, 4]], expected: 7}

  - name: small
    points: 37
    hidden: true
    scoring: all # All or nothing; the default is an equal share for each case.
    needs: [samples]
    hint: Try a list of one number.
    cases:
      - {name: smallest, args: [[0]], expected: 0}
      # `generate` names a kind in generator.cpp. Without `expected`, the reference answers.
      - {name: random, generate: small, count: 5}

  - name: large
    points: 50
    hidden: true
    scoring: all
    needs: [samples]
    hint: Each number fits in an int. Does everything that you compute?
    cases:
      - {name: largest-number, args: [[1000000000]], expected: 1000000000}
      - {name: random, generate: large, count: 2}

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
    needs: [small]
    hint: Is every index inside its array?
    memory: {groups: [small], leaks: ignore}
