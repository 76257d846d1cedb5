"""Has a source file judged by `dragon-server --run-programs`. Make the stubs as client.py says.

Usage: python judge_source.py SERVER FILE
"""

import sys
from pathlib import Path

import grpc
from dragon.v1 import program_pb2 as pb
from dragon.v1.program_pb2_grpc import ProgramServiceStub

server, path = sys.argv[1], Path(sys.argv[2])
program = pb.Program(files=[pb.SourceFile(name=path.name, content=path.read_bytes())])
with grpc.insecure_channel(server) as channel:
    *_, last = ProgramServiceStub(channel).JudgeProgram(pb.JudgeProgramRequest(program=program))
print(last.assessment.text, end="")
sys.exit(last.assessment.verdict != pb.Assessment.VERDICT_ACCEPTED)
