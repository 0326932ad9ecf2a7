grade:
  # Debian with g++ in place.
  image: buildpack-deps:@RELEASE@
  timeout: 10 minutes
  script:
    - sh .grader/install-compiler
    - sh .grader/grader check assignment.yaml . --also junit=report.xml@OPTIONS@
  artifacts:
    when: always
    reports:
      junit: report.xml
