format: 1
groups:
  - name: samples
    points: 3
    hint: Draw the dish after each second. X is the row and Y is the column, both from 1.
    cases:
      - {name: taken-early, input: "3 3\n1 0 2\n0 0 0\n3 0 0\n2 3 2", expected: "3"}
      - {name: not-yet, input: "3 3\n1 0 2\n0 0 0\n3 0 0\n1 2 2", expected: "0"}

  - name: ties-sample
    points: 5
    needs: [samples]
    hint: Two viruses reach the cell in the same second. Which one spreads first?
    cases:
      - {name: same-second, input: "3 5\n4 0 5\n0 0 0\n0 0 0\n2 2 2", expected: "4"}

  - name: seconds
    points: 20
    hidden: true
    scoring: all
    needs: [samples]
    hint: How does your search know that a second is over? What happens when S is 0?
    cases:
      - {name: no-time, input: "2 1\n1 0\n0 0\n0 1 2", expected: "0"}
      - {name: there-from-the-start, input: "2 2\n1 2\n0 0\n0 1 2", expected: "2"}
      - {name: one-step, input: "2 1\n1 0\n0 0\n1 1 2", expected: "1"}
      - {name: no-diagonals, input: "2 1\n1 0\n0 0\n1 2 2", expected: "0"}
      - {name: just-in-time, input: "3 2\n2 0 0\n0 0 0\n0 0 0\n4 3 3", expected: "2"}
      - {name: a-second-short, input: "3 2\n2 0 0\n0 0 0\n0 0 0\n3 3 3", expected: "0"}
      - {name: last-source-moves, input: "3 4\n1 0 0\n0 0 0\n0 0 4\n1 3 2", expected: "4"}

  - name: ties
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Several viruses can reach a cell in the same second, and a kind can start in several cells. In
      which order do they leave your queue?
    cases:
      - {name: lower-comes-later, input: "2 2\n2 0\n0 1\n1 1 2", expected: "1"}
      - {name: tie-after-two-seconds, input: "3 4\n4 0 3\n0 0 0\n1 0 2\n2 2 2", expected: "1"}
      - {name: nearer-beats-lower, input: "3 9\n1 0 0\n0 0 0\n0 0 9\n4 2 3", expected: "9"}
      - {name: never-replaced, input: "2 2\n1 2\n1 1\n3 1 2", expected: "2"}
      - {name: one-kind-twice, input: "3 2\n1 0 2\n0 0 0\n0 0 1\n1 1 2", expected: "1"}
      - {name: ring, generate: tie, count: 3}
      - {name: every-source-moves, input: "3 4\n1 0 2\n0 0 0\n3 0 4\n1 3 2", expected: "3"}
      - {name: second-source-of-a-kind, input: "3 2\n2 0 2\n0 0 0\n0 0 0\n1 2 3", expected: "2"}
      - {name: first-source-of-a-kind, input: "3 2\n2 0 2\n0 0 0\n0 0 0\n1 2 1", expected: "2"}
      - {name: wide-ring, generate: large-tie, count: 2}
      - {name: past-the-first-source, input: "3 2\n0 0 0\n0 0 0\n2 2 0\n2 1 2", expected: "2"}
      - {name: past-the-second-source, input: "3 2\n0 0 0\n0 0 0\n0 2 2\n2 1 2", expected: "2"}
      - {name: many-sources, generate: last-cell-free}

  - name: edges
    points: 7
    hidden: true
    scoring: all
    needs: [samples]
    hint: Try the smallest dish, an empty one, and each corner. Which of X and Y is the row?
    cases:
      - {name: empty-dish, input: "2 1\n0 0\n0 0\n3 1 1", expected: "0"}
      - {name: one-cell, input: "1 1\n1\n0 1 1", expected: "1"}
      - {name: one-empty-cell, input: "1 1\n0\n10000 1 1", expected: "0"}
      - {name: highest-kind, input: "2 1000\n0 0\n0 1000\n10000 1 1", expected: "1000"}
      - {name: top-right, input: "3 2\n0 1 0\n0 0 0\n0 2 0\n1 1 3", expected: "1"}
      - {name: bottom-left, input: "3 2\n0 0 0\n1 0 2\n0 0 0\n1 3 1", expected: "1"}
      - {name: no-wrap-rightwards, input: "3 1\n0 0 1\n0 0 0\n0 0 0\n1 2 1", expected: "0"}
      - {name: no-wrap-leftwards, input: "3 1\n0 0 0\n1 0 0\n0 0 0\n1 1 3", expected: "0"}
      - name: nothing-comes-from-outside
        input: |
          6 1
          1 0 0 0 0 0
          0 0 0 0 0 0
          0 0 0 0 0 0
          0 0 0 0 0 0
          0 0 0 0 0 0
          0 0 0 0 0 0
          4 3 6
        expected: "0"
      - {name: sterile, generate: sterile}

  - name: long-waits
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      S can be far more seconds than the dish needs to fill. Which cells can still infect another?
    cases:
      - {name: crowded, generate: crowded}
      - {name: sparse, generate: sparse}
      - {name: lone-source, generate: lone-source}
      - {name: full, generate: full}

  - name: large
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: How many seconds can a virus need to cross 200 by 200 cells?
    cases:
      - {name: just-in-time, generate: just-in-time}
      - {name: just-in-time-back, generate: just-in-time-back}
      - {name: a-second-short, generate: a-second-short}

  - name: mixed
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Try the largest dish with 1,000 kinds, and with many sources or none. Are ties still settled
      rightly, and in time?
    cases:
      - {name: few-scattered, generate: few-scattered}
      - {name: many-scattered, generate: many-scattered}
      - {name: largest-tie, generate: largest-tie, count: 2}
      - {name: sterile-long-wait, generate: sterile-long-wait}
      - {name: any-kind-in-time, generate: any-kind-in-time}
      - {name: any-kind-back, generate: any-kind-back}
      - {name: any-kind-short, generate: any-kind-short}

  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [edges]
    hint: >-
      Do you check that a cell is in the dish before you look at it? Do you use a reference to an
      item that has left the queue?
    memory: {groups: [edges], leaks: ignore}
