format: 1
groups:
  - name: samples
    points: 3
    hint: How do you store a whole board, and how do you know that you have met it before?
    cases:
      - {name: three-moves, input: "1 0 3\n4 2 5\n7 8 6", expected: "3"}

  - name: unsolvable-sample
    points: 5
    needs: [samples]
    hint: When is your search sure that there is no way, and what does it print then?
    cases:
      - {name: two-tiles-exchanged, input: "1 2 3\n4 5 6\n8 7 0", expected: "-1"}

  - name: near
    points: 17
    hidden: true
    scoring: all
    needs: [samples]
    hint: Try the boards that need the fewest moves of all.
    cases:
      - {name: solved, input: "1 2 3\n4 5 6\n7 8 0", expected: "0"}
      - {name: slide-left, input: "1 2 3\n4 5 6\n7 0 8", expected: "1"}
      - {name: slide-up, input: "1 2 3\n4 5 0\n7 8 6", expected: "1"}
      - {name: round-a-square, input: "1 2 3\n4 6 8\n7 5 0", expected: "4"}
      - {name: random, generate: near, count: 2}

  - name: edges
    points: 30
    hidden: true
    scoring: all
    needs: [samples]
    hint: Put the blank in each of the nine cells. Which tiles can really slide into it?
    cases:
      - {name: no-wrap-shortcut, input: "1 2 3\n4 5 7\n0 8 6", expected: "10"}
      - {name: no-wrap-at-first-row-end, input: "4 1 0\n2 5 3\n7 8 6", expected: "8"}
      - {name: no-wrap-at-second-row-start, input: "1 3 5\n0 2 6\n4 7 8", expected: "9"}
      - {name: no-wrap-at-second-row-end, input: "1 2 3\n7 4 0\n5 8 6", expected: "7"}
      - {name: no-wrap-at-third-row-start, input: "2 3 6\n1 5 4\n0 7 8", expected: "10"}
      - {name: blank-top-left, input: "0 8 2\n5 1 3\n4 7 6", expected: "12"}
      - {name: blank-top, input: "1 0 5\n8 3 2\n4 7 6", expected: "11"}
      - {name: blank-top-right, input: "5 8 0\n1 3 2\n4 7 6", expected: "12"}
      - {name: blank-left, input: "5 8 2\n0 1 3\n4 7 6", expected: "11"}
      - {name: blank-centre, input: "5 2 3\n1 0 8\n4 7 6", expected: "12"}
      - {name: blank-right, input: "5 8 2\n1 3 0\n4 7 6", expected: "11"}
      - {name: blank-bottom-left, input: "5 8 2\n1 7 3\n0 4 6", expected: "12"}
      - {name: blank-bottom, input: "5 8 2\n1 7 3\n4 0 6", expected: "11"}
      - {name: blank-bottom-right, input: "5 8 2\n1 7 3\n4 6 0", expected: "12"}
      - {name: random, generate: far, count: 3}
      - {name: fairly-near, generate: fairly-near, count: 2}

  - name: far
    points: 20
    hidden: true
    scoring: all
    needs: [samples]
    hint: Some boards need many moves. Does your search stop early, or store more than it needs?
    cases:
      # A move that wraps across rows shortens none of these.
      - {name: twenty, input: "7 5 3\n1 0 8\n2 6 4", expected: "20"}
      - {name: twenty-five, input: "3 7 6\n8 5 2\n4 0 1", expected: "25"}
      - {name: twenty-eight, input: "8 6 0\n7 5 3\n4 2 1", expected: "28"}

  - name: farthest
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: How many moves can a board need? Are all the moves that you make allowed?
    cases:
      # The only two boards that need 31 moves; none needs more.
      - {name: farthest, input: "8 6 7\n2 5 4\n3 0 1", expected: "31"}
      - {name: other-farthest, input: "6 4 7\n8 5 0\n3 2 1", expected: "31"}

  - name: unsolvable
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: When is your search sure that there is no way, and how much has it stored by then?
    cases:
      # Few cases, since each costs a search of the whole space.
      - {name: blank-first, input: "0 2 1\n3 4 5\n6 7 8", expected: "-1"}
      - {name: blank-centre, input: "1 2 3\n8 0 4\n7 6 5", expected: "-1"}
      - {name: random, generate: unsolvable}

  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [near]
    hint: >-
      Do you check that a cell is on the board before you look at it? Do you use a reference to an
      item that has left the queue?
    memory: {groups: [near], leaks: ignore}
