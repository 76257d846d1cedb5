version: v2
inputs:
  - directory: ../..
plugins:
  - local: protoc-gen-go
    out: .
    opt: module=dragon-judge
  - local: protoc-gen-go-grpc
    out: .
    opt: module=dragon-judge
