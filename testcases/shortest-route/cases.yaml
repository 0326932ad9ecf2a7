format: 1
groups:
  - name: samples
    points: 3
    hint: Print the number of towns, then the towns from S to T. Can you use each road both ways?
    cases:
      - {name: two-routes, input: "5 5 1 5\n1 2\n1 3\n2 4\n3 4\n4 5", expected: "4\n1 2 4 5"}
      - {name: loop-and-repeat, input: "3 4 3 1\n1 2\n2 2\n1 2\n2 3", expected: "3\n3 2 1"}

  - name: unreachable-sample
    points: 5
    needs: [samples]
    hint: What do you print when no route leads to T?
    cases:
      - {name: no-route, input: "4 2 1 4\n1 2\n3 4", expected: "-1"}

  - name: shortest
    points: 30
    hidden: true
    scoring: all
    needs: [samples]
    hint: A town can be reached from several others. Which of them should it remember?
    cases:
      - {name: one-road, input: "2 1 1 2\n1 2", expected: "2\n1 2"}
      - {name: direct-road-last, input: "3 3 1 3\n1 2\n2 3\n1 3", expected: "2\n1 3"}
      - {name: direct-road-first, input: "3 3 1 3\n1 3\n1 2\n2 3", expected: "2\n1 3"}
      - {name: detour-last, input: "5 5 1 5\n1 2\n2 5\n1 3\n3 4\n4 5", expected: "3\n1 2 5"}
      - {name: detour-first, input: "5 5 1 5\n1 2\n2 3\n3 5\n1 4\n4 5", expected: "3\n1 4 5"}
      - {name: through-town-one, input: "5 4 4 2\n1 5\n3 4\n2 5\n1 3", expected: "5\n4 3 1 5 2"}
      - {name: random, generate: detours, count: 4}
      # Searches from both ends that take turns town by town meet on the longer route.
      - name: ends-meet-early
        input: "8 10 1 8\n2 3\n6 8\n3 7\n3 2\n4 1\n6 3\n5 6\n2 4\n8 7\n2 7"
        expected: "5\n1 4 2 7 8"
      - {name: two-ways, generate: two-ways, count: 2}

  - name: unreachable
    points: 7
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Before you trace a route back from T, how do you know that the search got there? A town may
      have no road at all.
    cases:
      - {name: goal-without-roads, input: "4 3 1 4\n1 2\n2 3\n3 1", expected: "-1"}
      - {name: two-rings, input: "6 6 5 1\n1 2\n2 3\n3 1\n4 5\n5 6\n6 4", expected: "-1"}
      - {name: random, generate: islands, count: 2}
      - {name: no-roads, input: "2 0 1 2", expected: "-1"}
      - {name: start-without-roads, input: "3 1 3 1\n1 2", expected: "-1"}
      - {name: only-loops, input: "2 2 1 2\n1 1\n2 2", expected: "-1"}

  - name: special
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: Read the constraints again. What are the smallest and strangest inputs that they allow?
    cases:
      - {name: one-town-with-loop, input: "1 1 1 1\n1 1", expected: "1\n1"}
      - {name: same-town-on-ring, input: "3 3 2 2\n1 2\n2 3\n3 1", expected: "1\n2"}
      - {name: loops-at-both-ends, input: "2 4 2 1\n2 2\n1 1\n1 2\n2 1", expected: "2\n2 1"}

  - name: one-town
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: The smallest country has one town and no road. What is the route?
    cases:
      - {name: one-town, input: "1 0 1 1", expected: "1\n1"}

  - name: large
    points: 25
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      There can be 100,000 towns, all on the route. How much do you store for each town, and how
      often can it enter the queue?
    cases:
      - {name: longest-route, generate: line}
      - {name: from-last-town, input: "100000 1 100000 1\n1 100000", expected: "2\n100000 1"}
      - {name: to-last-town, input: "100000 1 1 100000\n100000 1", expected: "2\n1 100000"}
      - {name: diamonds, generate: diamonds}
      - {name: star, generate: star}
      - {name: repeats, generate: repeats}
      - {name: largest, generate: large}

  - name: mixed
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      The largest countries can have many routes, or none. Is your search still quick and right
      there?
    cases:
      - {name: most-towns-no-roads, input: "100000 0 99999 100000", expected: "-1"}
      - {name: large-detours, generate: large-detours}
      - {name: large-islands, generate: large-islands}

  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [unreachable]
    hint: The towns run from 1 to N, and some have no parent. Is every index inside its table?
    memory: {groups: [unreachable], leaks: ignore}
