"""Answers lines of `generation position length` from standard input with a dragon-server.

Generate the stubs first, in this folder:

    pip install -r requirements.txt
    python -m grpc_tools.protoc -I ../../proto --python_out=. --pyi_out=. \
        --grpc_python_out=. ../../proto/dragon/v1/*.proto
"""

import argparse
import os
import sys
from collections.abc import Iterable, Iterator
from itertools import islice
from pathlib import Path

import grpc
from dragon.v1 import judge_pb2, judge_pb2_grpc


def requests(lines: Iterable[str], size: int) -> Iterator[judge_pb2.GetSubstringsRequest]:
    """gRPC draws on this from its own thread, so responses are read while requests are sent."""
    rows = (map(int, line.split()) for line in lines if line.strip())
    queries = (judge_pb2.SubstringQuery(generation=n, position=p, length=k) for n, p, k in rows)
    while batch := list(islice(queries, size)):
        yield judge_pb2.GetSubstringsRequest(queries=batch)


def connect(server: str, ca_cert: Path | None) -> grpc.Channel:
    if ca_cert is None:
        return grpc.insecure_channel(server)
    return grpc.secure_channel(server, grpc.ssl_channel_credentials(ca_cert.read_bytes()))


def main() -> int:
    parser = argparse.ArgumentParser(description="DRAGON_TOKEN is sent if it is set.")
    parser.add_argument("server", nargs="?", default="127.0.0.1:50051")
    parser.add_argument("--ca-cert", type=Path, help="use TLS, and trust this CA")
    parser.add_argument("--batch", type=int, default=2048, help="queries per request")
    args = parser.parse_args()
    token = os.environ.get("DRAGON_TOKEN")
    metadata = [("authorization", f"Bearer {token}")] if token else []

    status = 0
    with connect(args.server, args.ca_cert) as channel:
        service = judge_pb2_grpc.JudgeServiceStub(channel)
        try:
            for response in service.GetSubstrings(
                requests(sys.stdin, args.batch), metadata=metadata
            ):
                for number, result in enumerate(response.results, response.first_index + 1):
                    # The text of a rejected query reads as "", so check which outcome is set.
                    if result.WhichOneof("outcome") == "rejection":
                        print(f"query {number}: {result.rejection.message}", file=sys.stderr)
                        status = 1
                    print(result.text)
        except grpc.RpcError as error:
            print(f"{error.code().name}: {error.details()}", file=sys.stderr)
            return 2
    return status


if __name__ == "__main__":
    sys.exit(main())
