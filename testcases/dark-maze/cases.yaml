# An input is for the interactor alone: "N M R C Q", the rows of the maze, and the right answer.
format: 1
groups:
  - name: samples
    points: 8
    hint: Count the steps and not the cells, and flush after every line.
    cases:
      - {name: round-the-wall, input: "2 3 1 1 6\n.#.\n..E\n3"}
      - {name: two-exits, input: "3 4 2 2 40\n.#..\n#..E\nE###\n2"}

  - name: unreachable-sample
    points: 5
    needs: [samples]
    hint: What do you print when walls shut you in?
    cases:
      - {name: no-way, input: "2 3 1 1 20\n.#E\n.#.\n-1"}

  - name: edges
    points: 7
    hidden: true
    scoring: all
    needs: [samples]
    hint: Try the smallest and the narrowest mazes, and a start on each side. Do you stay on the grid?
    cases:
      - {name: next-door, input: "1 2 1 1 20\n.E\n1"}
      - {name: leftwards, input: "1 4 1 4 20\nE...\n3"}
      - {name: upwards, input: "4 1 4 1 20\nE\n.\n.\n.\n3"}
      - {name: downwards, input: "3 1 1 1 20\n.\n.\nE\n2"}
      - {name: row-before-column, input: "3 3 1 3 40\n...\n...\n.E.\n3"}

  - name: nearest
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: Is the first exit that you come upon the nearest, and did you come the shortest way?
    cases:
      - {name: nearer-on-the-left, input: "1 7 1 3 40\nE.....E\n2"}
      - {name: nearer-on-the-right, input: "1 7 1 5 40\nE.....E\n2"}
      - {name: close-but-walled, input: "3 6 1 3 90\nE#...E\n.#.###\n...###\n3"}
      - {name: random, generate: generous, count: 5}

  - name: unreachable
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: There may be no exit, or none on your side of the walls. Steps are never diagonal.
    cases:
      - {name: one-cell, input: "1 1 1 1 1\n.\n-1"}
      - {name: no-exit, input: "2 2 2 2 20\n..\n..\n-1"}
      - {name: no-diagonals, input: "2 2 1 1 20\n.#\n#E\n-1"}
      - {name: sealed, generate: sealed}

  - name: budget
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Here Q has little to spare. Do you ask about a wall twice, or go on asking once you know the
      answer?
    cases:
      - {name: open-field, generate: open-field, count: 2}
      - {name: rubble, generate: rubble, count: 3}
      - {name: far-corner, generate: far-corner}

  - name: long-ways
    points: 10
    hidden: true
    scoring: all
    needs: [samples]
    hint: A corridor may wind for thousands of steps, with a wall on either side of each.
    cases:
      - {name: winding, generate: winding}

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
    hint: Do you check that a cell is on the grid before you look it up?
    memory: {groups: [edges], leaks: ignore}
