version: v2
modules:
  - path: proto
lint:
  use:
    - STANDARD
    - COMMENTS
breaking:
  use:
    - FILE
  # The release had neither option. Java's package is the one that it implied, and Go needed a flag that still wins.
  except:
    - FILE_SAME_GO_PACKAGE
    - FILE_SAME_JAVA_PACKAGE
