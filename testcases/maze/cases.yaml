format: 1
groups:
  - name: samples
    points: 3
    hint: The digits of a row have no spaces between them. Are you counting steps, or cells?
    cases:
      - {name: no-walls, input: "2 3\n111\n111", expected: "4"}
      - {name: staircase, input: "3 4\n1100\n0110\n0011", expected: "6"}

  - name: directions-sample
    points: 5
    needs: [samples]
    hint: Follow the way on paper. In which directions does it lead?
    cases:
      - {name: down-up-down, input: "4 6\n101111\n101010\n101011\n111011", expected: "15"}

  - name: directions
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: The shortest way may lead away from the goal for a while. Can your search follow it?
    cases:
      - {name: up, input: "5 5\n10111\n10101\n11101\n00001\n00001", expected: "13"}
      - {name: left, input: "5 5\n11100\n00100\n11100\n10000\n11111", expected: "13"}
      - name: hook
        input: |
          6 7
          1111111
          0000001
          0111001
          0101111
          0100000
          0111111
        expected: "24"
      - name: spiral
        input: |
          6 7
          1000000
          1011111
          1010001
          1011101
          1000101
          1111101
        expected: "24"
      - {name: no-diagonals, input: "5 4\n1111\n0001\n0111\n0100\n0111", expected: "12"}
      - {name: rows-do-not-wrap, input: "5 3\n111\n001\n111\n100\n111", expected: "11"}
      - {name: columns-do-not-wrap, input: "3 5\n10111\n10101\n11101", expected: "11"}

  - name: choices
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      When several ways lead to a cell, is the first that your search finds always the shortest?
    cases:
      - name: short-way-down
        input: |
          7 5
          11111
          10001
          10111
          10100
          10111
          10001
          11111
        expected: "11"
      - name: short-way-right
        input: |
          5 7
          1111111
          1000001
          1011101
          1010101
          1110111
        expected: "11"
      - name: short-way-through-the-middle
        input: |
          5 5
          11111
          11001
          11111
          10110
          11111
        expected: "9"
      - {name: room, input: "5 5\n11111\n11111\n11111\n11111\n11111", expected: "9"}
      - name: dead-end-beside-the-goal
        input: |
          5 5
          11111
          10001
          10111
          10000
          11111
        expected: "9"
      - {name: random, generate: straight-on, count: 4}
      # Heading for the goal first reaches some cell by a detour, and must not close it.
      - {name: detour-looks-nearer, input: "3 5\n11111\n11101\n00011", expected: "7"}
      - {name: detour-looks-nearer-downwards, input: "5 3\n110\n110\n110\n101\n111", expected: "7"}

  - name: edges
    points: 12
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Try the smallest, the narrowest and the largest mazes. What does your program look at from a
      cell on the border?
    cases:
      - {name: top-right-corner, input: "2 2\n11\n01", expected: "3"}
      - {name: bottom-left-corner, input: "2 2\n10\n11", expected: "3"}
      - {name: smallest-room, input: "2 2\n11\n11", expected: "3"}
      - {name: wide, generate: wide}
      - {name: tall, generate: tall}
      - {name: no-way-round-the-side, input: "3 5\n11111\n10001\n00001", expected: "7"}
      - {name: no-way-round-the-top, input: "5 3\n110\n100\n100\n100\n111", expected: "7"}
      - {name: largest, generate: largest}

  - name: long-ways
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: How long can the shortest way through 100 by 100 cells be?
    cases:
      - {name: zigzag, generate: zigzag}
      - {name: corridors, generate: corridors, count: 2}

  - name: large
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: Where many ways are equally short, how many times can one cell join your queue?
    cases:
      - {name: diamonds, generate: diamonds}

  - name: mixed
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Try the largest mazes, with long ways, many loops or no walls. Is your way the shortest, and
      does each cell join the queue only once?
    cases:
      - {name: medium, generate: medium, count: 4}
      - {name: loops, generate: loops, count: 3}
      - {name: no-walls, generate: no-walls}
      - {name: wide-winding, generate: wide-winding}
      - {name: tall-winding, generate: tall-winding}
      - {name: largest-winding, generate: largest-winding, count: 2}
      - {name: largest-loops, generate: largest-loops, count: 3}
      - {name: largest-no-walls, generate: largest-no-walls}
      - {name: largest-zigzag, generate: largest-zigzag}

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
