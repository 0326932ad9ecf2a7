format: 1
groups:
  - name: samples
    points: 8
    hint: >-
      Write the towns to the file that the second argument names. Can you use each road both ways?
    cases:
      - name: two-roads
        argv: [map.txt, route.txt, --from, farm, --to, dock]
        files: {map.txt: maps/sample.txt}
        expected_files: {route.txt: routes/two-roads.txt}
      - name: around-the-dock
        argv: [map.txt, route.txt, --avoid, dock, --to, mill, --from, zoo]
        files: {map.txt: maps/sample.txt}
        expected_files: {route.txt: routes/around-the-dock.txt}

  - name: tie-sample
    points: 5
    needs: [samples]
    hint: Of two shortest routes, which has the earlier town where they first differ?
    cases:
      - name: two-routes
        argv: [map.txt, route.txt, --from, mill, --to, farm]
        files: {map.txt: maps/sample.txt}
        expected_files: {route.txt: routes/two-routes.txt}

  - name: exit-code-samples
    points: 5
    needs: [samples]
    hint: What main returns is the exit code. Go through the table from its top.
    cases:
      - name: no-route
        argv: [map.txt, route.txt, --from, mill, --to, isle]
        files: {map.txt: maps/sample.txt}
        exit_code: 1
      - name: no-goal
        argv: [map.txt, route.txt, --from, mill]
        files: {map.txt: maps/sample.txt}
        exit_code: 2
      - name: unknown-goal
        argv: [map.txt, route.txt, --from, mill, --to, moon]
        files: {map.txt: maps/sample.txt}
        exit_code: 4

  - name: routes
    points: 12
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Use as few roads as possible, and the file names that you are given. What are the strangest
      maps that the statement allows?
    cases:
      - name: short-way-round
        argv: [map.txt, route.txt, --from, ash, --to, dale]
        files: {map.txt: maps/ring.txt}
        expected_files: {route.txt: routes/short-way-round.txt}
      - name: other-way-round
        argv: [map.txt, route.txt, --from, ash, --to, cove]
        files: {map.txt: maps/ring.txt}
        expected_files: {route.txt: routes/other-way-round.txt}
      - name: same-town
        argv: [map.txt, route.txt, --from, bay, --to, bay]
        files: {map.txt: maps/ring.txt}
        expected_files: {route.txt: routes/same-town.txt}
      - name: only-a-loop
        argv: [map.txt, route.txt, --from, z, --to, z]
        files: {map.txt: maps/loops.txt}
        expected_files: {route.txt: routes/only-a-loop.txt}
      - name: loops-and-repeats
        argv: [map.txt, route.txt, --from, ash, --to, abcdefghijklmnopqrst]
        files: {map.txt: maps/loops.txt}
        expected_files: {route.txt: routes/loops-and-repeats.txt}
      - name: cut-off
        argv: [map.txt, route.txt, --from, z, --to, ash]
        files: {map.txt: maps/loops.txt}
        exit_code: 1
      - name: spaces
        argv: [map.txt, route.txt, --from, ash, --to, cove]
        files: {map.txt: maps/spaces.txt}
        expected_files: {route.txt: routes/spaces.txt}
      - name: other-file-names
        argv: [roads, answer, --to, elm, --from, dale]
        files: {roads: maps/ring.txt}
        expected_files: {answer: routes/other-file-names.txt}
      - name: output-exists
        argv: [map.txt, route.txt, --from, cove, --to, bay]
        files: {map.txt: maps/ring.txt, route.txt: routes/short-way-round.txt}
        expected_files: {route.txt: routes/output-exists.txt}

  - name: ties
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      Compare shortest routes from the start, not from the goal. The order of the lines in the map
      must not matter.
    cases:
      - name: first-difference
        argv: [map.txt, route.txt, --from, home, --to, work]
        files: {map.txt: maps/crossed.txt}
        expected_files: {route.txt: routes/first-difference.txt}
      - name: way-back
        argv: [map.txt, route.txt, --from, work, --to, home]
        files: {map.txt: maps/crossed.txt}
        expected_files: {route.txt: routes/way-back.txt}
      - name: prefixes
        argv: [map.txt, route.txt, --from, home, --to, work]
        files: {map.txt: maps/prefixes.txt}
        expected_files: {route.txt: routes/prefixes.txt}
      - name: late-tie
        argv: [map.txt, route.txt, --from, home, --to, work]
        files: {map.txt: maps/late-tie.txt}
        expected_files: {route.txt: routes/late-tie.txt}

  - name: avoid
    points: 15
    hidden: true
    scoring: all
    needs: [samples]
    hint: There can be several towns to avoid, and one may be an end of the route.
    cases:
      - name: detour
        argv: [map.txt, route.txt, --from, home, --to, work, --avoid, ash]
        files: {map.txt: maps/three-ways.txt}
        expected_files: {route.txt: routes/detour.txt}
      - name: two-towns
        argv: [map.txt, route.txt, --avoid, cove, --from, home, --avoid, ash, --to, work]
        files: {map.txt: maps/three-ways.txt}
        expected_files: {route.txt: routes/two-towns.txt}
      - name: same-town-twice
        argv: [map.txt, route.txt, --from, home, --to, work, --avoid, fen, --avoid, fen]
        files: {map.txt: maps/three-ways.txt}
        expected_files: {route.txt: routes/same-town-twice.txt}
      - name: every-way
        argv: [map.txt, route.txt, --from, home, --to, work, --avoid, ash, --avoid, bay, --avoid, elm]
        files: {map.txt: maps/three-ways.txt}
        exit_code: 1
      - name: start
        argv: [map.txt, route.txt, --from, home, --to, work, --avoid, home]
        files: {map.txt: maps/three-ways.txt}
        exit_code: 1
      - name: goal
        argv: [map.txt, route.txt, --from, home, --to, work, --avoid, work]
        files: {map.txt: maps/three-ways.txt}
        exit_code: 1
      - name: only-town
        argv: [map.txt, route.txt, --from, ash, --to, ash, --avoid, ash]
        files: {map.txt: maps/three-ways.txt}
        exit_code: 1

  - name: command-line
    points: 10
    hidden: true
    scoring: all
    needs: [samples]
    hint: >-
      An argument may be missing, unknown or repeated. Check the whole command line before you open
      the map.
    cases:
      - name: no-arguments
        argv: []
        exit_code: 2
      - name: only-a-map
        argv: [map.txt]
        files: {map.txt: maps/ring.txt}
        exit_code: 2
      - name: no-options
        argv: [map.txt, route.txt]
        files: {map.txt: maps/ring.txt}
        exit_code: 2
      - name: no-start
        argv: [map.txt, route.txt, --to, bay, --avoid, elm]
        files: {map.txt: maps/ring.txt}
        exit_code: 2
      - name: option-without-town
        argv: [map.txt, route.txt, --from, ash, --to, bay, --avoid]
        files: {map.txt: maps/ring.txt}
        exit_code: 2
      - name: unknown-option
        argv: [map.txt, route.txt, --from, ash, --to, bay, --via, elm]
        files: {map.txt: maps/ring.txt}
        exit_code: 2
      - name: stray-word
        argv: [map.txt, route.txt, --from, ash, --to, bay, elm]
        files: {map.txt: maps/ring.txt}
        exit_code: 2
      - name: two-starts
        argv: [map.txt, route.txt, --from, ash, --to, bay, --from, elm]
        files: {map.txt: maps/ring.txt}
        exit_code: 2
      - name: same-goal-twice
        argv: [map.txt, route.txt, --from, ash, --to, bay, --to, bay]
        files: {map.txt: maps/ring.txt}
        exit_code: 2
      - name: before-the-map
        argv: [map.txt, route.txt, --from, ash]
        exit_code: 2

  - name: bad-map
    points: 10
    hidden: true
    scoring: all
    needs: [samples]
    hint: Count the names on each line, to the end of the file, before you look for any town.
    cases:
      - name: no-file
        argv: [map.txt, route.txt, --from, ash, --to, bay]
        exit_code: 3
      - name: one-name
        argv: [map.txt, route.txt, --from, ash, --to, bay]
        files: {map.txt: maps/one-name.txt}
        exit_code: 3
      - name: three-names
        argv: [map.txt, route.txt, --from, ash, --to, bay]
        files: {map.txt: maps/three-names.txt}
        exit_code: 3
      - name: four-names
        argv: [map.txt, route.txt, --from, ash, --to, bay]
        files: {map.txt: maps/four-names.txt}
        exit_code: 3
      - name: last-line
        argv: [map.txt, route.txt, --from, ash, --to, bay]
        files: {map.txt: maps/bad-end.txt}
        exit_code: 3
      - name: before-the-towns
        argv: [map.txt, route.txt, --from, moon, --to, bay]
        files: {map.txt: maps/one-name.txt}
        exit_code: 3

  - name: unknown-town
    points: 5
    hidden: true
    scoring: all
    needs: [samples]
    hint: Each of the three options can name a town that no road has. Which code comes first then?
    cases:
      - name: start
        argv: [map.txt, route.txt, --from, moon, --to, bay]
        files: {map.txt: maps/ring.txt}
        exit_code: 4
      - name: avoided
        argv: [map.txt, route.txt, --from, ash, --to, bay, --avoid, elm, --avoid, moon]
        files: {map.txt: maps/ring.txt}
        exit_code: 4
      - name: both-ends
        argv: [map.txt, route.txt, --from, moon, --to, moon]
        files: {map.txt: maps/ring.txt}
        exit_code: 4
      - name: empty-map
        argv: [map.txt, route.txt, --from, ash, --to, bay]
        files: {map.txt: maps/empty.txt}
        exit_code: 4
      - name: before-the-route
        argv: [map.txt, route.txt, --from, ash, --to, moon, --avoid, ash]
        files: {map.txt: maps/ring.txt}
        exit_code: 4

  - name: large
    points: 10
    hidden: true
    scoring: all
    needs: [samples]
    hint: A small map can have a vast number of routes. How often can one town enter your queue?
    cases:
      - name: longest-route
        argv: [map.txt, route.txt, --from, aaa, --to, omy]
        files: {map.txt: maps/line.txt}
        expected_files: {route.txt: routes/longest-route.txt}
      - name: past-diamonds
        argv: [map.txt, route.txt, --from, hubaa, --to, lanedl]
        files: {map.txt: maps/diamonds.txt}
        expected_files: {route.txt: routes/past-diamonds.txt}

  - name: memory-sample
    points: 2
    scoring: all
    needs: [samples]
    memory: {groups: [samples], leaks: ignore}

  - name: memory
    points: 3
    hidden: true
    scoring: all
    needs: [routes]
    hint: >-
      A name can have 20 letters. Is there room for it? Do you use a reference to an item that has
      left the queue?
    memory: {groups: [routes], leaks: ignore}
