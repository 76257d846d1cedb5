version: v2
inputs:
  - directory: ../..
plugins:
  - local: protoc-gen-es
    out: generated
    opt: import_extension=js
