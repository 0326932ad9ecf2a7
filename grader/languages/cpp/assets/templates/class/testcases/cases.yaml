format: 1
groups:
  # A rule worth 0 points that other groups need is a gate.
  - name: rules
    points: 0
    forbid: {names: [std::vector, std::list]}
  - name: basics
    points: 40
    needs: [rules]
    tests: {sources: [basics_test.cpp], framework: gtest, weights: {Basics.AddsUp: 3}}
  - name: large
    points: 30
    hidden: true
    needs: [rules]
    hint: Does the total fit in an int?
    tests: {sources: [large_test.cpp], framework: gtest}
  - name: no-leaks
    points: 25
    needs: [basics]
    memory: {groups: [basics]}
  - name: tidy
    points: 5
    needs: [basics]
    warnings: {flags: [-Wall, -Wextra], each: 1}
