format: 1
groups:
  - name: samples
    points: 3
    hint: >-
      Follow the queue on paper. Line i tells when vertex i is visited, not which vertex comes i-th.
    cases:
      - {name: from-vertex-two, input: "6 4 2\n2 3\n2 6\n3 4\n4 5", expected: "0\n1\n2\n4\n5\n3"}

  - name: order-sample
    points: 5
    needs: [samples]
    hint: The edges come in any order. In which order does a vertex meet its neighbours?
    cases:
      - {name: from-vertex-one, input: "5 5 1\n1 4\n1 2\n2 3\n2 4\n3 4", expected: "1\n2\n4\n3\n0"}

  - name: order
    points: 20
    hidden: true
    scoring: all
    needs: [samples]
    hint: Which waiting vertex goes next, and in which order does each vertex meet its neighbours?
    cases:
      - {name: edges-out-of-order, input: "5 2 1\n1 3\n1 2", expected: "1\n2\n3\n0\n0"}
      - {name: oldest-first, input: "6 5 1\n1 2\n1 5\n2 3\n5 6\n3 4", expected: "1\n2\n4\n6\n3\n5"}
      - {name: level-is-not-sorted, input: "5 4 1\n1 2\n1 3\n2 5\n3 4", expected: "1\n2\n3\n5\n4"}
      - name: two-digit-numbers
        input: "11 3 1\n1 10\n1 2\n1 11"
        expected: "1\n2\n0\n0\n0\n0\n0\n0\n0\n3\n4"
      - {name: random, generate: ascending, count: 3}

  - name: reach
    points: 22
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      An edge can be walked from either end. What do you print for a vertex that is never reached?
    cases:
      - {name: against-the-edge, input: "5 1 2\n1 2", expected: "2\n1\n0\n0\n0"}
      - {name: start-alone, input: "5 1 3\n1 2", expected: "0\n0\n1\n0\n0"}
      - {name: last-vertex-alone, input: "5 3 5\n1 2\n2 3\n3 4", expected: "0\n0\n0\n0\n1"}
      - {name: down-from-last, input: "5 4 5\n1 2\n2 3\n3 4\n4 5", expected: "5\n4\n3\n2\n1"}
      - {name: two-parts, input: "6 5 5\n1 2\n2 3\n1 3\n4 5\n5 6", expected: "0\n0\n0\n2\n1\n3"}
      - {name: random, generate: lone-path, count: 2}

  - name: shapes
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: Many edges can lead to the same vertex. How many times can it enter your queue?
    cases:
      - {name: tree, generate: tree}
      - {name: grid, generate: grid}
      - {name: complete, generate: complete}
      - {name: met-twice, input: "5 5 1\n1 2\n1 3\n2 4\n3 4\n4 5", expected: "1\n2\n3\n4\n5"}
      - name: smallest-complete
        input: "5 10 1\n1 2\n1 3\n1 4\n1 5\n4 5\n3 5\n3 4\n2 5\n2 4\n2 3"
        expected: "1\n2\n3\n4\n5"

  - name: limits
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: N can be 100,000. How much do you store, and how much do you scan for each vertex?
    cases:
      - {name: last-vertex-unreached, input: "100000 1 1\n99999 100000"}
      - {name: path, generate: path}
      - {name: star, generate: star}
      - {name: largest, generate: largest}
      - {name: half-reached, generate: half-reached}
      - {name: one-edge, input: "100000 1 1\n1 100000"}
      - {name: last-vertex-alone, input: "100000 1 100000\n1 2"}
      - {name: unreached-star, generate: unreached-star}

  - name: mixed
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Are the neighbours of every vertex in order, whichever end of an edge it is at, and however
      large the graph is?
    cases:
      - {name: last-vertex-branches, input: "5 4 1\n1 5\n4 5\n2 5\n3 5", expected: "1\n3\n4\n5\n2"}
      - {name: back-to-start, input: "5 5 3\n1 2\n2 3\n3 4\n4 5\n1 5", expected: "4\n2\n1\n3\n5"}
      - {name: small, generate: small, count: 2}
      - {name: medium, generate: medium, count: 3}
      - {name: split, generate: split, count: 2}
      - name: smallest-complete
        input: "5 10 4\n4 5\n3 5\n3 4\n2 5\n2 4\n2 3\n1 5\n1 4\n1 3\n1 2"
        expected: "2\n3\n4\n1\n5"
      - {name: one-edge, input: "100000 1 100000\n1 100000"}
      - {name: shuffled-tree, generate: shuffled-tree}
      - {name: shuffled-grid, generate: shuffled-grid}
      - {name: shuffled-complete, generate: shuffled-complete}
      - {name: shuffled-path, generate: shuffled-path}
      - {name: shuffled-star, generate: shuffled-star}
      - {name: shuffled-largest, generate: shuffled-largest}
      - {name: shuffled-half-reached, generate: shuffled-half-reached}

  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [reach]
    hint: >-
      The vertices run from 1 to N. Does every table have room for N? Do you use a reference to an
      item that has left the queue?
    memory: {groups: [reach], leaks: ignore}
