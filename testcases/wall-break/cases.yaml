format: 1
groups:
  - name: samples
    points: 3
    hint: Here 0 is open and 1 is a wall. Both ends count, and so does the wall that you break.
    cases:
      - {name: only-way, input: "6 4\n0100\n1110\n1000\n0000\n0111\n0000", expected: "15"}
      - {name: short-cut, input: "3 5\n01000\n01010\n00010", expected: "7"}

  - name: unreachable-sample
    points: 5
    needs: [samples]
    hint: What do you print when one broken wall is not enough?
    cases:
      - {name: no-way, input: "3 3\n011\n111\n110", expected: "-1"}

  - name: edges
    points: 7
    hidden: true
    scoring: all
    needs: [samples]
    hint: Try the smallest and the narrowest grids. Does a wall have to be broken?
    cases:
      - {name: one-cell, input: "1 1\n0", expected: "1"}
      - {name: two-cells, input: "1 2\n00", expected: "2"}
      - {name: no-walls, input: "2 2\n00\n00", expected: "3"}
      - {name: both-ways-walled, input: "2 2\n01\n10", expected: "3"}
      - {name: top-right-corner, input: "3 3\n001\n110\n110", expected: "5"}
      - {name: bottom-left-corner, input: "3 3\n011\n011\n100", expected: "5"}
      - {name: breaking-does-not-help, input: "4 4\n0000\n1110\n1110\n1110", expected: "7"}
      - {name: row, generate: row}
      - {name: column, generate: column}
      # The search meets the far border before the goal, within the steps that are checked.
      - {name: wide, generate: wide}
      - {name: tall, generate: tall}

  - name: which-wall
    points: 30
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Two ways reach the same cell, and only one has used the hammer. Is the earlier one always
      better?
    cases:
      - {name: save-the-hammer, input: "2 5\n00101\n10010", expected: "6"}
      - {name: save-it-going-down, input: "5 2\n01\n00\n10\n01\n10", expected: "6"}
      - {name: long-way-round, input: "3 7\n0100011\n0101011\n0001010", expected: "13"}
      - name: break-leftwards
        input: |
          7 5
          00000
          11110
          11110
          00100
          01111
          01111
          00000
        expected: "19"
      - name: break-upwards
        input: |
          5 7
          0110000
          0110110
          0111110
          0110110
          0000110
        expected: "19"
      - name: second-wall-saves-more
        input: |
          5 7
          0100010
          0101010
          0001010
          1111010
          1111000
        expected: "11"
      - {name: winding, generate: small-winding, count: 2}
      - {name: random, generate: medium, count: 4}

  - name: unreachable
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: One wall may be broken on the whole way. What do you print when that is not enough?
    cases:
      - {name: thick-wall, input: "1 4\n0110", expected: "-1"}
      - {name: two-thin-walls, input: "2 5\n01010\n01010", expected: "-1"}
      - {name: no-diagonals, input: "3 3\n011\n101\n110", expected: "-1"}
      - {name: rows-do-not-wrap, input: "3 4\n0110\n0110\n0110", expected: "-1"}
      - {name: row, generate: blocked-row}
      - {name: column, generate: blocked-column}
      - {name: sealed, generate: sealed}

  - name: large
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      A million cells leave time for a few searches, not for one a wall. How many states can join
      your queue?
    cases:
      - {name: sparse, generate: sparse}
      - {name: dense, generate: dense}
      - {name: open-field, generate: open-field}
      - {name: two-fences, generate: two-fences}

  - name: long-ways
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: How long can the shortest way through 1,000 by 1,000 cells be?
    cases:
      - {name: zigzag, generate: zigzag}

  - name: mixed
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      On the largest grids too, the hammer may have to be saved, be of no use, or not be enough. Is
      your search still quick and right there?
    cases:
      - {name: medium-guarded, generate: medium-guarded, count: 2}
      - {name: large-guarded, generate: large-guarded}
      - {name: large-sealed, generate: large-sealed}
      - {name: wandering, generate: wandering}
      - {name: no-walls, generate: no-walls}
      - {name: only-walls, generate: only-walls}
      - {name: zigzag-open, generate: zigzag-open}
      - {name: zigzag-closed-once, generate: zigzag-closed-once}
      - {name: zigzag-closed-twice, generate: zigzag-closed-twice}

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
      Do you check that a cell is on the grid before you look at it? Do you use a reference to an
      item that has left the queue?
    memory: {groups: [edges], leaks: ignore}
