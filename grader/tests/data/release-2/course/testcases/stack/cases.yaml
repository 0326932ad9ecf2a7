format: 1
groups:
  - name: rules
    points: 5
    forbid: {includes: [stack, cassert], names: [goto]}
    scoring: all
  - name: driven
    points: 20
    main: driver.cpp
    cases: [{name: three, input: "1 2 3", expected: "3"}]
  - name: order
    points: 30
    hidden: true
    needs: [driven]
    tests: {sources: [order_test.cpp], framework: gtest}
  - name: no-leaks
    points: 15
    memory: {groups: [driven]}
  - name: tidy
    points: 10
    warnings: {flags: [-Wall], each: 2}
  - name: own-tests
    points: 20
    student_tests: {source: own_test.cpp, framework: gtest}
